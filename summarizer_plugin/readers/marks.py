"""What `fill` has generated, as lines of hashes. Every platform stores the same lines."""

import re
from collections.abc import Container, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from ..hashing import short_hash
from ..ownership import Value, authors_parts, mark_of

MARKS_FILE = ".summarizer-marks"
PARTS = ("summary", "keywords")

_NOT_OURS, _BLANK = "-", "0"
# Before a mark: an author has written the same for another post, where it must stay theirs.
_ONLY_HERE = "="
_MARK = r"(=?[0-9a-f]{16}|[-0])"
# Whatever else a file holds, such as the markers of a merge conflict, is passed over.
_LINE = re.compile(rf"\b([0-9a-f]{{8}}) ([0-9a-f]{{12}}) {_MARK} {_MARK}(?!\w)")


class Entry(NamedTuple):
    """One filling of one post."""

    post: str  # the hash of its key
    source: str  # the hash of its text, and of the options
    summary: str
    keywords: str

    @classmethod
    def of(
        cls, key: str, source: str, values: Mapping[str, Value], typed: Container[str]
    ) -> "Entry":
        """`typed` are the marks of what the site's authors have written."""
        marks = [mark_of(values[part]) or _BLANK if part in values else _NOT_OURS for part in PARTS]
        return cls(_hashed(key), source, *(_ONLY_HERE * (mark in typed) + mark for mark in marks))

    def mark(self, part: str) -> str:
        return getattr(self, part).removeprefix(_ONLY_HERE)

    def __str__(self) -> str:
        return " ".join(self)


def parse_entries(text: str) -> list[Entry]:
    return [Entry(*fields) for fields in _LINE.findall(text)]


class Marks:
    """No entry is ever dropped, since an old version of a post can always come back."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = set(entries)
        self._on_site: set[str] = set()
        self._related: dict[str, list[Entry]] = {}  # by post, and by source
        for entry in self.entries:
            self._on_site.update((entry.summary, entry.keywords))
            self._related.setdefault(entry.post, []).append(entry)
            self._related.setdefault(entry.source, []).append(entry)

    @classmethod
    def read(cls, *files: Path) -> "Marks":
        return cls(parse_entries("\n".join(file.read_text("utf-8", "replace") for file in files)))

    def authors(self, key: str, values: Mapping[str, Value], source: str = "") -> set[str]:
        """The parts that an author wrote. A renamed post is known by its `source`."""
        own = self._related.get(_hashed(key), []) + self._related.get(source, [])
        generated = {entry.mark(part) for entry in own for part in PARTS}
        return authors_parts(values, generated=generated, on_site=self._on_site)

    def knows(self, key: str) -> bool:
        return _hashed(key) in self._related

    def is_current(self, source: str, part: str, value: Value) -> bool:
        """Whether `value` is what was generated from this very text."""
        mark = mark_of(value) or _BLANK
        return any(entry.mark(part) == mark for entry in self._related.get(source, ()))


def _hashed(key: str) -> str:
    return short_hash(key)[:8]
