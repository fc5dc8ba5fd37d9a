"""Posts in a search index, for callers that have no Django."""

import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple

from ..hashing import short_hash
from ..index import Index, IndexedPost, Query, SearchUnavailable
from ..readers.keywords import split_keywords
from ..readers.labels import keywords_of, summary_of, tags_of
from ..readers.records import Record, pick
from ..search import Hit
from ..search.scope import Current, Labels, Scope
from ..summarizer import Summarizer
from ..text import Document

OWNER = "summarizer"


class Analysed(NamedTuple):
    post: IndexedPost  # its summary and keywords may still be blank
    document: Document


def index_options(options: Mapping[str, object]) -> dict[str, Any]:
    """The arguments for an index whose posts are analysed with these `Summarizer` options."""
    names = ("stop_words", "dictionary", "segmenter")
    return {"owner": OWNER, "analysis": short_hash([options.get(name) or None for name in names])}


class Catalog:
    """One source of an index. A post's `stamp` is its address."""

    def __init__(self, index: Index, source: str, summarizer: Summarizer) -> None:
        self.index, self.source, self.summarizer = index, source, summarizer

    def analyse(self, key: str, record: Record, url: str, date: datetime | None) -> Analysed:
        """Raises ValueError for a post that cannot be read."""
        document = self.summarizer.analyze(
            record.body, title=record.title, format=record.format, category=record.category
        )
        categories = split_keywords(pick(record.fields, "categories", "category"))
        post = IndexedPost.of(
            key,
            document,
            summary=summary_of(record),
            keywords=keywords_of(record),
            tags=tags_of(record),
            categories=categories,
            date=date,
            stamp=url,
        )
        return Analysed(post, document)

    def put(self, posts: Sequence[Analysed], revision: int) -> list[IndexedPost]:
        """Give each the summary and keywords that it lacks, and index it."""
        vocabularies = [each.document.vocabulary for each in posts]
        statistics = self.index.batch_frequencies([], vocabularies)
        records = []
        for post, document in posts:
            if not (post.summary and post.keywords):
                result = self.summarizer.summarize_document(document, statistics=statistics)
                summary, keywords = post.summary or result.summary, post.keywords or result.keywords
                post = replace(post, summary=summary, keywords=keywords)
            records.append(replace(post, revision=revision))
        self._write(records)
        return records

    def delete(self, keys: Iterable[str], revision: int) -> None:
        self._write([IndexedPost(key, revision) for key in keys])

    def scope(self, without: str | None = None) -> "CatalogScope":
        return CatalogScope(self.index, self.source, self.summarizer, without=without)

    def _write(self, records: Sequence[IndexedPost]) -> None:
        if records and (refused := self.index.write(self.source, records)):
            stored = self.index.revisions(self.source, list(refused))
            for record in records:  # Being overtaken by a newer revision is no fault.
                if record.key in refused and stored.get(record.key, 0) < record.revision:
                    raise SearchUnavailable(f"{record.key} was refused: {refused[record.key]}")


def new_revision() -> int:
    """Take it before reading a post, so that the highest revision has the newest text."""
    return time.time_ns() // 1000


@dataclass(eq=False)
class CatalogScope(Scope):
    """For one request. A post whose date has yet to come is hidden."""

    without: str | None = None

    def visible(self, keys: Sequence[str]) -> Collection[str]:
        return [key for key in keys if key != self.without and key not in self._scheduled]

    def labels(self, keys: Sequence[str]) -> Mapping[str, Labels]:
        return super().labels(list(self.visible(keys)))

    def current(self, keys: Sequence[str]) -> Mapping[str, Current]:
        found = self.index.texts(self.source, list(self.visible(keys)))
        return {key: Current(post, Link(key, post.stamp)) for key, post in found.items()}

    @cached_property
    def _scheduled(self) -> set[str]:
        later = self.index.search(self.source, Query(since=datetime.now(UTC)))
        return {match.key for match in later}


class Link(NamedTuple):
    """A hit's `object`."""

    id: str  # in a folder, the file's path from the site's root
    url: str


def describe(post: IndexedPost) -> dict[str, object]:
    return {
        "id": post.key,
        "url": post.stamp or None,
        "title": post.title,
        "date": post.date and post.date.isoformat(),
        "summary": post.summary,
        "keywords": list(post.keywords),
        "tags": list(post.tags),
    }


def describe_hit(hit: Hit) -> dict[str, object]:
    """With the names that the Django app's JSON has."""
    return describe(hit.post) | {
        "score": hit.score,
        "missing": hit.missing,
        "title_html": hit.title,
        "snippet_html": hit.snippet,
        "snippet_is_code": hit.is_code,
    }
