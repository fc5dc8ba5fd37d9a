"""`summarizer batch`"""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from ..readers.collections import Reader, find_posts
from .corpus import reading
from .options import FILE_OR_FOLDER, echo_json, engine_options, make_summarizer


@click.command()
@click.argument("corpus", type=click.Path(exists=True, allow_dash=True))
@engine_options
@click.option("--jobs", type=click.IntRange(1), default=1, show_default=True, help="Processes.")
@click.option(
    "--learn-from",
    type=FILE_OR_FOLDER,
    help='Posts with their authors\' "summary" or "tags": a corpus or a folder.',
)
def batch(corpus: str, jobs: int, learn_from: Path | None, **options: Any) -> None:
    """Summarise every post of a JSONL CORPUS or a folder, with statistics from those posts.

    Prints {"id", "summary", "keywords"} a line, in input order, and with --learn-from "tags" too.
    A bad line is reported with its number, the others go on, and the exit status is then 1.
    """
    from tqdm import tqdm

    from ..batching import summarize_corpus
    from ..learning.examples import Post

    make_summarizer(**options)  # report a bad option before any work
    failed, reader = False, Reader()
    examples = reading(reader, learn_from, Post.of, public=True) if learn_from else None
    with _plain_errors(), _readable_twice(corpus) as path:
        steps = 2 * sum(1 for _ in find_posts(path)) if sys.stderr.isatty() else None
        with tqdm(
            total=steps, disable=None, leave=False, bar_format="{l_bar}{bar}| {remaining}"
        ) as bar:
            for outcome in summarize_corpus(
                path, options, jobs, bar.update, name=corpus, examples=examples
            ):
                if outcome.error:
                    bar.write(f"{outcome.place}: {outcome.error}", sys.stderr)
                    failed = True
                else:
                    echo_json(outcome.fields)
    if failed or reader.failures:
        sys.exit(1)


@contextmanager
def _plain_errors() -> Iterator[None]:
    """For what is no one line's fault, such as a method that cannot learn."""
    try:
        yield
    except ValueError as error:
        raise click.ClickException(str(error)) from None


@contextmanager
def _readable_twice(name: str) -> Iterator[Path]:
    """The file itself, or a copy of what a pipe gives."""
    if name != "-" and (Path(name).is_file() or Path(name).is_dir()):
        yield Path(name)
        return
    with TemporaryDirectory() as folder:
        copy = Path(folder) / "corpus"
        with click.open_file(name, "rb") as pipe, copy.open("wb") as file:
            shutil.copyfileobj(pipe, file)
        yield copy
