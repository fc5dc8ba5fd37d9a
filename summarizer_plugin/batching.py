"""Summarise a corpus in two passes, statistics first, holding only a few posts at a time."""

import pickle
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import nullcontext, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

from .methods.learning import Learner
from .readers import corpus_lines, parse_record
from .statistics import Frequencies
from .summarizer import Summarizer
from .text.document import FINGERPRINT, Document

Chunk = list[tuple[int, bytes]]
Item = TypeVar("Item")

_CHUNK_LINES = 16
_FORGET_EVERY = 500  # chunks


class Outcome(NamedTuple):
    line: int
    fields: Mapping[str, object]  # id, summary and keywords; empty for a bad line
    error: str = ""


class _Worker:
    """What one process keeps between chunks."""

    current: "_Worker"

    def __init__(self, options: dict[str, Any]) -> None:
        self.summarizer = Summarizer(**options)
        _Worker.current = self

    def analyze(self, line: bytes) -> tuple[str | int, Document]:
        post = parse_record(line)
        return post.id, self.summarizer.analyze(
            post.body, title=post.title, format=post.format, category=post.category
        )

    def documents(self, lines: Iterable[tuple[int, bytes]]) -> Iterator[Document]:
        for _, line in lines:
            with suppress(ValueError):  # the second pass reports it
                yield self.analyze(line)[1]


def summarize_corpus(
    path: Path, options: dict[str, Any], jobs: int = 1, progress: Callable[[int], object] = id
) -> Iterator[Outcome]:
    """One outcome a line, in order. `progress` is told of the lines done in each pass."""
    worker = _Worker(options)
    pool = ProcessPoolExecutor(jobs, initializer=_Worker, initargs=(options,)) if jobs > 1 else None
    with pool or nullcontext(), TemporaryDirectory() as folder:
        posts, counts = 0, Counter[str]()
        for number, part in enumerate(_map(pool, jobs, _count, path), 1):
            posts += part.documents
            counts.update(part.counts)
            progress(part.documents)
            if number % _FORGET_EVERY == 0:  # or memory would grow with every post
                for term in [t for t in counts if counts[t] == 1 and t.startswith(FINGERPRINT)]:
                    del counts[term]
        method = worker.summarizer.method
        if isinstance(method, Learner):
            method.learn(worker.documents(corpus_lines(path)))
        # A file reaches every worker once, where an argument would travel with each chunk.
        learnt = Path(folder) / "learnt"
        repeated = {term: count for term, count in counts.items() if count > 1}
        with learnt.open("wb") as file:
            pickle.dump(
                (Frequencies(posts, repeated), isinstance(method, Learner) and method), file
            )
        for outcomes in _map(pool, jobs, partial(_summarize, learnt), path):
            progress(len(outcomes))
            yield from outcomes


def _count(chunk: Chunk) -> Frequencies:
    return Frequencies.count(each.vocabulary for each in _Worker.current.documents(chunk))


def _summarize(learnt: Path, chunk: Chunk) -> list[Outcome]:
    worker, outcomes = _Worker.current, []
    summarizer = worker.summarizer
    if summarizer.statistics is None:
        summarizer.statistics, method = pickle.loads(learnt.read_bytes())
        summarizer.method = method or summarizer.method
    for number, line in chunk:
        try:
            id, document = worker.analyze(line)
            result = summarizer.summarize_document(document)
        except ValueError as error:
            outcomes.append(Outcome(number, {}, str(error)))
        else:
            fields = {"id": id, "summary": result.summary, "keywords": result.keywords}
            outcomes.append(Outcome(number, fields))
    return outcomes


def _map(
    pool: Executor | None, jobs: int, work: Callable[[Chunk], Item], path: Path
) -> Iterator[Item]:
    """Like `pool.map` over chunks of the file, which would read all of it at once."""
    lines = corpus_lines(path)
    chunks = iter(lambda: list(islice(lines, _CHUNK_LINES)), [])
    if pool is None:
        yield from map(work, chunks)
        return
    waiting: deque[Future[Item]] = deque()
    for chunk in chunks:
        waiting.append(pool.submit(work, chunk))
        if len(waiting) > 4 * jobs:
            yield waiting.popleft().result()
    yield from (future.result() for future in waiting)
