"""A folder of posts. Results go into front matter, and their marks into one file at its root."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..readers.editing import set_fields
from ..readers.files import UnreadKind
from ..readers.folders import Folder, PostFile
from ..readers.labels import stored_values
from ..readers.marks import MARKS_FILE, Entry, Marks
from .base import BadFields, Change, Fields, Platform, PlatformError, Post, Problem

HEADING = "# Hashes of the text that `summarizer fill` wrote. Commit this file with the posts.\n"


class FolderPlatform(Platform):
    def __init__(self, path: Path, fields: Fields) -> None:
        self.fields = fields
        self.names = fields.names("description", r"[A-Za-z_][A-Za-z0-9_-]*")
        if fields.title or fields.body:
            raise BadFields("only in an index are the title and the body fields to name")
        try:
            self.folder = Folder(path)
            self.marks = self.folder.marks()
        except (ValueError, OSError) as error:
            raise PlatformError(str(error)) from None
        self.marks_file = self.folder.root / MARKS_FILE
        self._added: set[Entry] = set()
        self._posts = [self._read(file) for file in self.folder.posts]

    def posts(self) -> list[Post | Problem]:
        return self._posts

    def write(self, changes: Sequence[Change]) -> Iterator[Change | Post | Problem]:
        from concurrent.futures import ThreadPoolExecutor

        def attempt(change: Change) -> Change | Post | Problem:
            try:
                return self._write(change) if change.values else change
            except (ValueError, OSError) as error:
                return _problem(change.post.place, error)

        self._remember({change.entry for change in changes} - self.marks.entries)
        with ThreadPoolExecutor(8) as pool:  # so that the waits for the disk overlap
            yield from pool.map(attempt, changes)

    def close(self) -> None:
        """Sorting scatters new lines through the file, so two branches seldom touch the same."""
        if self._added:
            entries = sorted(Marks.read(self.marks_file).entries | self._added)
            _replace(self.marks_file, (HEADING + _lines(entries)).encode())

    def _read(self, file: PostFile) -> Post | Problem:
        place = str(file.path)
        try:
            data = file.path.read_bytes()
            record = file.parse(data)
            values = stored_values(record.fields, self.names)
        except (ValueError, OSError) as error:
            return _problem(place, error)
        if record.format != "markdown" and record.fields.keys() <= file.defaults.keys():
            values = {}  # Front matter would show as text, or turn a static file into a page.
        record = replace(record, fields=self.fields.as_usual(record.fields, values))
        return Post(file.name, place, record, values, self.marks, (file, hash(data)))

    def _write(self, change: Change) -> Change | Post | Problem:
        file, version = change.post.version
        data = file.path.read_bytes()
        if hash(data) != version:
            return self._read(file)
        if not os.access(file.path, os.W_OK):
            raise ValueError("it is read-only")
        values = {self.names[part]: value for part, value in change.values.items()}
        edited = set_fields(data.decode(), values).encode()
        return change if _replace(file.path, edited, data) else self._read(file)

    def _remember(self, entries: set[Entry]) -> None:
        """A mark without its text does no harm, but text without its mark is the author's."""
        if not entries:
            return
        try:
            with self.marks_file.open("ab") as file:
                file.write(f"\n{_lines(sorted(entries))}".encode())
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise PlatformError(f"cannot write {self.marks_file}: {error.strerror}") from None
        self._added |= entries


def _lines(entries: list[Entry]) -> str:
    return "".join(f"{entry}\n" for entry in entries)


def _problem(place: str, error: Exception) -> Problem:
    cause = getattr(error, "strerror", None) or str(error)
    return Problem(place, cause, failed=not isinstance(error, UnreadKind))


def _replace(path: Path, data: bytes, expected: bytes | None = None) -> bool:
    """Whatever happens, the file is whole. False if it no longer holds what was `expected`."""
    path = path.resolve() if path.is_symlink() else path
    temporary = path.with_name(f".summarizer-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            shutil.copymode(path, temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(PermissionError, AttributeError):  # only root can, and Windows cannot
            status = path.stat()
            os.chown(temporary, status.st_uid, status.st_gid)
        if expected is not None and path.read_bytes() != expected:
            return False
        temporary.replace(path)
        return True
    finally:
        temporary.unlink(missing_ok=True)
