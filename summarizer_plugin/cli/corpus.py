"""A corpus, read with a progress bar."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from ..readers import Reader, Record

Item = TypeVar("Item")


def reading(reader: Reader, path: Path, convert: Callable[[Record], Item]) -> Iterable[Item]:
    from tqdm import tqdm

    return tqdm(reader.read(path, convert), "Reading", unit=" posts", disable=None, leave=False)
