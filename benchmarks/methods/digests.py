"""`digest` beside LexRank, its topics against the true ones, and its time and memory."""

import time
import tracemalloc
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from math import comb
from statistics import fmean

import numpy as np

from summarizer_plugin import Context, Frequencies, Summarizer
from summarizer_plugin.evaluation import Example, metrics
from summarizer_plugin.methods.digest import incidence, subtopics
from summarizer_plugin.ranking.reports import Report
from summarizer_plugin.readers import Record
from summarizer_plugin.topics import Article, digest

from ..engine import peers
from ..engine.corpora import Post, print_table
from .quality import CORPORA

MANY = 5000
BUDGET = CORPORA["multi-en"]["max_chars"]


class Cluster(Post):
    budget = BUDGET


def report(examples: Sequence[Example]) -> None:
    articles = [example.article for example in examples]
    hidden = [replace(article, cluster=None) for article in articles]
    references = {example.article.cluster: example.summary for example in examples}
    bodies = defaultdict(list)
    for article in articles:
        bodies[article.cluster].append(article.body)
    large = [name for name in bodies if len(bodies[name]) >= 4]

    def rouge(summaries: dict, names: Iterable, n: int) -> float:
        pairs = ((metrics.tokens(summaries[x]), metrics.tokens(references[x])) for x in names)
        return 100 * fmean(metrics.rouge_n(*pair, n) for pair in pairs)

    # LexRank gets a cluster as one text, and its time leaves out reading that into sentences.
    joined = [Cluster("multi-en", Record(x, "\n\n".join(bodies[x]), format="text")) for x in bodies]
    seconds, given = _timed(lambda: digest(articles, max_chars=BUDGET))
    runs = {
        "digest": (seconds, {topic.id: topic.summary for topic in given}),
        "sumy LexRank": (
            sum(peers.seconds("sumy", joined)),
            {each.record.id: text for each, (text, _) in peers.outputs("sumy", joined).items()},
        ),
    }
    print_table(
        "Summaries of the given clusters",
        ["System", "R-1", "R-2", "R-1, 4+ articles", "R-2, 4+ articles", "Time ÷ digest"],
        [
            [
                name,
                *(rouge(summaries, names, n) for names in (bodies, large) for n in (1, 2)),
                seconds / runs["digest"][0],
            ]
            for name, (seconds, summaries) in runs.items()
        ],
    )

    two_stages, topics = _timed(lambda: digest(hidden, max_chars=BUDGET))
    one_stage, _ = _timed(lambda: _cluster_all_sentences(hidden))
    found = {id: topic.id for topic in topics for id in topic.articles}
    precision, recall, f1 = _pairwise([(found[each.id], each.cluster) for each in articles])
    tracemalloc.start()
    digest(_copies(hidden, MANY), max_chars=BUDGET)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    text = sum(len(article.body.encode()) for article in _copies(hidden, MANY))
    print_table(
        "With the clusters hidden",
        ["Measure", "Value"],
        [
            ["Pairwise precision, recall, F1", f"{precision:.2f}, {recall:.2f}, {f1:.2f}"],
            [
                "Clustering all sentences at once ÷ the whole digest, in time",
                one_stage / two_stages,
            ],
            [f"MB allocated at the peak, for {MANY:,} articles (the corpus repeated)", peak / 1e6],
            ["MB of text in those", text / 1e6],
        ],
    )


def _timed(work: Callable[[], object]) -> tuple[float, object]:
    work()  # warm up
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def _cluster_all_sentences(articles: Iterable[Article]) -> None:
    reader = Summarizer()
    documents = (
        reader.analyze(each.body, title=each.title, format=each.format) for each in articles
    )
    terms = incidence([Report.of(Context(d, Frequencies(), reader.terms)) for d in documents])[0]
    subtopics(terms, np.arange(terms.shape[0]))


def _pairwise(labels: Sequence[tuple[Hashable, Hashable]]) -> tuple[float, float, float]:
    """Over pairs of articles, from each article's found and true topic."""
    both, found, true = (
        sum(comb(count, 2) for count in Counter(column).values())
        for column in (labels, *zip(*labels, strict=True))
    )
    return both / max(found, 1), both / max(true, 1), metrics.f1(both, found, true)


def _copies(articles: Sequence[Article], count: int) -> Iterator[Article]:
    return (replace(each, id=number) for number, each in enumerate(islice(cycle(articles), count)))
