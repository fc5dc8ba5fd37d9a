"""A source is one registered model in one database."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.apps import apps
from django.db import connections, router
from django.db.models import Model, QuerySet

from summarizer_plugin.index.base import short_id

from .lookups import keyed
from .models import Entry
from .registry import Registration, registration_for, registrations


@dataclass(frozen=True)
class Source:
    registration: Registration
    database: str

    @classmethod
    def named(cls, name: str) -> Self:
        database, _, label = name.rpartition("/")
        return cls(registration_for(apps.get_model(label)), database)

    @classmethod
    def of(cls, model: type[Model], database: str | None) -> Self:
        """Return the source of rows that were read from a database or from its replica."""
        registration = registration_for(model)
        if database in (registration.databases or ()):
            return cls(registration, str(database))
        return cls(registration, _written_to(registration.model, database))

    @classmethod
    def of_article(cls, article: Model) -> Self:
        return cls.of(article._meta.model, article._state.db)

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

    def articles(self, keys: Iterable[str] | None = None) -> QuerySet:
        """Return rows, whatever the default manager hides."""
        rows = self.registration.model._base_manager.using(self.database)
        return rows.all() if keys is None else keyed(rows.all(), self.registration.model, keys)

    def published(self) -> QuerySet:
        # A subquery, since a condition across a to-many relation repeats rows.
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
        and connections[database].settings_dict["NAME"]
        and not connections[database].settings_dict["TEST"].get("MIRROR")
        and router.allow_migrate_model(database, model)
        and _written_to(model, database) == database
        and model._meta.db_table in connections[database].introspection.table_names()
    ]


def _written_to(model: type[Model], database: str | None) -> str:
    if database is None:
        return router.db_for_write(model)
    # Routers choose by instance, and this one has no fields to give defaults to.
    example = model.from_db(database, [], [])
    return router.db_for_write(model, instance=example)
