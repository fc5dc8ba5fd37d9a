"""The posts in a folder."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from .files import SUFFIXES, read_file
from .records import Record


def post_files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        # Site generators keep what is not a post under such names: .git, _drafts, _index.md.
        parts = set(path.relative_to(folder).parts) - {"_posts"}
        hidden = any(part.startswith((".", "_")) for part in parts)
        if not hidden and path.suffix.lower() in SUFFIXES and path.is_file():
            yield path


def read_post(path: Path) -> Record:
    """As `read_file`, but an `index.md` is named for its folder."""
    record = read_file(path)
    return replace(record, id=path.resolve().parent.name) if record.id == "index" else record
