"""Narrowing a search by category, tag and date, and counting what there is to narrow it to."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from ..index import Query
from ..index.posts import name_label, same_name
from ..index.query import seconds
from .scope import Labels


@dataclass(frozen=True)
class Filters:
    """Names are compared without regard to case. Both dates are inclusive."""

    category: str | None = None
    tag: str | None = None
    since: datetime | None = None
    until: datetime | None = None

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def narrow(self, query: Query) -> Query:
        names = {"category": self.category, "tag": self.tag}
        labels = tuple(name_label(kind, name) for kind, name in names.items() if name)
        return replace(query, labels=labels, since=self.since, until=self.until)

    def allow(self, labels: Labels) -> bool:
        for name, names in ((self.category, labels.categories), (self.tag, labels.tags)):
            if name and same_name(name) not in map(same_name, names):
                return False
        if not labels.date:
            return not (self.since or self.until)
        return seconds(self.since) <= seconds(labels.date) <= seconds(self.until or labels.date)


class Facet(NamedTuple):
    value: str | int
    count: int  # type: ignore[assignment]


def count_facets(posts: Collection[Labels]) -> dict[str, list[Facet]]:
    """Count posts by category and tag, commonest first, and by year, latest first."""
    years = Counter(post.date.year for post in posts if post.date)
    return {
        "category": _count_names(post.categories for post in posts),
        "tag": _count_names(post.tags for post in posts),
        "year": [Facet(*pair) for pair in sorted(years.items(), reverse=True)],
    }


def _count_names(posts: Iterable[Collection[str]]) -> list[Facet]:
    """Names that differ only in case are one, under its commonest spelling."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for names, count in Counter(map(frozenset, posts)).items():
        for same, name in {same_name(name): name for name in sorted(names)}.items():
            spellings[same][name] += count
    facets = [
        Facet(max(sorted(each), key=each.__getitem__), each.total()) for each in spellings.values()
    ]
    return sorted(facets, key=lambda facet: (-facet.count, facet.value))
