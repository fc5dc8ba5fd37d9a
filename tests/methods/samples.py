"""Texts and shortcuts that the tests of the methods share."""

import json
from pathlib import Path

from click.testing import CliRunner

from summarizer_plugin import Context, Frequencies, Summarizer
from summarizer_plugin.cli import main

FIXTURES = Path(__file__).parents[2] / "fixtures"

ENGLISH = """\
The town's beekeepers harvested a record amount of honey this summer. Warm weather kept the \
clover in flower for six weeks. Each hive gave about thirty kilos of honey.

Last year the beekeepers lost a third of their hives to mites. They now treat every hive twice. \
A new shed holds the honey extractor. Children from the school painted its door.

The honey goes on sale at the market on Saturday. The beekeepers will spend the money on ten \
new hives."""
CHINESE = """\
镇上的养蜂人今年夏天收获了创纪录的蜂蜜。温暖的天气让苜蓿开了六个星期的花。每个蜂箱大约产出三十公斤蜂蜜。

去年螨虫毁掉了养蜂人三分之一的蜂箱。现在每个蜂箱都要防治两次。新建的工棚里放着摇蜜机。学校的孩子们给工棚刷了油漆。

蜂蜜将于周六在集市上出售。养蜂人打算用这笔收入添置十个蜂箱。"""


def analyze(text, **options):
    return Summarizer().analyze(text, format="text", **options)


def context_of(text, statistics=None, **options):
    return Context(analyze(text, **options), statistics or Frequencies(), Summarizer().terms)


def rank(method, text, statistics=None, **options):
    context = context_of(text, statistics, **options)
    return method.rank(context.document, context)


def plain_textrank(edges, teleport=None, damping=0.85):
    """The textbook's loop, run until it has long settled."""
    points = range(len(edges))
    totals = [sum(edges[i][j] for j in points if j != i) for i in points]
    scores = [1.0 for _ in points]
    for _ in range(500):
        scores = [
            (1 - damping) * (teleport[i] if teleport else 1)
            + damping
            * sum(edges[j][i] / totals[j] * scores[j] for j in points if j != i and totals[j])
            for i in points
        ]
    return scores


def write_corpus(folder, records):
    path = folder / "corpus.jsonl"
    lines = (each if isinstance(each, str) else json.dumps(each) for each in records)
    path.write_text("\n".join(lines), "utf-8")
    return path


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
