"""The work on one claimed post: from its text to its results and its index record."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from summarizer_plugin import Document, Statistics, TextTooLong
from summarizer_plugin.index.base import redact

from ..content.posts import DATABASE_OUTAGES, Post
from ..models import Entry


@dataclass
class Job:
    entry: Entry
    post: Post | None  # None once deleted.
    document: Document | None = None
    # The summary and keywords as readers will see them, and the host's fields to change for that.
    shown: dict[str, Any] = field(default_factory=dict)
    changes: dict[str, Any] = field(default_factory=dict)
    error: Exception | None = None
    index_error: str = ""

    @property
    def live(self) -> bool:
        return bool(self.post and self.post.published and self.document)

    @contextmanager
    def recording_errors(self) -> Iterator[None]:
        try:
            yield
        except DATABASE_OUTAGES:
            raise
        except Exception as error:
            self.error = error

    def error_text(self) -> str:
        if self.error is None:
            return self.index_error
        return redact(f"{type(self.error).__name__}: {self.error}").replace("\0", "")

    def analyze(self) -> None:
        if not self.post:
            return
        with self.recording_errors():
            self.document = self.post.analyze()
        if isinstance(self.error, TextTooLong):
            # It can still be found by its title, and an earlier summary no longer describes it.
            summarizer = self.post.registration.summarizer
            self.document = summarizer.analyze("", title=self.post.title[:1000])

    def summarize(self, statistics: Statistics) -> None:
        if not (self.post and self.document):
            return
        registration, stored = self.post.registration, self.post.stored()
        self.keep_results()
        with self.recording_errors():
            result = self.post.summarize(self.document, statistics)
            self.shown = {"summary": result.summary, "keywords": list(result.keywords)}
            for part, output in registration.outputs.items():
                value = stored[part]
                if not output.is_authors(value, self.entry.generated):
                    value = output.dump(self.shown[part])
                    if output.essence(value) != output.essence(stored[part]):
                        self.changes[part] = value
                self.shown[part] = output.load(value)

    def keep_results(self) -> None:
        """Show what the post had before."""
        self.shown = {"summary": self.entry.summary, "keywords": self.entry.keywords or []}
        if self.post:
            outputs = self.post.registration.outputs
            self.shown |= {part: outputs[part].load(v) for part, v in self.post.stored().items()}
