"""Which models are summarised and searched, and how their parts are read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db.models import Model, Q

from summarizer_plugin import ANALYSIS_VERSION, Summarizer
from summarizer_plugin.hashing import short_hash
from summarizer_plugin.text import FORMATS

from ..signals import registered
from .fields import KeywordsField, OutputField, SummaryField

Reader = str | Callable[[Any], object]

ANALYSIS_OPTIONS = ("stop_words", "dictionary", "segmenter")
_registry: dict[type[Model], "Registration"] = {}


@dataclass(eq=False)
class Registration:
    model: type[Model]
    body: Reader
    published: Q | Callable[[], Q]
    title: Reader | None = None
    summary: str | None = None
    keywords: str | None = None
    summary_html: bool | None = None
    format: Reader = "auto"
    category: str | None = None
    tags: str | None = None
    date: str | None = None
    databases: Sequence[str] | None = None
    options: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.label = self.model._meta.label_lower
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
        if not self.summary:
            return None
        return SummaryField(self.model, self.summary, self.summary_html, self.summarizer.cut)

    @cached_property
    def keywords_field(self) -> KeywordsField | None:
        return KeywordsField(self.model, self.keywords) if self.keywords else None

    @cached_property
    def outputs(self) -> dict[str, OutputField]:
        """The fields to fill, by the part of the result that each holds."""
        both = {"summary": self.summary_field, "keywords": self.keywords_field}
        return {part: output for part, output in both.items() if output}

    def published_filter(self) -> Q:
        condition = self.published if isinstance(self.published, Q) else self.published()
        if not isinstance(condition, Q):
            raise ImproperlyConfigured(f"published= must give a Q, not {condition!r}.")
        return condition

    def key_of(self, article: Model) -> str:
        """Return the primary key as text, spelt one way however it was given."""
        pk = self.model._meta.pk
        return str(pk.to_python(getattr(article, pk.attname, article.pk)))

    def title_of(self, article: Model) -> str:
        return _read(article, self.title) if self.title else ""

    def body_of(self, article: Model) -> str:
        return _read(article, self.body)

    def format_of(self, article: Model) -> str:
        if self.format in FORMATS:
            return str(self.format)
        return _read(article, self.format) or "auto"

    def max_chars(self, wanted: int | None) -> int | None:
        """Return a summary length that also fits the model's field."""
        room = self.summary_field.max_length if self.summary_field else None
        return min(filter(None, (wanted, room)), default=None)


def register(
    model: type[Model],
    *,
    body: Reader,
    published: Q | Callable[[], Q],
    title: Reader | None = None,
    summary: str | None = None,
    keywords: str | None = None,
    keyword_count: int = 5,
    summary_html: bool | None = None,
    format: Reader = "auto",
    category: str | None = None,
    tags: str | None = None,
    date: str | None = None,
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
    registration = _registry[model] = Registration(
        model=model,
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
        databases=databases,
        options={k: tuple(v) if isinstance(v, Iterator) else v for k, v in options.items()},
    )
    registered.send(Registration, registration=registration)
    return registration


def unregister(model: type[Model]) -> None:
    del _registry[model]


def registrations() -> list[Registration]:
    return list(_registry.values())


def registration_for(model: type[Model]) -> Registration:
    """Return the registration of a model, of its nearest parent, or of a proxy of either."""
    for candidate in model.__mro__:
        if candidate in _registry:
            return _registry[candidate]
    for registration in _registry.values():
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
    return "" if value is None else str(value)
