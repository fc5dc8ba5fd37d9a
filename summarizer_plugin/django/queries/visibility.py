"""What a reader may see. The database decides that, never the index."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, time
from typing import Any

from django.db.models import DateTimeField, Model, Q, QuerySet

from summarizer_plugin.search import Scope

from ..conf import setting
from ..content.audience import Target, public_rows
from ..content.dates import as_moment
from ..content.lookups import keyed
from ..content.registry import Registration
from ..content.sources import Source
from ..indexes import get_index


@dataclass(frozen=True, eq=False)
class VisibleRows:
    source: Source
    rows: QuerySet  # Published ones only.

    def having(self, keys: Iterable[str]) -> QuerySet:
        return keyed(self.rows, self.source.registration.model, keys).order_by()

    def keys(self, among: Iterable[str]) -> set[str]:
        pk = self.source.registration.model._meta.pk.attname
        return set(map(str, self.having(among).values_list(pk, flat=True)))

    def scope(self) -> Scope:
        index, summarizer = get_index(patient=False), self.source.registration.summarizer
        return Scope(index, self.source.name, summarizer, self.keys, setting("SYNONYMS"))

    def articles(self, keys: Sequence[str]) -> dict[str, Model]:
        return {self.source.registration.key_of(row): row for row in self.having(keys)}


def visible_rows(
    target: Target,
    category: str | None = None,
    since: date | None = None,
    until: date | None = None,
) -> list[VisibleRows]:
    public = public_rows(target)
    filters = [_filter(each.source.registration, category, since, until) for each in public]
    if filters and all(condition is None for condition in filters):
        raise ValueError("To filter by category or date, pass category= or date= to register().")
    return [
        VisibleRows(each.source, each.rows.filter(condition))
        for each, condition in zip(public, filters, strict=True)
        if condition is not None
    ]


def _filter(
    registration: Registration, category: str | None, since: date | None, until: date | None
) -> Q | None:
    """Return None for a model that has no such field, and so no matching row."""
    if (category and not registration.category) or ((since or until) and not registration.date):
        return None
    lookups: dict[str, Any] = {str(registration.category): category} if category else {}
    for bound, lookup, time_of_day in ((since, "gte", time.min), (until, "lte", time.max)):
        if bound:
            field = registration.model._meta.get_field(str(registration.date))
            if isinstance(field, DateTimeField):
                bound = as_moment(bound, time_of_day)
            lookups[f"{registration.date}__{lookup}"] = bound
    return Q(**lookups)
