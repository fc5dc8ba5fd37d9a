"""`related()`: the published posts closest to a given one."""

import logging
from dataclasses import replace
from typing import Any, cast

from django.db.models import Model, QuerySet

from summarizer_plugin import search as core
from summarizer_plugin.index import IndexedPost, SearchUnavailable

from ..content.audience import Target, querysets_of
from ..content.posts import read_posts
from ..content.sources import Source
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
    """Return each related post with the source that it was found in."""
    own = Source.of_article(article)
    others = [
        rows.exclude(pk=article.pk)
        if article.pk is not None
        and Source.of(rows.model, rows.db).registration.model is own.registration.model
        else rows
        for rows in querysets_of(target)
    ]
    scopes = sorted(scopes_of(others), key=lambda scope: scope.tier)
    try:
        found = core.related(scopes, _record(article, scopes), limit) if scopes else []
    except SearchUnavailable as error:
        logger.warning("No related posts, since the index is unavailable. %s", error)
        return []
    return [(each, cast(RowScope, each.scope).origin) for each in found]


def _record(article: Model, scopes: list[RowScope]) -> IndexedPost:
    """Describe the post in the reader's own language, if it has several."""
    own = Source.of_article(article)
    same = [scope for scope in scopes if scope.registration.model is own.registration.model]
    for scope in (same or scopes_of(peers_of(article))) if article.pk is not None else ():
        rows = scope.origin.articles([own.registration.key_of(article)])
        posts = read_posts(scope.origin, rows)
        for key, current in scope.describe(posts).items():
            if current.post.text or current.post.title:
                return replace(current.post, live=posts[key].published)
    return IndexedPost("", 0, title=own.title_of(article))
