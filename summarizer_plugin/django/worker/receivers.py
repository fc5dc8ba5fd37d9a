"""Watches saves, deletes and tag changes, and marks the posts that they affect."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.db import DatabaseError, connections, transaction
from django.db.models import Model, Subquery, signals

from summarizer_plugin.text import FORMATS

from ..conf import is_inline
from ..content.owners import marks_of
from ..content.posts import read_posts
from ..content.registry import Registration, concrete, registrations
from ..content.sources import Source
from ..signals import registered
from . import claims
from .dispatch import run_on_commit
from .editing import CHOSEN, keep, protect_typed_text
from .instances import refresh_results

logger = logging.getLogger(__name__)


def connect() -> None:
    for registration in registrations():
        _watch(registration)
    registered.connect(_watch)


def _watch(registration: Registration, **_: Any) -> None:
    # By sender, since a listener for every model would turn off Django's fast deletes.
    for model in apps.get_models():
        if _shares_rows(model, registration):
            signals.pre_save.connect(_saving, sender=model)
            signals.post_save.connect(_saved, sender=model)
            signals.post_delete.connect(_deleted, sender=model)
    registration.version.watch(_translation_changed)
    for through in filter(None, map(_through, registration.model._meta.get_fields())):
        signals.m2m_changed.connect(_labels_changed, sender=through)


def _through(field: Any) -> Any:
    return getattr(field, "through", None) or getattr(field.remote_field, "through", None)


def _shares_rows(model: type[Model], registration: Registration) -> bool:
    """Tell whether a model is the registered one, or a proxy, child or parent of it."""
    one, other = concrete(model), concrete(registration.model)
    return issubclass(one, other) or issubclass(other, one)


def _sources(model: type[Model], database: str) -> list[Source]:
    return [Source(each, database) for each in registrations() if _shares_rows(model, each)]


def _saving(
    sender: type[Model],
    instance: Model,
    raw: bool,
    using: str,
    update_fields: frozenset[str] | None,
    **_: Any,
) -> None:
    for source in _sources(sender, using):
        if not raw and isinstance(instance, concrete(source.registration.model)):
            with _never_failing(source):
                protect_typed_text(source, instance, update_fields)


def _saved(
    sender: type[Model],
    instance: Model,
    created: bool,
    raw: bool,
    using: str,
    update_fields: frozenset[str] | None,
    **_: Any,
) -> None:
    chosen = vars(instance).pop(CHOSEN, set())
    for source in _sources(sender, using):
        is_parent = not issubclass(sender, concrete(source.registration.model))
        if created and is_parent:
            continue
        with _never_failing(source):
            key = source.registration.key_of(instance)
            stored = source.registration.stored(instance) if chosen and not is_parent else {}
            typed = chosen.intersection(marks_of(source, stored).values())
            # While fixtures load, related rows may be missing, so nothing is read.
            if created or raw or typed or _changed(source, key, update_fields):
                claims.mark(source, key, new=created and not raw)
                if typed:
                    keep(source, key, typed)
                run_on_commit(source, [key])
                if not (raw or is_parent or update_fields):
                    _refresh_on_commit(source, instance, key)


def _refresh_on_commit(source: Source, instance: Model, key: str) -> None:
    registration, connection = source.registration, connections[source.database]
    commits = connection.in_atomic_block or connection.get_autocommit()
    if is_inline() and commits and registration.outputs and registration.version.is_open(instance):
        saved = registration.stored(instance)
        transaction.on_commit(
            lambda: refresh_results(source, instance, key, saved), source.database, robust=True
        )


def _deleted(sender: type[Model], instance: Model, using: str, **_: Any) -> None:
    for source in _sources(sender, using):
        # Django deletes a row of each table in the family, and signals each.
        if concrete(sender) is concrete(source.registration.model):
            with _never_failing(source):
                key = source.registration.key_of(instance)
                claims.mark(source, key)
                run_on_commit(source, [key])


def _translation_changed(instance: Any, using: str, **_: Any) -> None:
    for source in _sources(instance.shared_model, using):
        if source.registration.version.language == instance.language_code:
            _mark_all(source, [str(instance.master_id)])


def _labels_changed(
    sender: type[Model],
    instance: Model,
    action: str,
    model: type[Model],
    pk_set: set[Any] | None,
    using: str,
    **_: Any,
) -> None:
    # Afterwards, nothing would say which posts had the tag that is cleared.
    if action not in ("post_add", "post_remove", "pre_clear") or pk_set == set():
        return
    for source in _sources(type(instance), using):
        if sender in _through_models(source.registration):
            _mark_all(source, [source.registration.key_of(instance)])
    for source in _sources(model, using):
        if sender in _through_models(source.registration):
            _mark_all(source, list(map(str, pk_set or _linked(source, sender, instance))))


def _linked(source: Source, through: type[Model], label: Model) -> set[Any]:
    fields = source.registration.model._meta.get_fields()
    paths = [each.name for each in fields if _through(each) is through]
    rows = (source.articles().filter(**{path: label.pk}) for path in paths)
    return {pk for some in rows for pk in some.values_list("pk", flat=True)}


def _mark_all(source: Source, keys: list[str]) -> None:
    with _never_failing(source):
        for key in keys:
            claims.mark(source, key)
        run_on_commit(source, keys)


def _through_models(registration: Registration) -> Iterator[object]:
    paths = filter(None, [registration.tags, registration.category])
    names = {path.split("__")[0] for path in paths}
    for name in names | registration.published_fields():
        with suppress(FieldDoesNotExist):
            yield _through(registration.model._meta.get_field(name))


def _changed(source: Source, key: str, update_fields: frozenset[str] | None) -> bool:
    if update_fields and _reads_none_of(source.registration, update_fields):
        return False
    # From the database: the instance may hold expressions, or values that were not saved.
    known = source.entries([key]).values_list("fingerprint", flat=True)
    together = source.entry_database == source.database
    rows = source.articles([key])
    rows = rows.annotate(summarizer_known=Subquery(known)) if together else rows
    for post in read_posts(source, rows).values():
        before = getattr(post.article, "summarizer_known") if together else known.first()  # noqa: B009
        return bool(post.fingerprint() != before)
    return False


def _reads_none_of(registration: Registration, saved: frozenset[str]) -> bool:
    meta = registration.model._meta
    readers = [registration.body, registration.title, registration.category, registration.tags]
    readers += [registration.summary, registration.keywords, registration.date]
    readers += [] if registration.format in FORMATS else [registration.format]
    if any(map(callable, readers)):
        return False
    names = {str(reader).split("__")[0] for reader in readers if reader}
    names |= registration.published_fields() - {"pk"}
    names |= set(map(registration.version.column, names))
    try:
        return not {*map(meta.get_field, names)} & {*map(meta.get_field, saved)}
    except FieldDoesNotExist:
        return False  # A property or method, which may read any field.


@contextmanager
def _never_failing(source: Source) -> Iterator[None]:
    """Let the author's save succeed. The sweep finds whatever was not marked."""
    try:
        yield
    except Exception as error:
        # Hiding this would let a broken transaction roll the save back unnoticed.
        if isinstance(error, DatabaseError) and connections[source.database].in_atomic_block:
            raise
        logger.exception("A change to %s was not noted, and is left to the sweep.", source.name)
