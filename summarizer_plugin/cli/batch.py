"""`summarizer batch`"""

import sys
from pathlib import Path
from typing import Any

import click

from ..methods.learning import Learner
from ..readers import read_corpus
from ..statistics import Frequencies
from .options import FILE, echo_json, engine_options, make_summarizer


@click.command()
@click.argument("corpus", type=FILE)
@engine_options
def batch(corpus: Path, **options: Any) -> None:
    """Summarise every record of a JSONL CORPUS, with statistics from the corpus itself."""
    summarizer = make_summarizer(**options)

    def documents(on_error: Any) -> Any:
        for r in read_corpus(corpus, on_error):
            yield r, summarizer.analyze(r.body, title=r.title, format=r.format, category=r.category)

    errors: list[str] = []
    statistics = Frequencies.count(d.vocabulary for _, d in documents(errors.append))
    if isinstance(summarizer.method, Learner):
        summarizer.method.learn(d for _, d in documents(lambda message: None))
    for record, document in documents(lambda message: click.echo(message, err=True)):
        result = summarizer.summarize_document(document, statistics=statistics)
        echo_json({"id": record.id, "summary": result.summary, "keywords": result.keywords})
    if errors:
        sys.exit(1)
