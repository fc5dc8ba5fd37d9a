"""`related()`: the published posts closest to a given one."""

import logging
from dataclasses import replace
from typing import Any, cast

from django.db.models import Model, QuerySet

from summarizer_plugin import search as core
from summarizer_plugin.index import IndexedPost, SearchUnavailable

from ..content.audience import Target
from ..content.posts import read_posts
from ..content.sources import Source
from ..indexes import report_damage
from .visibility import RowScope, scopes_of

logger = logging.getLogger(__name__)


def related(article: Model, limit: int = 5, *, queryset: QuerySet | None = None) -> list[Any]:
    """Return published posts, closest first. While the index is down there are none."""
    target = peers_of(article) if queryset is None else queryset
    return [each.object for each, _ in related_among(target, article, limit)]


def peers_of(article: Model) -> QuerySet:
    model = Source.of_article(article).registration.model
    return model._default_manager.using(article._state.db)


def related_among(target: Target, article: Model, limit: int) -> list[tuple[core.Offer, Source]]:
    """Return each related post with its source. The target is rows of the post's own model."""
    scopes = sorted(scopes_of(target), key=lambda scope: scope.tier)
    try:
        found = core.related(scopes, _record(article, scopes), limit) if scopes else []
    except SearchUnavailable as error:
        report_damage(error)
        logger.warning("No related posts, since the index is unavailable. %s", error)
        return []
    return [(each, cast(RowScope, each.scope).origin) for each in found]


def _record(article: Model, scopes: list[RowScope]) -> IndexedPost:
    """Describe the post in the reader's own language, if it has several."""
    own = Source.of_article(article)
    key = "" if article.pk is None else own.registration.key_of(article)
    for scope in scopes if key else ():
        posts = read_posts(scope.origin, scope.origin.articles([key]))
        for current in scope.describe(posts).values():
            if current.post.text or current.post.title:
                return replace(current.post, live=posts[key].published)
    return IndexedPost(key, 0, title=own.title_of(article))
