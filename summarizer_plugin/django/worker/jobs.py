"""The work on one claimed post: from its text to its results and its index record."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from summarizer_plugin import Document, Learnt, Statistics, TextTooLong
from summarizer_plugin.index.base import redact

from ..content.charsets import storable
from ..content.outages import raise_if_interruption
from ..content.owners import generated_on_site, marks_of, typed_parts
from ..content.posts import Post
from ..content.sources import Source
from ..models import Entry
from .learning import learnt_for


@dataclass
class Job:
    entry: Entry
    post: Post | None  # None once deleted.
    typed: set[str] = field(default_factory=set)  # The parts that are the author's.
    storable: Callable[[str], str] = str
    learnt: Learnt | None = None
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
        except Exception as error:
            raise_if_interruption(error)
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
            result = self.post.summarize(
                self.document, statistics, self.learnt, self.entry.max_chars
            )
            keywords = list(filter(None, map(self.storable, result.keywords)))
            self.shown = {"summary": self.storable(result.summary), "keywords": keywords}
            for part, output in registration.outputs.items():
                value = stored[part]
                if part not in self.typed:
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


def make_jobs(source: Source, entries: Iterable[Entry], posts: Mapping[str, Post]) -> list[Job]:
    """Pair entries with their posts, and find whose text each field holds."""
    stored = {key: post.stored() for key, post in posts.items()}
    marks = [mark for values in stored.values() for mark in marks_of(source, values).values()]
    on_site, fit = generated_on_site(source, marks), storable(source)
    learnt = learnt_for(source.registration) if posts else None
    return [
        Job(
            e, posts.get(e.key), typed_parts(source, stored.get(e.key, {}), e, on_site), fit, learnt
        )
        for e in entries
    ]
