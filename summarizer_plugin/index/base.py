"""What every index back end provides."""

import hashlib
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

from ..statistics import Frequencies
from .query import Query
from .tokens import exact_title_term, spaced_tokens

# Raise it when the tables, the mapping or the tokens change.
FORMAT = 1
PATIENT_SECONDS = 30.0
IMPATIENT_SECONDS = 0.8
REST_SECONDS = 5.0
CREDENTIALS = re.compile(r"(?<!\S)(\S*?://|)[^\s:]*:\S*@")

# A post's key and score. A bare tuple, since one search can make 100,000 of them.
Match = tuple[str, float]


class SearchUnavailable(Exception):
    """The index cannot be reached or used. The message holds no credentials."""


class IndexOutdated(SearchUnavailable):
    """The index is in another format, and must be rebuilt before any use."""


def redact(message: object) -> str:
    """Return the message without the user names and passwords of any URL in it."""
    return CREDENTIALS.sub(r"\1***@", str(message)[:2000])


def short_id(name: str) -> str:
    """Return a name that fits any key column and is still unique."""
    if len(name) <= 150:
        return name
    return f"{name[:80]}#{hashlib.sha256(name.encode()).hexdigest()}"


@dataclass(frozen=True)
class IndexedPost:
    """One revision of a post.

    A record that is not `live` is a marker with no text. It stands for a draft or a deleted post,
    so that a late write of an older revision cannot bring the post back.
    """

    key: str
    revision: int
    live: bool = False
    title: str = ""
    text: str = ""
    summary: str = ""
    keywords: Sequence[str] = ()
    vocabulary: Collection[str] = ()

    def tokens(self) -> dict[str, str]:
        """Return each searchable field as tokens with spaces between them."""
        return {
            "title": spaced_tokens(self.title),
            "keywords": spaced_tokens("\n".join(self.keywords)),
            "summary": spaced_tokens(self.summary),
            "body": spaced_tokens(self.text),
            "terms": " ".join([*self.vocabulary, exact_title_term(self.title)]),
        }


class Index(ABC):
    """Posts, grouped by `source` (one model in one database), and their document frequencies.

    The index creates itself on first use. Every method may raise `SearchUnavailable`. `analysis`
    names the settings that the vocabulary is made with. An index that is not `patient` gives up
    quickly, for callers that keep a person waiting.
    """

    def __init__(self, *, analysis: str = "", patient: bool = True) -> None:
        self.signature = {"format": FORMAT, "analysis": analysis}
        self.timeout = PATIENT_SECONDS if patient else IMPATIENT_SECONDS
        # For reads and for writes apart: an index that is too busy to write can still answer.
        self._resting_until = {False: 0.0, True: 0.0}

    @abstractmethod
    def write(self, source: str, records: Sequence[IndexedPost]) -> dict[str, str]:
        """Store records, searchable on return. Return the reason for each key that was refused.

        A record older than the stored revision is refused.
        """

    @abstractmethod
    def search(self, source: str, query: Query, limit: int | None = None) -> list[Match]:
        """Return the matches, best first: all of them, unless there is a limit."""

    @abstractmethod
    def texts(self, source: str, keys: Sequence[str]) -> dict[str, IndexedPost]:
        """Return live records, with their title, text and summary."""

    @abstractmethod
    def frequencies(self, terms: Collection[str]) -> Frequencies:
        """Return how many live posts there are, and exactly how many have each term."""

    @abstractmethod
    def revisions(self, source: str, keys: Sequence[str]) -> dict[str, int]:
        """Return the stored revision of each known key, markers included."""

    @abstractmethod
    def keys(self, source: str, after: str | None, limit: int) -> list[str]:
        """Return the next keys of live posts, in the back end's own order."""

    @abstractmethod
    def count(self, source: str) -> int:
        """Return the number of live posts."""

    @abstractmethod
    def stored_signature(self) -> Mapping[str, object]:
        """Return the format and analysis settings that the index was made with."""

    @abstractmethod
    def stage(self) -> Self:
        """Return a new, empty index beside this one, and discard any staged earlier."""

    @abstractmethod
    def promote(self, staged: Self) -> None:
        """Replace this index with the staged one, atomically."""

    def batch_frequencies(
        self, known: Iterable[Collection[str]], new: Collection[Collection[str]]
    ) -> Frequencies:
        """Return frequencies for some vocabularies, as they will be once the `new` are indexed."""
        terms = set[str]().union(*known, *new)
        stored = self.frequencies(terms) if terms and self.is_current() else Frequencies()
        return stored.including(new)

    def is_current(self) -> bool:
        return self.stored_signature() == self.signature

    def require_format(self, stored: Mapping[str, object]) -> None:
        if stored.get("format") != FORMAT:
            raise IndexOutdated(
                f"The index has format {stored.get('format')} and this version reads {FORMAT}. "
                "It must be rebuilt."
            )

    @contextmanager
    def translating(self, *errors: type[Exception], write: bool = False) -> Iterator[None]:
        """Turn a back end's errors into ours, and stop waiting for one that just hung."""
        started = time.monotonic()
        if started < self._resting_until[write]:
            raise SearchUnavailable("The index did not answer a moment ago.")
        try:
            yield
        except errors as error:
            waited = time.monotonic() - started
            if waited > self.timeout / 8:
                self._resting_until[write] = time.monotonic() + max(REST_SECONDS, 2 * waited)
            # The cause is dropped because its text may hold the URL.
            raise SearchUnavailable(redact(f"{type(error).__name__}: {error}")) from None
