"""Which models are summarised and searched, and how their parts are read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db.models import Field, Model, Q, QuerySet

from summarizer_plugin import ANALYSIS_VERSION, Summarizer
from summarizer_plugin.hashing import short_hash
from summarizer_plugin.text import FORMATS

from ..signals import registered
from . import wagtail
from .fields import KeywordsField, OutputField, SummaryField
from .languages import Version, versions_of

Reader = str | Callable[[Any], object]
Published = Q | QuerySet | Callable[[], Q | QuerySet]

ANALYSIS_OPTIONS = ("stop_words", "dictionary", "segmenter")
_registry: dict[type[Model], list["Registration"]] = {}  # The main language first.


@dataclass(eq=False)
class Registration:
    """A model in one of its languages."""

    model: type[Model]
    version: Version
    body: Reader
    published: Published
    title: Reader | None = None
    summary: str | None = None
    keywords: str | None = None
    summary_html: bool | None = None
    format: Reader = "auto"
    category: str | None = None
    tags: str | None = None
    date: str | None = None
    url: Reader | None = None
    databases: Sequence[str] | None = None
    options: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.label = self.model._meta.label_lower
        if not self.version.is_main:
            self.label += f"@{self.version.language}"
        self.analysis = short_hash(
            ANALYSIS_VERSION, [self.options.get(o) for o in ANALYSIS_OPTIONS]
        )
        # Part of every fingerprint, so that new settings put every result out of date.
        self.settings = short_hash(self.analysis, dict(self.options), self.summary_html)

    @cached_property
    def summarizer(self) -> Summarizer:
        return Summarizer(**self.options)

    @cached_property
    def summary_field(self) -> SummaryField | None:
        field = self._field_to_fill(self.summary)
        return SummaryField(field, self.summary_html, self.summarizer.cut) if field else None

    @cached_property
    def keywords_field(self) -> KeywordsField | None:
        field = self._field_to_fill(self.keywords)
        return KeywordsField(field) if field else None

    def _field_to_fill(self, name: str | None) -> Field | None:
        """A field that all languages share is the main one's to fill."""
        if name and (self.version.is_main or self.version.translates(name)):
            return self.version.field(self.version.column(name))
        return None

    @cached_property
    def outputs(self) -> dict[str, OutputField]:
        """The fields to fill, by the part of the result that each holds."""
        both = {"summary": self.summary_field, "keywords": self.keywords_field}
        return {part: output for part, output in both.items() if output}

    def stored(self, article: Model) -> dict[str, Any]:
        """Return what the summary and keywords fields hold, leaving out any that is deferred."""
        deferred = article.get_deferred_fields()
        return {
            part: self.version.get(article, output.name)
            for part, output in self.outputs.items()
            if output.name not in deferred
        }

    def stored_in(self, rows: QuerySet) -> dict[str, dict[str, Any]]:
        """Return the same from the database, by key."""
        columns = [self.version.select(output.name) for output in self.outputs.values()]
        found = rows.order_by().values_list("pk", *columns)
        return {str(pk): dict(zip(self.outputs, values, strict=True)) for pk, *values in found}

    def published_filter(self) -> Q:
        given = self._given_condition()
        condition = given if isinstance(given, Q) else Q(pk__in=given.order_by().values("pk"))
        if wagtail.is_page(self.model):
            condition &= wagtail.unrestricted()
        return condition & self.version.exists([self.title, self.body])

    def published_fields(self) -> set[str]:
        """Return the names of the model's fields that `published` may read."""
        given = self._given_condition()
        if isinstance(given, QuerySet):
            return {each.name for each in self.model._meta.get_fields()}
        return given.referenced_base_fields | ({"live"} if wagtail.is_page(self.model) else set())

    def _given_condition(self) -> Q | QuerySet:
        given = self.published() if callable(self.published) else self.published
        if not isinstance(given, Q | QuerySet):
            raise ImproperlyConfigured(f"published= must give a Q or a queryset, not {given!r}.")
        return given

    def key_of(self, article: Model) -> str:
        """Return the primary key as text, spelt one way however it was given."""
        pk = self.model._meta.pk
        return str(pk.to_python(getattr(article, pk.attname, article.pk)))

    def title_of(self, article: Model) -> str:
        return self._read(article, self.title) if self.title else ""

    def body_of(self, article: Model) -> str:
        return self._read(article, self.body)

    def format_of(self, article: Model) -> str:
        given = str(self.format) if self.format in FORMATS else self._read(article, self.format)
        return given or "auto"

    def url_of(self, article: Model) -> str:
        usual = (name for name in ("get_absolute_url", "get_url") if hasattr(article, name))
        reader = self.url or next(usual, None)
        if reader and not self.version.language:
            return _read(article, reader)  # i18n_patterns keep the reader in their language.
        return self._read(article, reader) if reader else ""

    def _read(self, article: Model, reader: Reader) -> str:
        with self.version.reading(article) as exists:
            column = self.version.column(reader) if isinstance(reader, str) else reader
            if reader == self.title:
                column = reader  # Pages fall back on another language's title.
            return _read(article, column) if exists else ""

    def max_chars(self, wanted: int | None) -> int | None:
        """Return a summary length that also fits the model's field."""
        room = self.summary_field.max_length if self.summary_field else None
        return min(filter(None, (wanted, room)), default=None)


