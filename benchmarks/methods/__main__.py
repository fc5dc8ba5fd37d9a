from pathlib import Path

import click

from summarizer_plugin.evaluation import Example
from summarizer_plugin.readers import read_corpus

from . import digests, quality


@click.command()
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--bert", is_flag=True, help="Include bert, which takes about ten minutes.")
def main(corpora: Path, bert: bool) -> None:
    """Measure the methods on topics-zh, blog-zh, news-en and multi-en (.jsonl) in CORPORA."""
    paths = {name: corpora / f"{name}.jsonl" for name in quality.CORPORA}
    if missing := [path.name for path in paths.values() if not path.is_file()]:
        raise click.UsageError(f"{corpora} lacks {', '.join(missing)}")
    examples = {name: list(map(Example.of, read_corpus(path))) for name, path in paths.items()}
    quality.report(examples, bert)
    digests.report(examples["multi-en"])


main()
