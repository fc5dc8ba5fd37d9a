"""What every index back end provides."""

import hashlib
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from typing import Self

from ..hashing import short_hash
from ..statistics import Frequencies
from ..text import CJK, WORD
from ..text.versions import text_signature
from .posts import IndexedPost
from .query import Match, Query

# Raise it when the tables, the mapping or the terms change.
FORMAT = 2
PATIENT_SECONDS = 30.0
IMPATIENT_SECONDS = 0.8
REST_SECONDS = 5.0
CREDENTIALS = re.compile(r"(?<!\S)(\S*?://|)[^\s:]*:\S*@")

Signature = Mapping[str, object]


class SearchUnavailable(Exception):
    """The index cannot be reached or used. The message holds no credentials."""


class IndexOutdated(SearchUnavailable):
    """The index must be rebuilt before any use."""


class IndexDamaged(IndexOutdated):
    """The index cannot be read whole. A rebuild replaces it."""


class ForeignIndex(SearchUnavailable):
    """The index is another site's, or another program's."""


def redact(message: object) -> str:
    """Return the message without the user names and passwords of any URL in it."""
    return CREDENTIALS.sub(r"\1***@", str(message)[:2000])


def short_id(name: str) -> str:
    """Return a name that fits any key column and is still unique."""
    if len(name) <= 150:
        return name
    return f"{name[:80]}#{hashlib.sha256(name.encode()).hexdigest()}"


@cache
def token_signature() -> str:
    return short_hash(text_signature(), version("pypinyin"), WORD.pattern, CJK)


class Index(ABC):
    """Posts, grouped by `source` (one model in one database), and their document frequencies.

    The index creates itself on first use. Every method may raise `SearchUnavailable`. `analysis`
    names the settings that the vocabulary is made with, and `owner` the site. An index that is
    not `patient` gives up quickly, for callers that keep a person waiting.
    """

    def __init__(self, *, analysis: str = "", owner: str = "", patient: bool = True) -> None:
        self.signature = {
            "format": FORMAT,
            "owner": owner,
            "analysis": analysis,
            "tokens": token_signature(),
        }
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
        """Return the matches in order, and equal ones always in the same order."""

    @abstractmethod
    def texts(self, source: str, keys: Sequence[str]) -> dict[str, IndexedPost]:
        """Return live records, without their vocabulary."""

    @abstractmethod
    def frequencies(self, terms: Collection[str]) -> Frequencies:
        """Return how many live posts there are, and exactly how many have each lexicon entry."""

    @abstractmethod
    def having(self, terms: Collection[str]) -> set[str]:
        """Return those of a few terms that some post has."""

    @abstractmethod
    def completions(self, prefixes: Collection[str], limit: int) -> dict[str, int]:
        """Return the commonest lexicon entries that start in one of these ways, with counts."""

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
    def stored_signature(self) -> Signature:
        """Return the format, owner and analysis settings that the index was made with."""

    @abstractmethod
    def verify(self) -> None:
        """Check the whole index, and raise `SearchUnavailable` if any of it is unusable."""

    @abstractmethod
    def stage(self, take_over: bool = False) -> Self:
        """Return a new, empty index beside this one, and discard any staged earlier.

        Another owner's index is refused, unless it is to be taken over.
        """

    @abstractmethod
    def staged(self) -> Self | None:
        """Return the index that `stage` made last, if it has the current signature."""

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
        stored = self.stored_signature()
        self.require_owner(stored)
        return stored == self.signature

    def require_owner(self, stored: Signature) -> None:
        if stored.get("owner") and stored["owner"] != self.signature["owner"]:
            raise ForeignIndex(
                f"{self} belongs to another site. Give each site an index of its own. If this "
                "site's database has only moved, run `manage.py summarizer rebuild --take-over`."
            )

    def require_usable(self, stored: Signature) -> None:
        self.require_owner(stored)
        if any(stored.get(part) != self.signature[part] for part in ("format", "owner")):
            raise IndexOutdated(f"{self} is in another format or has no owner. It must be rebuilt.")

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Group the reads of one search, which a back end may then make cheaper."""
        yield

    @contextmanager
    def translating(self, *errors: type[Exception], write: bool = False) -> Iterator[None]:
        """Turn a back end's errors into ours, and stop waiting for one that just hung."""
        started = time.monotonic()
        if started < self._resting_until[write]:
            raise SearchUnavailable(f"{self} did not answer a moment ago.")
        try:
            yield
        except errors as error:
            waited = time.monotonic() - started
            if waited > self.timeout / 2:
                self._resting_until[write] = time.monotonic() + max(REST_SECONDS, 2 * waited)
            # The cause is dropped because its text may hold the URL.
            raise self.explain(error) from None

    def explain(self, error: Exception) -> SearchUnavailable:
        return SearchUnavailable(redact(f"{self} failed. {type(error).__name__}: {error}"))
