"""The `summarizer` command: one module a subcommand."""

import io
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module

import click

COMMANDS = ["summarize", "fill", "search", "serve", "batch", "digest", "evaluate", "graph"]


class _Commands(Mapping[str, click.Command]):
    """Imports only the command that is run."""

    def __getitem__(self, name: str) -> click.Command:
        if name not in COMMANDS:
            raise KeyError(name)
        return getattr(import_module(f"{__name__}.{name}"), name)

    def __iter__(self) -> Iterator[str]:
        return iter(COMMANDS)

    def __len__(self) -> int:
        return len(COMMANDS)


@click.group(commands=_Commands(), context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="summarizer-plugin")
def main() -> None:
    """Summaries, keywords and search for Chinese and English posts."""
    # Like the files that it reads, whatever the console's code page.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
