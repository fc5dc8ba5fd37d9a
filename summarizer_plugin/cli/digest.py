"""`summarizer digest`"""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from ..readers import Reader
from .corpus import reading
from .options import FILE_OR_FOLDER, echo_json, make_summarizer, text_options


@click.command()
@click.argument("corpus", type=FILE_OR_FOLDER)
@text_options
def digest(corpus: Path, **options: Any) -> None:
    """Group a JSONL CORPUS or a folder into topics and summarise each, hottest first.

    Records that name their "cluster" keep it. A topic's default length is twice a post's.
    """
    from .. import topics

    summarizer, reader = make_summarizer(**options), Reader()
    articles = reading(reader, corpus, topics.Article.of, public=True)
    try:
        found = topics.digest(
            articles, **asdict(summarizer.limits), summarizer=summarizer, on_error=reader.report
        )
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    for topic in found:
        echo_json(asdict(topic))
    sys.exit(1 if reader.failures else 0)
