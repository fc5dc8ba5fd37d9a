"""The index's matches that a reader may see, checked only as far down as they are read."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, repeat
from typing import Any, NamedTuple

from ..index import IndexedPost, Match, Query
from .filters import Filters
from .scope import Current, Labels, Scope

PAGE = 10
MOST_AT_ONCE = 20_000
# A changed post is analysed anew. After so many that no longer match, the rest wait for the index.
MOST_VANISHED = 50


@dataclass(slots=True, eq=False)
class Found:
    scope: Scope
    match: Match
    current: Current | None = None
    labels: Labels | None = None

    def rank(self) -> tuple[int, float]:
        return self.scope.tier, -self.match.score

    def age(self) -> tuple[int, float]:
        return self.scope.tier, -self.match.time


def candidates(scopes: Sequence[Scope], query: Query, expected: int) -> Iterator[Found]:
    """Yield every scope's matches in one order. None has been checked yet."""
    streams = [map(Found, repeat(scope), scope.matches(query, expected)) for scope in scopes]
    return heapq.merge(*streams, key=Found.age if query.newest_first else Found.rank)


class Offer(NamedTuple):
    """A suggested or related post."""

    object: Any
    post: IndexedPost
    scope: Scope


def offers(found: Iterable[Found]) -> list[Offer]:
    return [
        Offer(each.current.object, each.current.post, each.scope) for each in found if each.current
    ]


def first(scopes: Sequence[Scope], query: Query, count: int) -> list[Found]:
    """Return the first few matches that are visible and still match."""
    return Listing(candidates(scopes, query, 4 * count), query).read(0, count) if count > 0 else []


class Listing:
    def __init__(self, found: Iterable[Found], query: Query, filters: Filters | None = None):
        self.query = query
        self._unchecked = iter(found)
        self._filters = filters or Filters()
        self._found: list[Found] = []
        self._seen: set[object] = set()
        self._vanished = 0

    def has(self, count: int) -> bool:
        """Tell whether there are so many. If the index has fewer, no post need be read."""
        ahead = list(islice(self._unchecked, count))
        self._unchecked = chain(ahead, self._unchecked)
        return len(self._found) + len(ahead) >= count and len(self.read(0, count)) == count

    def visible(self, most: int | None, labelled: bool = False) -> list[Found]:
        """Return the first posts, without reading their texts."""
        self._extend(most, labelled=labelled)
        if labelled:
            _load_labels([each for each in self._found[:most] if not each.labels])
        return self._found[:most]

    def read(self, start: int, stop: int) -> list[Found]:
        """Return some posts as they are now, leaving out any that have ceased to match."""
        self._extend(start)
        while True:
            self._extend(stop, read=True)
            unread = [each for each in self._found[start:stop] if not each.current]
            if not unread:
                return self._found[start:stop]
            kept = self._still_matching(unread) if self._vanished < MOST_VANISHED else []
            if gone := {*unread} - {*kept}:
                self._found = [each for each in self._found if each not in gone]
                self._seen -= {each.scope.identify(each.match.key) for each in gone}

    def _extend(self, wanted: int | None, read: bool = False, labelled: bool = False) -> None:
        size = 0
        while (wanted is None or len(self._found) < wanted) and self._vanished < MOST_VANISHED:
            # Where many are hidden, each round looks at more, and only at whether they show.
            read = read and not size
            lacking = MOST_AT_ONCE if wanted is None else wanted - len(self._found)
            size = min(max(lacking, 4 * size), MOST_AT_ONCE)
            some = list(islice(self._unchecked, size))
            if not some:
                return
            if read:
                some = self._still_matching(some)
            elif labelled or self._filters:
                _load_labels([each for each in some if not each.labels])
                some = [each for each in some if each.labels and self._filters.allow(each.labels)]
            else:
                shown = {scope: {*scope.visible(keys)} for scope, keys in _keys(some).items()}
                some = [each for each in some if each.match.key in shown[each.scope]]
            for each in some:
                if (identity := each.scope.identify(each.match.key)) not in self._seen:
                    self._seen.add(identity)
                    self._found.append(each)

    def _still_matching(self, some: Sequence[Found]) -> list[Found]:
        unread = _keys(each for each in some if not each.current)
        posts = {scope: scope.current(keys) for scope, keys in unread.items()}
        kept = []
        for each in some:
            current = each.current or posts[each.scope].get(each.match.key)
            if not current:
                continue
            post = current.post
            is_sure = not current.changed and self.query.plainly_matches(post, each.match.lacks)
            lacks = each.match.lacks if is_sure else self.query.lacks(post)
            labels = Labels(post.categories, post.tags, post.date)
            self._vanished += lacks is None
            if lacks is not None and self._filters.allow(labels):
                each.current, each.labels = current, labels
                each.match = each.match._replace(lacks=lacks)
                kept.append(each)
        return kept


def _load_labels(some: Sequence[Found]) -> None:
    labels = {scope: scope.labels(keys) for scope, keys in _keys(some).items()}
    for each in some:
        each.labels = labels[each.scope].get(each.match.key)


def _keys(some: Iterable[Found]) -> dict[Scope, list[str]]:
    keys = defaultdict(list)
    for each in some:
        keys[each.scope].append(each.match.key)
    return keys
