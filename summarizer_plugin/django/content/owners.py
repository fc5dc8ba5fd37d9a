"""What a site remembers of whose text its fields hold. `ownership.py` has the rule."""

from collections.abc import Collection, Container, Iterable, Mapping
from typing import Any

from django.db import router

from summarizer_plugin.ownership import authors_parts

from ..models import Entry, Mark
from .lookups import keyed
from .sources import Source


def marks_of(source: Source, stored: Mapping[str, Any]) -> dict[str, str]:
    """Return the marks of the fields that are not blank."""
    outputs = source.registration.outputs
    return {part: mark for part, value in stored.items() if (mark := outputs[part].mark(value))}


def typed_parts(
    source: Source, stored: Mapping[str, Any], entry: Entry | None, on_site: Container[str] = ()
) -> set[str]:
    """Return the parts whose fields hold the author's text."""
    outputs = source.registration.outputs
    values = {part: outputs[part].essence(value) for part, value in stored.items()}
    if entry is None:
        return authors_parts(values, on_site=on_site)
    if entry.typed is None:  # It may hold an accepted summary that another post was given too.
        return authors_parts(values, generated=entry.generated)
    return authors_parts(values, generated=entry.generated, typed=entry.typed, on_site=on_site)


def generated_on_site(source: Source, marks: Collection[str]) -> set[str]:
    """Return those of the marks that were generated for any post, even one that is gone."""
    found: set[str] = set()
    for database in {source.entry_database, router.db_for_write(Mark)}:
        found.update(keyed(Mark.objects.using(database), Mark, marks).values_list("pk", flat=True))
    return found


def remember(source: Source, marks: Iterable[str]) -> None:
    rows = [Mark(mark) for mark in sorted(set(marks))]  # In one order, so that none deadlock.
    Mark.objects.using(source.entry_database).bulk_create(rows, ignore_conflicts=True)


def forget(source: Source, marks: Iterable[str]) -> None:
    keyed(Mark.objects.using(source.entry_database), Mark, marks).delete()
