"""A post's versions, one a language, as django-modeltranslation and django-parler store them."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from django.apps import apps
from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.db.models import (
    CharField,
    Exists,
    Field,
    JSONField,
    Model,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    TextField,
)
from django.db.models.signals import post_delete
from django.utils import translation


@dataclass(frozen=True)
class Version:
    """Where one language's text is kept. This base is a model that is not translated."""

    model: Any
    language: str = ""
    is_main: bool = True

    def active(self) -> AbstractContextManager[None]:
        """Whatever the host's code reads inside this does not depend on the request."""
        language = self.language or settings.LANGUAGE_CODE
        # Switching costs more than reading a field does.
        is_active = translation.get_language() == language.lower()
        return nullcontext() if is_active else translation.override(language)

    @contextmanager
    def reading(self, article: Model) -> Iterator[bool]:
        """Give whether the post has this version."""
        with self.active():
            yield True

    def translates(self, name: str) -> bool:
        return False

    def column(self, name: str) -> str:
        """Return the name under which this version has a field."""
        return name

    def field(self, name: str) -> Field:
        return cast(Field, self.model._meta.get_field(name))

    def exists(self, readers: Collection[object]) -> Q:
        """Return the condition for a row to have this version of what the readers read."""
        return Q()

    def is_open(self, article: Model) -> bool:
        """Tell whether saving this instance saves this version."""
        return True

    def prefetched(self, rows: QuerySet) -> QuerySet:
        return rows

    def select(self, name: str) -> Any:
        return name

    def get(self, article: Model, name: str) -> Any:
        return getattr(article, name)

    def set(self, article: Model, name: str, value: Any) -> None:
        setattr(article, name, value)

    def update(self, article: Model, values: dict[str, Any]) -> None:
        """Write to the database, with no signal."""
        self.model._base_manager.using(article._state.db).filter(pk=article.pk).update(**values)

    def watch(self, receiver: Callable[..., None]) -> None:
        """Connect a receiver to changes in the other tables that hold this version's text."""


@dataclass(frozen=True)
class ColumnVersion(Version):
    """django-modeltranslation has a column for each field and language."""

    names: frozenset[str] = frozenset()

    def translates(self, name: str) -> bool:
        return name in self.names

    def column(self, name: str) -> str:
        from modeltranslation.utils import build_localized_fieldname

        return build_localized_fieldname(name, self.language) if name in self.names else name

    def exists(self, readers: Collection[object]) -> Q:
        if self.is_main:
            return Q()
        texts = [name for name in self.names if not isinstance(self.field(name), JSONField)]
        names = [name for name in texts if name in readers] or texts
        filled = [Q(**{f"{self.column(name)}__gt": ""}) for name in sorted(names)]
        return Q(*filled, _connector=Q.OR)


@dataclass(frozen=True)
class RowVersion(Version):
    """django-parler has a row for each language, in a table of its own."""

    @contextmanager
    def reading(self, article: Any) -> Iterator[bool]:
        from parler.utils.context import switch_language

        with self.active(), switch_language(article, self.language):
            yield self.language in article.get_available_languages(include_unsaved=True)

    def translates(self, name: str) -> bool:
        return name in self.model._parler_meta.get_all_fields()

    def field(self, name: str) -> Field:
        return self._table(name)._meta.get_field(name)

    def exists(self, readers: Collection[object]) -> Q:
        return Q(Exists(self._rows(self.model._parler_meta.root_model, OuterRef("pk"))))

    def is_open(self, article: Any) -> bool:
        return article.get_current_language() == self.language

    def prefetched(self, rows: QuerySet) -> QuerySet:
        return rows.prefetch_related(*(each.rel_name for each in self.model._parler_meta))

    def select(self, name: str) -> Any:
        if not self.translates(name):
            return name
        return Subquery(self._rows(self._table(name), OuterRef("pk")).values(name))

    def get(self, article: Model, name: str) -> Any:
        with self.reading(article) as exists:
            return getattr(article, name) if exists or not self.translates(name) else None

    def set(self, article: Model, name: str, value: Any) -> None:
        with self.reading(article):
            setattr(article, name, value)

    def update(self, article: Model, values: dict[str, Any]) -> None:
        from parler.cache import get_translation_cache_key

        for name, value in values.items():
            if not self.translates(name):
                super().update(article, {name: value})
                continue
            table = self._table(name)
            self._rows(table, article.pk).using(article._state.db).update(**{name: value})
            key = get_translation_cache_key(table, article.pk, self.language)
            transaction.on_commit(partial(cache.delete, key), article._state.db)

    def watch(self, receiver: Callable[..., None]) -> None:
        from parler.signals import post_translation_save

        # Not post_save, after which parler would cache the row as it was before its summary.
        post_translation_save.connect(receiver, sender=self.model)
        for table in self.model._parler_meta.get_all_models():
            post_delete.connect(receiver, sender=table)

    def _table(self, name: str) -> Any:
        meta = self.model._parler_meta
        return meta.get_model_by_field(name) if self.translates(name) else self.model

    def _rows(self, table: Any, master: object) -> QuerySet:
        return table._base_manager.filter(master=master, language_code=self.language)


def versions_of(model: type[Model]) -> list[Version]:
    """Return the main language's version first."""
    if getattr(model, "_parler_meta", None):
        from parler import appsettings

        sites = appsettings.PARLER_LANGUAGES.items()
        codes = [each["code"] for site, some in sites if site != "default" for each in some]
        if not codes and settings.is_overridden("LANGUAGES"):
            codes = [code for code, _ in settings.LANGUAGES]
        main = appsettings.PARLER_DEFAULT_LANGUAGE_CODE
        return [RowVersion(model, code, code == main) for code in dict.fromkeys([main, *codes])]
    if names := _translated_columns(model):
        from modeltranslation.settings import AVAILABLE_LANGUAGES, DEFAULT_LANGUAGE

        codes = list(dict.fromkeys([DEFAULT_LANGUAGE, *AVAILABLE_LANGUAGES]))
        return [ColumnVersion(model, code, code == DEFAULT_LANGUAGE, names) for code in codes]
    return [Version(model)]


def distance(language: str) -> int:
    """Return 0 for the reader's language, 1 for another form of it, and 2 for any other."""
    wanted, language = (translation.get_language() or "").lower(), language.lower()
    if language == wanted:
        return 0
    return 1 if language.partition("-")[0] == wanted.partition("-")[0] else 2


def _translated_columns(model: type[Model]) -> frozenset[str]:
    if not apps.is_installed("modeltranslation"):
        return frozenset()
    from modeltranslation.models import handle_translation_registrations
    from modeltranslation.translator import NotRegistered, translator

    handle_translation_registrations()  # Its app may be listed after ours.
    try:
        names = translator.get_options_for_model(model).all_fields
    except NotRegistered:
        return frozenset()
    fields = map(model._meta.get_field, names)
    return frozenset(
        each.name for each in fields if isinstance(each, CharField | TextField | JSONField)
    )
