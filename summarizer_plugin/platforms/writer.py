"""The engine, with one site's statistics and what its authors have taught it."""

import heapq
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any
from zlib import crc32

from ..ownership import Value
from ..ranking.base import Learner
from ..readers.labels import summary_of, tags_of, without_generated
from ..readers.publication import is_public
from ..readers.records import Record
from ..statistics import Frequencies
from ..summarizer import Summarizer
from ..text import Document
from .base import Platform, Post

COUNTED_POSTS = 1000  # more would cost time and memory, and change few results


class _Remembering(Summarizer):
    """Counting, learning and summarising read the same posts, and need analyse each only once."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._analyze = lru_cache(COUNTED_POSTS)(super().analyze)

    def analyze(
        self, text: str, *, title: str = "", format: str | None = None, category: str | None = None
    ) -> Document:
        format = format or self.format
        return self._analyze(text, title=title, format=format, category=category or None)


class Writer:
    """Only public posts teach it, and only with what their authors wrote."""

    def __init__(self, platform: Platform, options: Mapping[str, Any]) -> None:
        self.platform = platform
        self.summarizer = _Remembering(**options)
        self.tags: set[str] = set()
        chosen = heapq.nsmallest(COUNTED_POSTS, self._public(), lambda p: crc32(p.key.encode()))
        documents = self._documents([post.record for post in chosen])
        self.summarizer.statistics = Frequencies.count(each.vocabulary for each in documents)
        if isinstance(self.summarizer.method, Learner):
            self.summarizer.method.learn(iter(documents))
        self.summarizer.learn(self._examples())

    def write(self, record: Record, parts: Collection[str]) -> dict[str, Value]:
        count = None if "keywords" in parts else 0
        result = self.summarizer.summarize_document(self._analyze(record), keywords=count)
        keywords = result.keywords
        if "keywords" in parts and self.platform.fields.tags:
            suggested = result.suggest_tags(self.tags, limit=self.summarizer.keywords)
            # Sorted, since WordPress keeps no order and a mark depends on it.
            keywords = sorted(name for name in suggested if name in self.tags)
        values: dict[str, Value] = {"summary": result.summary, "keywords": keywords}
        return {part: values[part] for part in parts}

    def _public(self) -> Iterator[Post]:
        return (p for p in self.platform.posts() if isinstance(p, Post) and is_public(p.record))

    def _documents(self, records: list[Record]) -> list[Document]:
        documents = []
        for record in records:
            with suppress(ValueError):  # it is reported when its turn comes
                documents.append(self._analyze(record))
        return documents

    def _examples(self) -> Iterator[dict[str, object]]:
        for post in self._public():
            record = without_generated(post.record, post.key, post.marks)
            with suppress(ValueError):
                summary = summary_of(record)
                tags = tags_of(record) if self.platform.fields.tags else []
                self.tags.update(tags)
                if summary or tags:
                    yield {**vars(record), "summary": summary, "tags": tags}

    def _analyze(self, record: Record) -> Document:
        return self.summarizer.analyze(
            record.body, title=record.title, format=record.format, category=record.category
        )
