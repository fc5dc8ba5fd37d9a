"""`summarizer summarize`"""

import sys
from pathlib import Path
from typing import Any

import click

from ..readers import parse_post, read_file
from ..readers.collections import Unread, find_posts
from ..result import Result
from ..text import FORMATS
from .options import echo_json, engine_options, make_summarizer


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(allow_dash=True))
@engine_options
@click.option("--format", type=click.Choice(FORMATS), help="Markup.  [default: by the suffix]")
@click.option("--title", help="The post's title.  [default: from the file]")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a file.")
@click.option("--explain", is_flag=True, help="Show why each sentence scored as it did.")
def summarize(
    files: tuple[str, ...],
    format: str | None,
    title: str | None,
    as_json: bool,
    explain: bool,
    **options: Any,
) -> None:
    """Summarise FILES: .md with front matter, .html, .txt, a folder, or - for standard input."""
    summarizer = make_summarizer(**options)
    failed = False
    posts = [post for name in files for post in _posts(name, format)]
    for name, read in posts:
        try:
            post = read()
            result = summarizer.summarize(
                post.body, title or post.title, format=format or post.format, category=post.category
            )
        except (OSError, ValueError) as error:
            click.echo(f"{name}: {getattr(error, 'strerror', None) or error}", err=True)
            failed = True
            continue
        if as_json:
            echo_json({"file": name, **_as_dict(result, explain)})
        else:
            heading = f"==> {name} <==\n" if len(posts) > 1 else ""
            click.echo(heading + _as_text(result, explain))
    if failed:
        sys.exit(1)


def _posts(name: str, format: str | None) -> list[Unread]:
    if name == "-":
        return [Unread(name, lambda: parse_post(sys.stdin.buffer.read(), name, format or "auto"))]
    if not Path(name).is_dir():
        return [Unread(name, lambda: read_file(name, format))]
    try:
        return list(find_posts(Path(name)))
    except (OSError, ValueError) as error:
        raise click.ClickException(str(error)) from None


def _as_dict(result: Result, explain: bool) -> dict[str, object]:
    fields: dict[str, object] = {"summary": result.summary, "keywords": result.keywords}
    if explain:
        fields["sentences"] = [
            {
                **sentence._asdict(),
                "reasons": result.explain(index),
                "objection": result.objection(index),
                "doubt": result.doubt(index),
            }
            for index, sentence in enumerate(result.sentences)
        ]
    return fields


def _as_text(result: Result, explain: bool) -> str:
    lines = [result.summary]
    if result.keywords:
        lines.append(f"Keywords: {', '.join(result.keywords)}")
    for index, sentence in enumerate(result.sentences if explain else []):
        lines.append(f"\n{'*' if sentence.chosen else ' '} {sentence.score:6.3f}  {sentence.text}")
        if objection := result.objection(index):
            lines.append(" " * 10 + f"unfit: {objection}")
        if doubt := result.doubt(index):
            lines.append(" " * 10 + f"doubtful: {doubt}")
        if reasons := result.explain(index):
            lines.append(" " * 10 + ", ".join(f"{n} {v:+.2f}" for n, v in reasons.items()))
    return "\n".join(lines)
