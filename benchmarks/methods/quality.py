"""One table: every method and baseline, by `evaluate`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from summarizer_plugin.evaluation import Example, Row, evaluate
from summarizer_plugin.ranking.embeddings import embed

from ..engine.corpora import print_table

CORPORA = {
    "topics-zh": {"max_chars": 120},
    "blog-zh": {"max_chars": 120, "sample": 100},
    "news-en": {"max_chars": 300},
    "multi-en": {"max_chars": 665},
}
COLUMNS = {
    "topics-zh title": ("topics-zh", "title_pairs"),
    "blog-zh R-2": ("blog-zh", "rouge_2"),
    "news-en R-2": ("news-en", "rouge_2"),
    "multi-en R-2": ("multi-en", "rouge_2"),
    "multi-en sentence F1": ("multi-en", "sentence_f1"),
}
# These reuse the vectors that plain `bert` made, so their time means nothing.
BERT_VARIANTS = ["bert,lead=0", "bert,lead=0,edges=euclidean"]


def report(examples: dict[str, list[Example]], bert: bool) -> None:
    rows: dict[str, dict[str, Row]] = {}
    for corpus, options in CORPORA.items():
        with TemporaryDirectory() as folder, _last_vectors_kept():
            found = evaluate(examples[corpus], _methods(Path(folder), bert), **options)
        rows[corpus] = {row.method: row for row in found}
    timed = rows["blog-zh"]
    print_table(
        "Methods",
        ["Method", *COLUMNS, "Time ÷ bm25"],
        [
            [
                name,
                *(rows[corpus][name].scores[measure] for corpus, measure in COLUMNS.values()),
                "" if name in BERT_VARIANTS else row.ms / timed["bm25"].ms,
            ]
            for name, row in timed.items()
        ],
    )


def _methods(folder: Path, bert: bool) -> dict[str, str]:
    trained = f"cooccurrence,vectors={folder / 'vectors.bin'},train=true"
    before = ["bm25", "classic", "cooccurrence", "cooccurrence,lead=0"]
    after = ["density", "digest", "digest,agreement=false"]
    after += ["bert", *BERT_VARIANTS, "bert,edges=overlap"] if bert else []
    return {n: n for n in before} | {"cooccurrence, word2vec": trained} | {n: n for n in after}


@contextmanager
def _last_vectors_kept() -> Iterator[None]:
    last = {}

    def remembering(sentences, *options):
        key = (*sentences, *options)
        if key not in last:
            last.clear()
            last[key] = embed(sentences, *options)
        return last[key]

    with patch("summarizer_plugin.methods.bert.embed", remembering):
        yield
