"""`summarizer graph`"""

from pathlib import Path
from typing import BinaryIO

import click

from ..readers import read_file
from ..summarizer import Summarizer
from .options import FILE


@click.command()
@click.argument("file", type=FILE)
@click.option("-o", "--output", type=click.File("wb"), default="-", help="The SVG file to write.")
def graph(file: Path, output: BinaryIO) -> None:
    """Draw the density method's decision graph for FILE, as SVG."""
    from ..evaluation.decision_graph import decision_graph

    try:
        post = read_file(file)
        picture = decision_graph(
            Summarizer().analyze(post.body, title=post.title, format=post.format)
        )
    except ValueError as error:
        raise click.ClickException(f"{file}: {error}") from None
    output.write(f"{picture}\n".encode())
