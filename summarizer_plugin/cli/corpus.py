"""A corpus, read with a progress bar."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from ..readers import Reader, Record
from ..readers.publication import is_public

Item = TypeVar("Item")


def reading(
    reader: Reader,
    path: Path,
    convert: Callable[[Record], Item],
    *,
    public: bool = False,
) -> Iterator[Item]:
    """With `public`, a folder's drafts are passed over."""
    from tqdm import tqdm

    def wanted(record: Record) -> list[Item]:
        return [] if public and record.path and not is_public(record) else [convert(record)]

    found = reader.read(path, wanted)
    for items in tqdm(found, "Reading", unit=" posts", disable=None, leave=False):
        yield from items
