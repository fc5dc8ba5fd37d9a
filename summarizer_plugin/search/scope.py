"""The posts that one reader may search."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from ..index import Index, IndexedPost, Match, Query
from ..index.query import needs_text
from ..summarizer import Summarizer


class Labels(NamedTuple):
    """What filters and facets know of a post."""

    categories: Collection[str] = ()
    tags: Collection[str] = ()
    date: datetime | None = None


class Current(NamedTuple):
    """A visible post as it is now. It has `changed` if the index holds another text."""

    post: IndexedPost
    object: Any = None
    changed: bool = False


@dataclass(eq=False)
class Scope:
    """One source of an index, all of it visible and up to date.

    A platform whose posts can change or be withdrawn behind the index's back overrides `visible`,
    `labels` and `current`, so that it, and never the index, decides what is shown.
    """

    index: Index
    source: str
    summarizer: Summarizer
    synonyms: Sequence[Sequence[str]] = ()
    tier: int = 0  # A lower tier's hits come first.

    def catch_up(self) -> None:
        """Index what has just come due, before a search."""

    def require_filled(self, again: bool = False) -> None:
        """Raise `IndexOutdated` if posts are missing. It is asked `again` when none matched."""

    def identify(self, key: str) -> object:
        """Return what is equal for the versions of one post, of which only the first is shown."""
        return self.source, key

    def visible(self, keys: Sequence[str]) -> Collection[str]:
        return keys

    def labels(self, keys: Sequence[str]) -> Mapping[str, Labels]:
        """Return the labels of the visible posts among these."""
        posts = self.index.texts(self.source, keys).items()
        return {key: Labels(post.categories, post.tags, post.date) for key, post in posts}

    def current(self, keys: Sequence[str]) -> Mapping[str, Current]:
        """Return the visible posts among these."""
        return {key: Current(post) for key, post in self.index.texts(self.source, keys).items()}

    def matches(self, query: Query, expected: int) -> Iterator[Match]:
        """Yield the index's matches in order, asking it for more only as they are used."""
        seen: set[str] = set()
        limit = expected
        while True:
            found = self.index.search(self.source, query, limit)
            for match in found:
                if match.key not in seen:  # A write between two requests can move a post.
                    seen.add(match.key)
                    yield match
            if len(found) < limit:
                return
            limit *= 5 if any(map(needs_text, query.phrases)) else 50
