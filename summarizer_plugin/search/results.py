"""`Results`: ranked hits with snippets, a correction and facets, worked out as they are read."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from typing import Any, overload

from ..index import IndexedPost, Query
from ..index.query import needs_text
from .filters import Facet, Filters, count_facets
from .listing import PAGE, Found, Listing, candidates
from .marking import Needle, highlight, needles_of
from .parsing import parse
from .planning import Plan
from .reading import Reader
from .scope import Scope
from .snippets import snippet

ORDERS = ("relevance", "date")
PLENTY = 10  # So many posts with every word need no others after them.
MOST_PARTIAL = 50
WEAK = 0.3  # Of the best score. A partial match below that is not a hit.
HITS_A_FETCH = 100
COUNTED, PHRASES_COUNTED = 1000, 100  # A long phrase is looked for in each post's text.


@dataclass(frozen=True)
class Hit:
    object: Any  # The platform's own, such as a Django model.
    score: float
    # HTML, with matches in <mark> and everything else escaped.
    snippet: str
    title: str
    is_code: bool  # The snippet is lines of a code block.
    missing: list[str]  # The query's words that the post lacks.
    post: IndexedPost
    scope: Scope


class Results:
    """Lazy, and sliceable like a list. Reading it may raise `SearchUnavailable`.

    Slips are searched as what was meant, unless the query is `literal`.
    """

    _html: type[str] = str  # A platform may have a type of its own for safe HTML.

    def __init__(
        self,
        scopes: Sequence[Scope],
        query: str,
        filters: Filters | None = None,
        order: str = "relevance",
        literal: bool = False,
    ) -> None:
        if order not in ORDERS:
            raise ValueError(f"order must be one of {', '.join(ORDERS)}, not {order!r}")
        self._scopes = scopes
        self._parsed = parse(query, scopes[0].summarizer.cut if scopes else list)
        self._filters = filters or Filters()
        self._newest_first = order == "date"
        self._literal = literal
        parsed = self._parsed
        self._pending = bool(scopes and (parsed.words or parsed.phrases or filters))
        self._plan = Plan(
            parsed, [], Query(excluded=tuple(each.phrase for each in parsed.excluded))
        )
        self._listing = Listing([], self._plan.query)
        self._needles: list[Needle] = []

    @property
    def corrected(self) -> str | None:
        """What was searched for, if that is not what was typed."""
        with self.reading():
            text = self._plan.parsed.text
        return text if text != self._parsed.text else None

    @property
    def excluded(self) -> list[str]:
        """The words and phrases that no hit has, since they were typed after a minus sign."""
        with self.reading():
            return [each.text for each in self._plan.parsed.excluded]

    @property
    def without_exclusions(self) -> str:
        """The query, with what it excludes as words to look for."""
        with self.reading():
            parsed = self._plan.parsed
        text = parsed.text
        for each in reversed(parsed.excluded):
            minus = text.rindex("-", 0, each.start)
            text = text[:minus] + text[minus + 1 :]
        return text

    def countable(self, reach: int = 0) -> int:
        """Return how far a page can afford to count, if it shows hits as far as `reach`."""
        is_slow = any(needs_text(each.phrase) for each in self._parsed.phrases)
        return min(max(PHRASES_COUNTED, reach + PAGE), COUNTED) if is_slow else COUNTED

    def count(self, most: int | None = None) -> int:
        """Count the hits. That takes longer the more there are, so a page stops at `most`."""
        with self.reading():
            return len(self._listing.visible(most))

    def facets(self, most: int | None = None) -> dict[str, list[Facet]]:
        """Count the hits, or the first `most`, by "category", "tag" and "year"."""
        with self.reading():
            found = self._listing.visible(most, labelled=True)
        return count_facets([each.labels for each in found if each.labels])

    def __len__(self) -> int:
        return self.count()

    def __bool__(self) -> bool:
        return bool(self.count(1))

    def __iter__(self) -> Iterator[Hit]:
        start = 0
        while hits := self[start : start + HITS_A_FETCH]:
            yield from hits
            start += len(hits)

    @overload
    def __getitem__(self, at: int) -> Hit: ...
    @overload
    def __getitem__(self, at: slice) -> list[Hit]: ...
    def __getitem__(self, at: int | slice) -> Hit | list[Hit]:
        if not isinstance(at, slice):
            return self[at : at + 1 or None][0]
        start, stop = at.start or 0, at.stop
        if stop is None or start < 0 or stop < 0 or at.step not in (None, 1):
            wanted = range(self.count())[at]
            return self[min(wanted) : max(wanted) + 1][:: wanted.step] if wanted else []
        with self.reading():
            return [self._hit(each) for each in self._listing.read(start, stop)]

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Search, if that is still to be done. Reads inside this share their work."""
        for scope in self._scopes if self._pending else ():
            scope.catch_up()
            scope.require_filled()
        with self._scopes[0].index.reading() if self._scopes else nullcontext():
            if self._pending:
                self._search()
                self._pending = False
            yield

    def _search(self) -> None:
        if self._parsed.words or self._parsed.phrases:
            self._plan = Reader(self._scopes).read(self._parsed, self._literal)
        self._needles = needles_of(self._plan.wanted)
        self._listing = self._list(self._plan.query, self._filters)
        # Reading the first page also keeps posts that no longer match out of any count.
        for scope in () if self._listing.read(0, PAGE) else self._scopes:
            scope.require_filled(again=True)

    def _list(self, query: Query, filters: Filters) -> Listing:
        if len(query.words) < 2:
            return self._full(query, filters)
        # A filter narrows the hits that there are without it, so that a facet's count holds.
        listing = self._full(query, Filters())
        if not listing.has(PLENTY):
            listing = self._partial(query, Filters(), listing)
            if filters:
                listing = Listing(listing.visible(None), listing.query, filters)
        elif filters:
            listing = self._full(query, filters)
        if filters and not listing.has(1):
            return self._partial(query, filters, Listing([], query))
        return listing

    def _full(self, query: Query, filters: Filters) -> Listing:
        query = replace(filters.narrow(query), newest_first=self._newest_first or not query.words)
        return Listing(candidates(self._scopes, query, 2 * PAGE + 1), query, filters)

    def _partial(self, query: Query, filters: Filters, full: Listing) -> Listing:
        """Return the few full matches, among the best of those that lack a word."""
        query = replace(filters.narrow(query), partial=True)
        found = []
        for tier in sorted({scope.tier for scope in self._scopes}):
            scopes = [scope for scope in self._scopes if scope.tier == tier]
            matches = candidates(scopes, query, MOST_PARTIAL + 1)
            found += Listing(matches, query, filters).visible(MOST_PARTIAL)
        least = WEAK * max((each.match.score for each in found), default=0)
        found = [each for each in found if each.match.score >= least and each.match.lacks]
        found += full.visible(None)
        found.sort(key=Found.age if self._newest_first else Found.rank)
        return Listing(found, query, filters)

    def _hit(self, found: Found) -> Hit:
        assert found.current
        post, wanted = found.current.post, self._plan.wanted
        shown = snippet(post, self._needles)
        return Hit(
            object=found.current.object,
            score=found.match.score,
            snippet=self._html(shown.html),
            title=self._html(highlight(post.title, self._needles)),
            is_code=shown.is_code,
            missing=[wanted[number].typed.text for number in found.match.lacks],
            post=post,
            scope=found.scope,
        )
