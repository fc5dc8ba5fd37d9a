"""A post's summary and keywords, as readers see them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import Model

from ..models import Entry
from .owners import typed_parts
from .sources import Source

Article = TypeVar("Article", bound=Model)

PREFETCHED = "_summarizer_entries"


@dataclass(frozen=True)
class StoredResult:
    summary: str  # Plain text, even where the field holds HTML.
    keywords: list[str]


def result_for(article: Model, source: Source | None = None) -> StoredResult | None:
    """Return the summary and keywords, or None before the first run if the author typed none.

    Of a post in several languages, they are in the reader's if it has that one.
    """
    versions = [source] if source else Source.of_article(article).versions()
    results = [result for each in versions if (result := _result(article, each))]
    return next((each for each in results if each.summary), results[0]) if results else None


def _result(article: Model, source: Source) -> StoredResult | None:
    entry, registration = entry_for(article, source), source.registration
    shown = {}
    if entry and entry.keywords is not None:
        shown = {"summary": entry.summary, "keywords": entry.keywords}
    stored = registration.stored(article)
    for part in typed_parts(source, stored, entry):
        shown[part] = registration.outputs[part].load(stored[part])
    return StoredResult(shown.get("summary", ""), shown.get("keywords", [])) if shown else None


def entry_for(article: Model, source: Source | None = None) -> Entry | None:
    source = source or Source.of_article(article)
    if source.name in vars(article).get(PREFETCHED, ()):
        return vars(article)[PREFETCHED][source.name]
    if article.pk is None:
        return None
    return source.entries([source.registration.key_of(article)]).first()


def prefetch_results(articles: Iterable[Article]) -> list[Article]:
    """Load the results of many posts in one query a model and language, for `result_for`."""
    articles, by_source = list(articles), defaultdict(list)
    for article in articles:
        setattr(article, PREFETCHED, {})
        for source in Source.of_article(article).versions():
            by_source[source].append((source.registration.key_of(article), article))
    for source, pairs in by_source.items():
        entries = {entry.key: entry for entry in source.entries(key for key, _ in pairs)}
        for key, article in pairs:
            vars(article)[PREFETCHED][source.name] = entries.get(key)
    return articles
