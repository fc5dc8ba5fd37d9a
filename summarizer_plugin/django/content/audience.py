"""Which rows a reader may see, and which of them come first."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.apps import apps
from django.contrib.sites.shortcuts import get_current_site
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from . import wagtail
from .languages import distance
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
        targets = dict.fromkeys(registration.model for registration in registrations())
    return [
        each.all() if isinstance(each, QuerySet) else each._default_manager.all()
        for each in targets
    ]


def public_rows(target: Target) -> list[PublicRows]:
    found = []
    for rows in querysets_of(target):
        for tier, source in enumerate(Source.of(rows.model, rows.db).versions()):
            with source.registration.version.active():
                public = rows.filter(source.registration.published_filter())
            if locales := wagtail.locales(rows.model):
                own = {"locale__language_code": min(locales, key=distance)}
                found.append(PublicRows(source, public.filter(**own), 0))
                found.append(PublicRows(source, public.exclude(**own), 1))
            else:
                found.append(PublicRows(source, public, tier))
    return found


def on_current_site(target: Target, request: HttpRequest) -> Target:
    """Narrow a target to what the request's site shows."""
    return [_on_site(rows, request) for rows in querysets_of(target)]


def _on_site(rows: QuerySet, request: HttpRequest) -> QuerySet:
    if wagtail.is_page(rows.model):
        return wagtail.on_site(rows, request)
    if not apps.is_installed("django.contrib.sites"):
        return rows
    sites = apps.get_model("sites.Site")
    names = [each.name for each in rows.model._meta.get_fields() if each.related_model is sites]
    usual = [name for name in names if name in ("site", "sites")]  # As CurrentSiteManager has it.
    for name in (usual or names)[:1]:
        rows = rows.filter(**{name: get_current_site(request).pk})  # type: ignore[union-attr]
    return rows
