"""The one loop over a folder or a corpus. A bad post is named, and the rest go on."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from .corpora import corpus_lines, parse_record
from .folders import Folder, PostFile
from .labels import without_generated
from .marks import Marks
from .records import Record

Item = TypeVar("Item")


class Unread(NamedTuple):
    """A post that has been found, and can be sent to another process to be read."""

    place: str
    read: Callable[[], Record]


def find_posts(path: Path, name: str | None = None, *, labels: bool = False) -> Iterator[Unread]:
    """`name` stands for a corpus in messages, when `path` is only a copy of it.

    Ask for `labels` before reading what authors wrote, which must be told from what `fill` did.
    """
    if path.is_dir():
        folder = Folder(path)
        marks = folder.marks() if labels else Marks()
        for post in folder.posts:
            yield Unread(str(post.path), partial(_read_post, post, marks))
    else:
        for number, line in corpus_lines(path):
            yield Unread(f"{name or path}, line {number}", partial(parse_record, line))


def _read_post(post: PostFile, marks: Marks) -> Record:
    return without_generated(post.read(), post.name, marks)


def print_error(message: str) -> None:
    print(message, file=sys.stderr)


class Reader:
    """Tells `on_error` of each bad post, with its place, and counts them."""

    def __init__(self, on_error: Callable[[str], object] = print_error) -> None:
        self.on_error = on_error
        self.place = ""  # of the post that was read last
        self.failures = 0

    def read(self, path: Path, convert: Callable[[Record], Item]) -> Iterator[Item]:
        for post in self._find(path):
            self.place = post.place
            try:
                item = convert(post.read())
            except (ValueError, OSError) as error:
                self.report(error)
            else:
                yield item

    def _find(self, path: Path) -> Iterator[Unread]:
        try:
            yield from find_posts(path, labels=True)
        except ValueError as error:  # the fault of a whole folder
            self.failures += 1
            self.on_error(str(error))

    def report(self, error: Exception) -> None:
        """Report a fault in the post that was read last."""
        self.failures += 1
        self.on_error(f"{self.place}: {error}")


def read_corpus(
    path: str | Path, on_error: Callable[[str], object] = print_error
) -> Iterator[Record]:
    """Stream a JSONL corpus or a folder. A bad post goes to `on_error` with its place."""
    return Reader(on_error).read(Path(path), lambda record: record)
