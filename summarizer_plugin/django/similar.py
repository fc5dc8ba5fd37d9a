"""`related()`: the published posts closest to a given one."""

import logging
from typing import Any

from django.db.models import Model, QuerySet

from summarizer_plugin.index import SearchUnavailable
from summarizer_plugin.index.likeness import like

from .indexes import get_index
from .results import StoredResult, result_for
from .scopes import scopes_of
from .sources import Source

logger = logging.getLogger(__name__)

DESCRIPTION_CHARS = 2000
# Of the points on offer. One word in common, in passing, does not make a post related.
LEAST_SHARE = 0.05


def related(article: Model, limit: int = 5, *, queryset: QuerySet | None = None) -> list[Any]:
    """Return published posts, closest first. While the index is down there are none."""
    registration = Source.of_article(article).registration
    if queryset is None:
        queryset = registration.model._default_manager.using(article._state.db)
    (scope,) = scopes_of(
        queryset.exclude(pk=article.pk) if article.pk is not None else queryset.all()
    )
    result = result_for(article) or StoredResult("", [])
    description = "\n".join([registration.title_of(article), *result.keywords, result.summary])
    terms = registration.summarizer.terms(description[:DESCRIPTION_CHARS])
    try:
        index = get_index(patient=False)
        query = like(terms, result.keywords, index)
        matches = scope.best(index, query, limit) if query and limit > 0 else []
    except SearchUnavailable as error:
        logger.warning("No related posts, since the index is unavailable. %s", error)
        return []
    least = LEAST_SHARE * sum(points for _, points in query.bonuses)
    keys = [key for key, score in matches if score >= least]
    articles = scope.articles(keys)
    return [articles[key] for key in keys if key in articles]
