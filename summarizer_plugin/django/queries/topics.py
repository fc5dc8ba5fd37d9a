"""`recent_topics()`: a digest of what a site has published lately."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.core.cache import cache
from django.db.models import Model, QuerySet

from summarizer_plugin import topics
from summarizer_plugin.hashing import short_hash

from ..content.audience import public_rows
from ..content.published import newest_first, readable

CACHE_SECONDS = 24 * 3600


@dataclass(frozen=True)
class RecentTopic:
    summary: str  # Plain text, like the title.
    articles: list[Any]  # Oldest first.
    title: str = ""


def recent_topics(
    target: type[Model] | QuerySet,
    *,
    days: float = 30,
    limit: int = 100,
    max_chars: int | None = None,
    comments: Callable[[Any], int] = lambda article: 0,
) -> list[RecentTopic]:
    """Group the newest `limit` published posts into topics, hottest first.

    `days` counts back from the newest post, so a quiet site still has a digest.
    """
    visible = public_rows(target)[0]  # In the reader's language.
    registration, date = visible.source.registration, visible.source.registration.date
    # A subquery, since a condition across a to-many relation repeats rows.
    rows = visible.source.articles().filter(pk__in=visible.rows.values("pk"))
    rows = newest_first(visible.source, rows)
    if date and (newest := rows.values_list(date, flat=True).first()):
        rows = rows.filter(**{f"{date}__gte": newest - timedelta(days)})
    posts = {post.key: post for post in reversed(readable(visible.source, rows, limit))}
    articles = [
        topics.Article(
            key,
            post.body,
            post.title,
            post.format,
            getattr(post.article, date) if date else None,
            comments(post.article),
        )
        for key, post in posts.items()
    ]
    # Named by all that it is made from, so an edit or a withdrawal shows at once.
    name = short_hash(
        registration.settings,
        max_chars,
        [
            (posts[str(each.id)].fingerprint(), each.id, each.day, each.comments)
            for each in articles
        ],
    )
    found: Any = cache.get_or_set(
        f"summarizer:topics:{name}",
        lambda: topics.digest(
            articles,
            max_chars=max_chars,
            summarizer=registration.summarizer,
            on_error=lambda error: None,  # `status` already lists a post that cannot be analysed.
        ),
        CACHE_SECONDS,
    )
    return [
        RecentTopic(t.summary, [posts[key].article for key in t.articles], t.title) for t in found
    ]
