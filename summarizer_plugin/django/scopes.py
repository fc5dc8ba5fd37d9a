"""What a reader may see. The database decides that, never the index."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, time
from typing import Any

from django.db.models import DateTimeField, Model, Q, QuerySet

from summarizer_plugin.index import Index, Match, Query

from .lookups import keyed
from .moments import as_moment
from .registry import Registration, registrations
from .sources import Source

# A model, a queryset, several of those, or None for every registered model.
Target = type[Model] | QuerySet | Iterable[type[Model] | QuerySet] | None


@dataclass(frozen=True, eq=False)
class Scope:
    source: Source
    rows: QuerySet  # Published ones only.

    def having(self, keys: Iterable[str]) -> QuerySet:
        return keyed(self.rows, self.source.registration.model, keys).order_by()

    def visible(self, matches: Sequence[Match]) -> list[Match]:
        pk = self.source.registration.model._meta.pk.attname
        rows = self.having([key for key, _ in matches]).values_list(pk, flat=True)
        shown = set(map(str, rows))
        return [match for match in matches if match[0] in shown]

    def best(self, index: Index, query: Query, count: int) -> list[Match]:
        """Return the first few visible matches, without reading all of them."""
        limit = count * 4
        while True:
            matches = index.search(self.source.name, query, limit)
            visible = self.visible(matches)
            if len(visible) >= count or len(matches) < limit:
                return visible[:count]
            limit *= 10

    def articles(self, keys: Sequence[str]) -> dict[str, Model]:
        return {self.source.registration.key_of(row): row for row in self.having(keys)}


def scopes_of(
    target: Target,
    category: str | None = None,
    since: date | None = None,
    until: date | None = None,
) -> list[Scope]:
    targets: Any = [target] if isinstance(target, type | QuerySet) else target
    if targets is None:
        targets = [registration.model for registration in registrations()]
    querysets = [
        each.all() if isinstance(each, QuerySet) else each._default_manager.all()
        for each in targets
    ]
    sources = [Source.of(rows.model, rows.db) for rows in querysets]
    filters = [_filter(source.registration, category, since, until) for source in sources]
    if filters and all(condition is None for condition in filters):
        raise ValueError("To filter by category or date, pass category= or date= to register().")
    return [
        Scope(source, rows.filter(source.registration.published_filter()).filter(condition))
        for source, rows, condition in zip(sources, querysets, filters, strict=True)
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
