"""What the subcommands share: the engine's options, and output."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:  # Importing the engine takes longer than a `fill` that has nothing to do.
    from ..summarizer import Summarizer

Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE_OR_FOLDER = click.Path(exists=True, path_type=Path)


def _words(context: click.Context, parameter: click.Parameter, path: Path | None) -> list[str]:
    try:
        return path.read_text("utf-8-sig").splitlines() if path else []
    except UnicodeDecodeError:
        raise click.BadParameter(f"{path} is not UTF-8") from None


_LIMIT_OPTIONS = [
    click.option(
        "--max-chars",
        type=click.IntRange(1),
        help="Longest summary.  [default: 120 for Chinese, 300 for English]",
    ),
    click.option("--max-sentences", type=click.IntRange(1), help="Most sentences in a summary."),
    click.option(
        "--ratio",
        type=click.FloatRange(0, 1, min_open=True),
        help="Share of the sentences to keep.",
    ),
]
_RANKING_OPTIONS = [
    click.option(
        "--keywords", type=click.IntRange(0), default=5, show_default=True, help="Most keywords."
    ),
    click.option(
        "--method",
        default="bm25",
        show_default=True,
        help="bm25, classic, cooccurrence, density, bert, digest or a dotted path,"
        " then any options: bert,pooling=cls",
    ),
]
_WORD_OPTIONS = [
    click.option("--stop-words", type=FILE, callback=_words, help="Words to ignore, one a line."),
    click.option(
        "--dictionary", type=FILE, callback=_words, help="Words to keep whole, one a line."
    ),
    click.option(
        "--segmenter",
        type=click.Choice(["rjieba", "jieba"]),
        default="rjieba",
        show_default=True,
        help="Chinese word segmenter.",
    ),
]


def engine_options(command: Command) -> Command:
    """Add options that are named as `Summarizer`'s arguments."""
    for option in reversed(_LIMIT_OPTIONS + _RANKING_OPTIONS + _WORD_OPTIONS):
        command = option(command)
    return command


def text_options(command: Command) -> Command:
    """Add the same, less the method and keywords, for a command that has its own say in those."""
    for option in reversed(_LIMIT_OPTIONS + _WORD_OPTIONS):
        command = option(command)
    return command


def word_options(command: Command) -> Command:
    for option in reversed(_WORD_OPTIONS):
        command = option(command)
    return command


def indexing(posts: list[Any]) -> Iterable[Any]:
    from tqdm import tqdm

    return tqdm(posts, "Indexing", unit=" posts", disable=None, leave=False, delay=1)


def plain(text: str) -> str:
    """One line, with nothing in it that could steer a terminal."""
    return "".join(c if c.isprintable() else " " for c in text)


def make_summarizer(**options: Any) -> "Summarizer":
    from ..summarizer import Summarizer

    try:
        return Summarizer(**options)
    except ValueError as error:
        raise click.UsageError(str(error)) from None


def echo_json(value: object) -> None:
    """Print one line of JSON, as UTF-8 whatever the terminal's encoding."""
    click.echo(json.dumps(value, ensure_ascii=False).encode("utf-8", "backslashreplace"))