def register(
    model: type[Model],
    *,
    body: Reader,
    published: Published,
    title: Reader | None = None,
    summary: str | None = None,
    keywords: str | None = None,
    keyword_count: int = 5,
    summary_html: bool | None = None,
    format: Reader = "auto",
    category: str | None = None,
    tags: str | None = None,
    date: str | None = None,
    url: Reader | None = None,
    databases: Sequence[str] | None = None,
    **options: Any,
) -> Registration:
    """Summarise and index a model's rows. Other `options` go to `Summarizer`.

    System checks report a wrong field or option.
    """
    if model._meta.abstract:
        raise ImproperlyConfigured(f"{model.__name__} is abstract. Register its subclasses.")
    if model in _registry:
        raise ImproperlyConfigured(f"{model._meta.label} is already registered.")
    options["keywords"] = keyword_count
    main, *others = versions_of(model)
    registration = Registration(
        model=model,
        version=main,
        body=body,
        published=published,
        title=title,
        summary=summary,
        keywords=keywords,
        summary_html=summary_html,
        format=format,
        category=category,
        tags=tags,
        date=date,
        url=url,
        databases=databases,
        options={k: tuple(v) if isinstance(v, Iterator) else v for k, v in options.items()},
    )
    streams = [each.name for each in model._meta.fields if wagtail.is_stream(each)]
    if format == "auto" and body in streams:
        registration.format = "html"
    _registry[model] = [registration, *(replace(registration, version=each) for each in others)]
    registered.send(Registration, registration=registration)
    return registration


def unregister(model: type[Model]) -> None:
    del _registry[model]


def registrations() -> list[Registration]:
    """Return one for each model and language."""
    return [each for languages in _registry.values() for each in languages]


def versions(registration: Registration) -> list[Registration]:
    return _registry[registration.model]


def registration_for(model: type[Model]) -> Registration:
    """Return the registration of a model, of its nearest parent, or of a proxy of either."""
    for candidate in model.__mro__:
        if candidate in _registry:
            return _registry[candidate][0]
    for registration, *_ in _registry.values():
        if issubclass(model, concrete(registration.model)):
            return registration
    raise ImproperlyConfigured(
        f"{model._meta.label} is not registered. Call register() in the app's summaries.py."
    )


def concrete(model: type[Model]) -> type[Model]:
    return model._meta.concrete_model or model


def _read(article: Model, reader: Reader) -> str:
    value: object = article
    if callable(reader):
        value = reader(article)
    else:
        for name in reader.split("__"):
            value = None if value is None else getattr(value, name)
        value = value() if callable(value) else value
    if wagtail.is_stream(value):
        return wagtail.stream_html(value)
    return "" if value is None else str(value)
