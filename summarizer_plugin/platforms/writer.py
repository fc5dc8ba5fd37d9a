"""The engine, with one site's statistics and what its authors have taught it."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any

from ..ownership import Value
from ..ranking.base import Learner
from ..readers.labels import summary_of, tags_of, without_generated
from ..readers.publication import is_public
from ..readers.records import Record
from ..remembering import Remembering
from ..text import Document
from .base import Platform, Post

KEPT_DOCUMENTS = 600  # The posts that are studied are also summarised.


class Writer:
    """Only public posts teach it, and only with what their authors wrote."""

    def __init__(self, platform: Platform, options: Mapping[str, Any]) -> None:
        self.platform = platform
        self.summarizer = Remembering(KEPT_DOCUMENTS, **options)
        self.tags: set[str] = set()
        if isinstance(self.summarizer.method, Learner):
            self.summarizer.method.learn(self._documents())
        self.summarizer.learn(self._examples())  # which gives it statistics too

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

    def _documents(self) -> Iterator[Document]:
        for post in self._public():
            with suppress(ValueError):  # it is reported when its turn comes
                yield self._analyze(post.record)

    def _examples(self) -> Iterator[dict[str, object]]:
        for post in self._public():
            record = without_generated(post.record, post.key, post.marks)
            tags = tags_of(record) if self.platform.fields.tags else []
            self.tags.update(tags)
            with suppress(ValueError):
                yield {**vars(record), "summary": summary_of(record), "tags": tags}

    def _analyze(self, record: Record) -> Document:
        return self.summarizer.analyze(
            record.body, title=record.title, format=record.format, category=record.category
        )
