"""Published posts in bulk, for work that looks at a whole site. No draft ever comes from here."""

from collections.abc import Iterator

from django.db.models import F, QuerySet

from ..conf import BATCH
from .posts import Post, read_posts
from .sources import Source


def newest_first(source: Source, rows: QuerySet) -> QuerySet:
    date = source.registration.date
    return rows.order_by(*([F(date).desc(nulls_last=True)] if date else []), "-pk")


def published_batches(source: Source, limit: int | None = None) -> Iterator[list[Post]]:
    """Yield the newest posts first, leaving out any whose text cannot be read."""
    pks = newest_first(source, source.published()).values_list("pk", flat=True)
    keys = [str(pk) for pk in pks[:limit]]
    for start in range(0, len(keys), BATCH):
        yield readable(source, newest_first(source, source.articles(keys[start : start + BATCH])))


def readable(source: Source, rows: QuerySet, limit: int | None = None) -> list[Post]:
    posts = read_posts(source, rows, limit).values()
    return [post for post in posts if post.published and not post.error]
