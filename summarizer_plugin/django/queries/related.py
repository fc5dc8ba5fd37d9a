"""`related()`: the published posts closest to a given one."""

import logging
from typing import Any

from django.db.models import Model, QuerySet

from summarizer_plugin.index import SearchUnavailable
from summarizer_plugin.search.related import related_keys

from ..content.results import StoredResult, result_for
from ..content.sources import Source
from .visibility import visible_rows

logger = logging.getLogger(__name__)


def related(article: Model, limit: int = 5, *, queryset: QuerySet | None = None) -> list[Any]:
    """Return published posts, closest first. While the index is down there are none."""
    registration = Source.of_article(article).registration
    if queryset is None:
        queryset = registration.model._default_manager.using(article._state.db)
    (rows,) = visible_rows(
        queryset.exclude(pk=article.pk) if article.pk is not None else queryset.all()
    )
    result = result_for(article) or StoredResult("", [])
    title = registration.title_of(article)
    try:
        keys = related_keys(rows.scope(), title, result.summary, result.keywords, limit)
    except SearchUnavailable as error:
        logger.warning("No related posts, since the index is unavailable. %s", error)
        return []
    articles = rows.articles(keys)
    return [articles[key] for key in keys if key in articles]
