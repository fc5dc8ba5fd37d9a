"""A source is one registered model in one database and one language."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.apps import apps
from django.db import connections, router
from django.db.models import Model, QuerySet

from summarizer_plugin.index.base import redact, short_id

from ..models import Entry
from .languages import distance
from .lookups import keyed
from .registry import Registration, registration_for, registrations, versions

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Source:
    registration: Registration
    database: str

    @classmethod
    def named(cls, name: str) -> Self:
        database, _, label = name.rpartition("/")
        main = registration_for(apps.get_model(label.partition("@")[0]))
        return cls(next((each for each in versions(main) if each.label == label), main), database)

    @classmethod
    def of(cls, model: type[Model], database: str | None) -> Self:
        """Return the source of rows that were read from a database or from its replica."""
        registration = registration_for(model)
        if database in (registration.databases or ()):
            return cls(registration, str(database))
        return cls(registration, _written_to(registration.model, database))

    @classmethod
    def of_article(cls, article: Model) -> Self:
        """Return the source of the version that saving this instance would save."""
        main = cls.of(article._meta.model, article._state.db)
        is_open = (each for each in versions(main.registration) if each.version.is_open(article))
        return cls(next(is_open, main.registration), main.database)

    def versions(self) -> list["Source"]:
        """Return the same rows in each of their languages, the reader's first."""
        ordered = sorted(versions(self.registration), key=lambda e: distance(e.version.language))
        return [Source(each, self.database) for each in ordered]

    @property
    def name(self) -> str:
        return f"{self.database}/{self.registration.label}"

    @cached_property
    def entry_database(self) -> str:
        """Beside the posts where routers allow it, so that both commit together."""
        if router.allow_migrate_model(self.database, Entry):
            return self.database
        return router.db_for_write(Entry)

    @cached_property
    def label(self) -> str:
        return self.registration.label if self.entry_database == self.database else self.name

    def title_of(self, article: Model) -> str:
        return self.registration.title_of(article)

    def articles(self, keys: Iterable[str] | None = None) -> QuerySet:
        """Return rows, whatever the default manager hides."""
        rows = self.registration.model._base_manager.using(self.database)
        return rows.all() if keys is None else keyed(rows.all(), self.registration.model, keys)

    def published(self) -> QuerySet:
        # A subquery, since a condition across a to-many relation repeats rows.
        with self.registration.version.active():
            matching = self.articles().filter(self.registration.published_filter())
        return self.articles().filter(pk__in=matching.values("pk"))

    def entry_id(self, key: str) -> str:
        return short_id(f"{self.label}:{key}")

    def entries(self, keys: Iterable[str] | None = None) -> QuerySet[Entry]:
        rows = Entry.objects.using(self.entry_database)
        if keys is None:
            return rows.filter(label=self.label)
        return keyed(rows.all(), Entry, map(self.entry_id, keys))


def sources() -> list[Source]:
    """Return every source, leaving out replicas and databases without the model's table."""
    return [
        Source(registration, database)
        for registration in registrations()
        for database in registration.databases or _databases(registration.model)
    ]


def _databases(model: type[Model]) -> list[str]:
    usual = router.db_for_write(model)
    return [usual] + [
        database
        for database in connections
        if database != usual
        and not connections[database].settings_dict["TEST"].get("MIRROR")
        and router.allow_migrate_model(database, model)
        and _written_to(model, database) == database
        and _has_table(database, model)
    ]


def _has_table(database: str, model: type[Model]) -> bool:
    try:
        return model._meta.db_table in connections[database].introspection.table_names()
    except Exception as error:
        # It may have nothing to do with posts, so it must not hold up the others.
        logger.warning("Database %r was passed over. %s", database, redact(error))
        return False


def _written_to(model: type[Model], database: str | None) -> str:
    if database and not router.routers:
        return database
    example = model()  # Routers choose by instance.
    example._state.db = database
    return router.db_for_write(model, instance=example)
