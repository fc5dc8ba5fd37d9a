"""`summarizer search`"""

import html
import re
import sys
from pathlib import Path
from typing import Any

import click

from ..index import SearchUnavailable
from ..platforms.catalog import describe_hit
from ..platforms.searching import FolderSearch
from ..search import QueryError
from .options import FOLDER, echo_json, indexing, plain, word_options


@click.command()
@click.argument("folder", type=FOLDER)
@click.argument("query", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1), default=10, show_default=True, help="Most hits.")
@click.option("--tag", help="Only posts with this tag.")
@click.option("--category", help="Only posts in this category.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a hit.")
@word_options
def search(
    folder: Path,
    query: tuple[str, ...],
    limit: int,
    tag: str | None,
    category: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Search the public posts in FOLDER. Like grep, it exits 1 if nothing matches."""
    try:
        site = FolderSearch(folder, progress=indexing, **options)
        results = site.search(" ".join(query), tag=tag, category=category)
        hits = results[:limit]
    except QueryError as error:
        raise click.UsageError(str(error)) from None
    except (ValueError, OSError, SearchUnavailable) as error:
        raise click.ClickException(str(error)) from None
    if hits and results.corrected:
        click.echo(f"Showing results for: {results.corrected}", err=True)
    for hit in hits:
        file = str(site.file_of(hit.post.key))
        if as_json:
            echo_json({"file": file, **describe_hit(hit)})
        else:
            lines = [_marked(hit.title), click.style(plain(file), dim=True), _marked(hit.snippet)]
            click.echo("\n".join(filter(None, lines)) + "\n")
    if not hits:
        click.echo("Nothing matches.", err=True)
        sys.exit(1)


def _marked(snippet: str) -> str:
    """Matches are in colour on a terminal, and between ** in a pipe."""
    parts = [plain(html.unescape(part)) for part in re.split("</?mark>", snippet)]
    for at in range(1, len(parts), 2):
        is_terminal = sys.stdout.isatty()
        parts[at] = (
            click.style(parts[at], fg="red", bold=True) if is_terminal else f"**{parts[at]}**"
        )
    return "".join(parts)
