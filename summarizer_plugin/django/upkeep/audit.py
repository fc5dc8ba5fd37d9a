"""Compares posts, entries and index, a page at a time, to find what no signal reported."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from summarizer_plugin.index import Index

from ..content.posts import read_posts
from ..content.sources import Source
from ..models import Entry


class Page(NamedTuple):
    seen: list[str]
    stale: list[str]
    # Already known to need work: pending or failed.
    unfinished: list[str]

    @property
    def last(self) -> str | None:
        return self.seen[-1] if self.seen else None


def changed_posts(source: Source, index: Index | None, after: str | None, limit: int) -> Page:
    """Find posts that are new, differ from their entry, or differ from the index."""
    rows = source.articles().order_by("pk")
    posts = read_posts(source, rows if after is None else rows.filter(pk__gt=after), limit)
    entries = source.entries(posts).values_list("key", "state", "fingerprint", "revision")
    known = {key: rest for key, *rest in entries}
    revisions = index.revisions(source.name, list(posts)) if index else None
    page = Page(list(posts), [], [])
    for key, post in posts.items():
        state, fingerprint, revision = known.get(key, (None, "", 0))
        if state == Entry.State.PENDING:
            page.unfinished.append(key)
        elif fingerprint != post.fingerprint():
            page.stale.append(key)
        elif state == Entry.State.FAILED:
            page.unfinished.append(key)
        elif revisions is not None and revisions.get(key) != revision:
            page.stale.append(key)
    return page


def orphaned_entries(source: Source, index: Index | None, after: str | None, limit: int) -> Page:
    """Find entries whose post is gone."""
    rows = source.entries().order_by("id")
    rows = rows if after is None else rows.filter(id__gt=source.entry_id(after))
    return _gone(source, list(rows.values_list("key", flat=True)[: limit * 10]))


def orphaned_records(source: Source, index: Index | None, after: str | None, limit: int) -> Page:
    """Find indexed posts that are gone, as after restoring an older database."""
    return _gone(source, index.keys(source.name, after, limit * 10) if index else [])


def _gone(source: Source, keys: list[str]) -> Page:
    existing = set(map(str, source.articles(keys).order_by().values_list("pk", flat=True)))
    gone = [key for key in keys if key not in existing]
    waiting = set(
        source.entries(gone).exclude(state=Entry.State.DONE).values_list("key", flat=True)
    )
    return Page(keys, [key for key in gone if key not in waiting], sorted(waiting))


Step = Callable[[Source, Index | None, str | None, int], Page]
STEPS: list[Step] = [changed_posts, orphaned_entries, orphaned_records]


def pages(step: Step, source: Source, index: Index | None, limit: int) -> Iterator[Page]:
    after = None
    while (page := step(source, index, after, limit)).seen:
        yield page
        after = page.last
