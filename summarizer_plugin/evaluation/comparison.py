"""Run several methods over the same posts."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean
from typing import Any

from ..errors import TextTooLong, check_count
from ..methods import Context, Method
from ..methods.digest import Digest
from ..ranking.base import Learner
from ..statistics import Frequencies
from ..summarizer import Summarizer
from ..text import Document
from ..topics import digest
from .baselines import BASELINES, Baseline
from .examples import Example
from .marking import MEASURES, Marker

#: `bert` downloads a model, so it runs only when it is asked for.
DEFAULT_METHODS = ("bm25", "classic", "cooccurrence", "density", "digest")

Case = list[Example]  # one post, or the articles of one cluster


@dataclass(frozen=True)
class Row:
    method: str
    texts: int
    refused: int  # too long for the method; these score zero
    scores: dict[str, float]  # means × 100, by the names in `MEASURES`
    ms: float  # of CPU time a text, analysis included


def evaluate(
    examples: Iterable[Example],
    methods: Iterable[str] | Mapping[str, str | Method] = DEFAULT_METHODS,
    *,
    sample: int | None = None,
    progress: Callable[[list[Case]], Iterable[Case]] = iter,
    **options: Any,
) -> list[Row]:
    """Score the methods and then the baselines. `options` go to `Summarizer`.

    Statistics come from all the examples, and so does what a method given by name learns. An
    instance is used as it is. `sample` scores only that many texts, evenly spread.
    """
    named = methods if isinstance(methods, Mapping) else {name: name for name in methods}
    summarizers = {
        name: Summarizer(method=method, **options)
        for name, method in {**named, **BASELINES}.items()
    }
    reader, examples = summarizers["lead-3"], list(examples)
    cases = _cases(examples, sample)
    statistics = Frequencies.count(each.vocabulary for each in _documents(reader, examples))
    for name, given in named.items():
        if isinstance(given, str) and isinstance(method := summarizers[name].method, Learner):
            method.learn(_documents(reader, examples))

    marks: dict[str, list[dict[str, float]]] = defaultdict(list)
    ms, refused = dict.fromkeys(summarizers, 0.0), dict.fromkeys(summarizers, 0)
    for case in progress(cases):
        whole = _joined(case)
        try:
            analysis, document = _timed(partial(_analyze, reader, whole))
        except TextTooLong:
            analysis, document = 0.0, reader.analyze("")
            refused = {name: count + 1 for name, count in refused.items()}
        blind = _analyze(reader, whole, titled=False) if document.title else None
        marker = Marker(whole, document, reader.terms)
        for name, summarizer in summarizers.items():
            run = partial(_run, summarizer, case, statistics)
            try:
                if not marks[name]:
                    run(document)  # loading a model is no part of the time
                taken, (summary, keywords) = _timed(partial(run, document))
                marks[name].append(
                    marker.mark(summary, run(blind)[0] if blind else summary, keywords)
                )
                ms[name] += taken + (0 if _is_digest(summarizer, case) else analysis)
            except TextTooLong:
                marks[name].append(marker.mark("", "", []))
                refused[name] += 1
    return [
        Row(name, len(cases), refused[name], _means(found), round(ms[name] / len(cases), 2))
        for name, found in marks.items()
    ]


def _cases(examples: Sequence[Example], sample: int | None) -> list[Case]:
    groups: dict[object, Case] = defaultdict(list)
    for number, example in enumerate(examples):
        cluster = example.article.cluster
        groups[("alone", number) if cluster is None else cluster].append(example)
    cases = [case for case in groups.values() if any(e.summary or e.keywords for e in case)]
    if not cases:
        raise ValueError('no post has a "summary" or "keywords" of its own to compare with')
    if sample is None:
        return cases
    check_count("sample", sample)
    sample = min(sample, len(cases))
    return [cases[number * len(cases) // sample] for number in range(sample)]


def _joined(case: Case) -> Example:
    """A cluster as one text, for the methods that take only one."""
    first = next(example for example in case if example.summary or example.keywords)
    body = "\n\n".join(example.article.body for example in case)
    return replace(first, article=replace(first.article, body=body))


def _analyze(reader: Summarizer, example: Example, titled: bool = True) -> Document:
    article = example.article
    title = article.title if titled else ""
    return reader.analyze(
        article.body, title=title, format=article.format, category=example.category
    )


def _documents(reader: Summarizer, examples: Iterable[Example]) -> Iterator[Document]:
    for example in examples:
        try:
            yield _analyze(reader, example)
        except TextTooLong:
            continue  # counted as refused when its turn comes


def _is_digest(summarizer: Summarizer, case: Case) -> bool:
    return len(case) > 1 and isinstance(summarizer.method, Digest)


def _run(
    summarizer: Summarizer, case: Case, statistics: Frequencies, document: Document
) -> tuple[str, list[str] | None]:
    if _is_digest(summarizer, case):
        (topic,) = digest(
            (e.article if document.title else replace(e.article, title="") for e in case),
            max_chars=summarizer.budget(document),
            max_sentences=summarizer.limits.max_sentences,
            ratio=summarizer.limits.ratio,
            summarizer=summarizer,
        )
        return topic.summary, None
    if isinstance(method := summarizer.method, Baseline):
        result = summarizer.summarize_document(document, statistics=statistics, keywords=0)
        context = Context(document, statistics, summarizer.terms)
        return result.summary, method.keywords(document, context)
    result = summarizer.summarize_document(document, statistics=statistics)
    return result.summary, result.keywords


def _timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.process_time()
    result = work()
    return 1000 * (time.process_time() - start), result


def _means(marks: Sequence[Mapping[str, float]]) -> dict[str, float]:
    columns = {name: [each[name] for each in marks if name in each] for name in MEASURES}
    return {name: round(100 * fmean(values), 2) for name, values in columns.items() if values}
