"""`summarizer evaluate`"""

import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import click

from ..readers import Reader
from .corpus import reading
from .options import FILE_OR_FOLDER, echo_json, make_summarizer, text_options


@click.command()
@click.argument("corpus", type=FILE_OR_FOLDER)
@click.option(
    "--method", "methods", multiple=True, help="One to score; repeat it.  [default: all but bert]"
)
@click.option("--sample", type=click.IntRange(1), help="Score this many texts, evenly spread.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
@text_options
def evaluate(
    corpus: Path, methods: tuple[str, ...], sample: int | None, as_json: bool, **options: Any
) -> None:
    """Score methods and baselines against the "summary" and "keywords" in a CORPUS or a folder."""
    from tqdm import tqdm

    from .. import evaluation

    for method in methods or ["bm25"]:  # report a bad option before any work
        make_summarizer(method=method, **options)
    reader = Reader()
    examples = reading(reader, corpus, evaluation.Example.of)
    try:
        rows = evaluation.evaluate(
            examples,
            methods or evaluation.DEFAULT_METHODS,
            sample=sample,
            progress=partial(tqdm, desc="Scoring", unit=" texts", disable=None, leave=False),
            **options,
        )
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        echo_json([asdict(row) for row in rows])
    else:
        click.echo(evaluation.format_table(rows))
    sys.exit(1 if reader.failures else 0)
