"""`search()`: ranked, published posts with snippets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, overload

from django.utils.safestring import SafeString, mark_safe

from summarizer_plugin.index import Query
from summarizer_plugin.search.parsing import readable
from summarizer_plugin.search.snippets import highlight

from ..content.dates import as_moment
from ..indexes import get_index
from ..upkeep.sweep import catch_up
from .visibility import Target, VisibleRows, visible_rows

ORDERS = ("relevance", "date")
HITS_A_FETCH = 100

# A post's key and score, and the number of its queryset.
Found = tuple[str, float, int]


@dataclass(frozen=True)
class Hit:
    object: Any
    score: float
    # HTML, with matches in <mark> and everything else escaped.
    snippet: SafeString
    title: SafeString


class Results:
    """Lazy, and sliceable like a queryset, so `Paginator` takes it.

    Reading it raises `SearchUnavailable` when the index is down.
    """

    ordered = True

    def __init__(self, queries: Sequence[tuple[VisibleRows, Query]], order: str) -> None:
        self._queries = queries
        self._order = order

    def count(self) -> int:
        return len(self._found)

    def __len__(self) -> int:
        return self.count()

    def __iter__(self) -> Iterator[Hit]:
        for start in range(0, self.count(), HITS_A_FETCH):
            yield from self[start : start + HITS_A_FETCH]

    @overload
    def __getitem__(self, at: int) -> Hit: ...
    @overload
    def __getitem__(self, at: slice) -> list[Hit]: ...
    def __getitem__(self, at: int | slice) -> Hit | list[Hit]:
        if isinstance(at, slice):
            return self._hits(self._found[at])
        return self._hits([self._found[at]])[0]

    @cached_property
    def _found(self) -> list[Found]:
        found: list[Found] = []
        for number, (visible, query) in enumerate(self._queries):
            if query:
                catch_up(visible.source, get_index(patient=False))
                found += [(key, score, number) for key, score in visible.scope().matches(query)]
        if len(self._queries) > 1:
            found.sort(key=lambda each: -each[1])
        if self._order == "date":
            dates = [self._dates(number, found) for number in range(len(self._queries))]
            found.sort(key=lambda each: as_moment(dates[each[2]].get(each[0])), reverse=True)
        return found

    def _dates(self, number: int, found: Sequence[Found]) -> dict[str, date]:
        visible = self._queries[number][0]
        registration = visible.source.registration
        if not registration.date:
            return {}
        rows = visible.having([key for key, _, owner in found if owner == number])
        pairs = rows.values_list(registration.model._meta.pk.attname, registration.date)
        return {str(pk): value for pk, value in pairs}

    def _hits(self, found: Sequence[Found]) -> list[Hit]:
        hits = {}
        for number, (visible, query) in enumerate(self._queries):
            scores = {key: score for key, score, owner in found if owner == number}
            if not scores:
                continue
            snippets = visible.scope().snippets(query, list(scores))
            # Filtered again, since a post may have been withdrawn since it was counted.
            for key, article in visible.articles(list(snippets)).items():
                hits[key, number] = Hit(
                    article,
                    scores[key],
                    mark_safe(snippets[key]),
                    mark_safe(highlight(visible.source.registration.title_of(article), query)),
                )
        return [hits[key, number] for key, _, number in found if (key, number) in hits]


def search(
    target: Target,
    query: str,
    *,
    category: str | None = None,
    since: date | None = None,
    until: date | None = None,
    order: str = "relevance",
) -> Results:
    """Search a model, a queryset, a list of those, or with None every registered model.

    `since` and `until` are inclusive. An over-long query raises `QueryError`.
    """
    if order not in ORDERS:
        raise ValueError(f"order must be one of {', '.join(ORDERS)}, not {order!r}")
    query = readable(query or "")
    every = visible_rows(target, category, since, until)
    if order == "date" and every and not any(visible.source.registration.date for visible in every):
        raise ValueError("To sort by date, pass date= to register().")
    return Results([(visible, visible.scope().parse(query)) for visible in every], order)
