"""A post's summary and keywords, as readers see them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import Model

from ..models import Entry
from .sources import Source

Article = TypeVar("Article", bound=Model)

PREFETCHED = "_summarizer_entry"


@dataclass(frozen=True)
class StoredResult:
    summary: str  # Plain text, even where the field holds HTML.
    keywords: list[str]


def result_for(article: Model, source: Source | None = None) -> StoredResult | None:
    """Return the summary and keywords, or None before the first run if the author typed none."""
    entry = entry_for(article)
    shown = {}
    if entry and entry.keywords is not None:
        shown = {"summary": entry.summary, "keywords": entry.keywords}
    for part, output in (source or Source.of_article(article)).registration.outputs.items():
        if output.name in vars(article):  # A deferred field would cost a query.
            stored = getattr(article, output.name)
            if output.is_authors(stored, entry.generated if entry else ()):
                shown[part] = output.load(stored)
    return StoredResult(shown.get("summary", ""), shown.get("keywords", [])) if shown else None


def entry_for(article: Model) -> Entry | None:
    if PREFETCHED in vars(article):
        return vars(article)[PREFETCHED]
    if article.pk is None:
        return None
    source = Source.of_article(article)
    return source.entries([source.registration.key_of(article)]).first()


def prefetch_results(articles: Iterable[Article]) -> list[Article]:
    """Load the results of many posts in one query a model, for `result_for` to use."""
    articles, by_source = list(articles), defaultdict(list)
    for article in articles:
        source = Source.of_article(article)
        by_source[source].append((source.registration.key_of(article), article))
    for source, pairs in by_source.items():
        entries = {entry.key: entry for entry in source.entries(key for key, _ in pairs)}
        for key, article in pairs:
            setattr(article, PREFETCHED, entries.get(key))
    return articles
