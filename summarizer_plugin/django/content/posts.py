"""Reads posts from the database, with everything that their results depend on."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from django.db.models import DateField, Exists, Model, OuterRef, QuerySet
from django.utils import timezone

from summarizer_plugin import Document, Learnt, Result, Statistics
from summarizer_plugin.hashing import short_hash

from ..models import SECOND, now
from .dates import as_moment
from .outages import raise_if_interruption
from .registry import Registration
from .sources import Source


@dataclass
class Post:
    registration: Registration
    article: Model
    key: str
    published: bool
    title: str = ""
    body: str = ""
    format: str = "auto"
    categories: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    # The next date in its `published` condition, when it may appear or expire.
    changes_at: datetime | None = None
    # What one of the host's functions raised.
    error: Exception | None = None

    @property
    def dated(self) -> date | None:
        return getattr(self.article, self.registration.date) if self.registration.date else None

    def stored(self) -> dict[str, Any]:
        return self.registration.stored(self.article)

    def fingerprint(self) -> str:
        outputs = self.registration.outputs
        return short_hash(
            self.registration.settings,
            [self.published, str(self.changes_at), self.error is None],
            [self.title, self.format, self.categories, self.tags, str(self.dated)],
            [outputs[part].mark(value) for part, value in self.stored().items()],
            text=self.body,
        )

    def body_hash(self) -> str:
        """Blind to the spacing, which a trip through a form may change."""
        return short_hash(text="".join(self.body.split()))

    def due_at(self) -> int | None:
        if self.changes_at is None:
            return None
        return int((self.changes_at - timezone.now()).total_seconds() * SECOND) + now()

    def analyze(self) -> Document:
        if self.error:
            raise self.error
        category = self.categories[0] if self.categories else None
        return self.registration.summarizer.analyze(
            self.body, title=self.title, format=self.format, category=category
        )

    def summarize(
        self,
        document: Document,
        statistics: Statistics,
        learnt: Learnt | None,
        max_chars: int | None,
    ) -> Result:
        """Make the result, for the worker and for the editor's preview alike."""
        return self.registration.summarizer.summarize_document(
            document,
            statistics=statistics,
            learnt=learnt,
            max_chars=self.budget(document, max_chars),
        )

    def budget(self, document: Document, wanted: int | None = None) -> int | None:
        registration = self.registration
        return registration.max_chars(wanted or registration.summarizer.budget(document))

    def read_text(self) -> None:
        """Call the host's readers, and keep what they raise."""
        try:
            self.title = self.registration.title_of(self.article)
            self.body = self.registration.body_of(self.article)
            self.format = self.registration.format_of(self.article)
        except Exception as error:
            raise_if_interruption(error)
            self.error = error


def read_posts(source: Source, rows: QuerySet, limit: int | None = None) -> dict[str, Post]:
    """Read some of a source's rows by key, in at most two queries besides the host's own."""
    with source.registration.version.active():
        posts = _read_rows(source, source.registration.version.prefetched(rows), limit)
        _read_labels(source, posts)
    return posts


def read_public_posts(source: Source, rows: QuerySet) -> dict[str, Post]:
    """Read rows that are already filtered by `published`, for a reader who is waiting."""
    registration, posts = source.registration, {}
    with registration.version.active():
        for article in registration.version.prefetched(rows):
            post = Post(registration, article, registration.key_of(article), published=True)
            post.read_text()
            posts[post.key] = post
        _read_labels(source, posts)
    return posts


def _read_rows(source: Source, rows: QuerySet, limit: int | None) -> dict[str, Post]:
    registration = source.registration
    condition, watched = registration.published_filter(), registration.published_fields()
    # In the same query as the text, so that a draft's text is never taken for published.
    is_published = Exists(source.articles().filter(condition, pk=OuterRef("pk")))
    dates = [
        each.attname
        for each in registration.model._meta.concrete_fields
        if isinstance(each, DateField) and each.name in watched
    ]
    started, posts = timezone.now(), {}
    for article in rows.annotate(summarizer_published=is_published)[:limit]:
        post = Post(
            registration, article, registration.key_of(article), article.summarizer_published
        )
        post.changes_at = _first_after(started, (getattr(article, name) for name in dates))
        post.read_text()
        posts[post.key] = post
    return posts


def _read_labels(source: Source, posts: dict[str, Post]) -> None:
    both = {"categories": source.registration.category, "tags": source.registration.tags}
    paths = {kind: path for kind, path in both.items() if path}
    if not paths:
        return
    labels: dict[tuple[str, str], set[str]] = defaultdict(set)
    for pk, *values in source.articles(posts).order_by().values_list("pk", *paths.values()):
        for kind, value in zip(paths, values, strict=True):
            names = value if isinstance(value, list) else [value]  # A JSON field holds a list.
            labels[str(pk), kind].update(str(name) for name in names if name)
    for (key, kind), found in labels.items():
        setattr(posts[key], kind, sorted(found))


def _first_after(moment: datetime, values: Iterable[date | None]) -> datetime | None:
    return min((each for each in map(as_moment, values) if each > moment), default=None)
