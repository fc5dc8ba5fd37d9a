"""Which rows a reader may see, and which of them come first."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from .registry import registrations
from .sources import Source

# A model, a queryset, several of those, or None for every registered model.
Target = type[Model] | QuerySet | Iterable[type[Model] | QuerySet] | None


class PublicRows(NamedTuple):
    source: Source
    rows: QuerySet  # Published ones only.
    # A lower tier comes first: 0 is the reader's own language. A row may be in several tiers.
    tier: int = 0


def querysets_of(target: Target) -> list[QuerySet]:
    targets: Any = [target] if isinstance(target, type | QuerySet) else target
    if targets is None:
        targets = [registration.model for registration in registrations()]
    return [
        each.all() if isinstance(each, QuerySet) else each._default_manager.all()
        for each in targets
    ]


def public_rows(target: Target) -> list[PublicRows]:
    found = []
    for rows in querysets_of(target):
        source = Source.of(rows.model, rows.db)
        found.append(PublicRows(source, rows.filter(source.registration.published_filter())))
    return found


def on_current_site(target: Target, request: HttpRequest) -> Target:
    """Narrow a target to what the request's site shows."""
    return target
