"""A corpus for the commands that need more of a record than `parse_record` checks."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Generic, TypeVar

import click

from ..readers import Record, corpus_lines, parse_record

Item = TypeVar("Item")


class Corpus(Generic[Item]):
    """Yields each record, converted. A bad line is reported with its number and skipped."""

    def __init__(self, path: Path, convert: Callable[[Record], Item]) -> None:
        self.path, self.convert, self.failed, self.number = path, convert, False, 0

    def __iter__(self) -> Iterator[Item]:
        from tqdm import tqdm

        lines = tqdm(corpus_lines(self.path), "Reading", unit=" posts", disable=None, leave=False)
        for self.number, line in lines:
            try:
                yield self.convert(parse_record(line))
            except ValueError as error:
                self.report(error)

    def report(self, error: ValueError) -> None:
        """Report a fault in the line that was read last."""
        click.echo(f"{self.path}, line {self.number}: {error}", err=True)
        self.failed = True
