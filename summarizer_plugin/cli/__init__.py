"""The `summarizer` command: one module a subcommand."""

import io
import sys

import click

from .batch import batch
from .digest import digest
from .evaluate import evaluate
from .fill import fill
from .graph import graph
from .summarize import summarize


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="summarizer-plugin")
def main() -> None:
    """Summaries and keywords for Chinese and English posts."""
    # Like the files that it reads, whatever the console's code page.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


main.add_command(summarize)
main.add_command(fill)
main.add_command(batch)
main.add_command(digest)
main.add_command(evaluate)
main.add_command(graph)
