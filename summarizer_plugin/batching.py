"""Summarise a corpus in two passes, statistics first, in bounded memory."""

import pickle
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

from .ranking.base import Learner
from .readers import Record
from .readers.collections import Unread, find_posts
from .remembering import Remembering
from .statistics import Frequencies
from .summarizer import Summarizer
from .text.document import FINGERPRINT, Document

Item = TypeVar("Item")
Work = Callable[[Summarizer, list[Unread]], Item]

_CHUNK_POSTS = 16
_FORGET_EVERY = 500  # chunks


class Outcome(NamedTuple):
    place: str
    fields: Mapping[str, object]  # id, summary, keywords and perhaps tags; empty for a bad post
    error: str = ""


def summarize_corpus(
    path: Path,
    options: dict[str, Any],
    jobs: int = 1,
    progress: Callable[[int], object] = lambda posts: None,
    *,
    name: str | None = None,
    examples: Iterable[object] | None = None,
) -> Iterator[Outcome]:
    """One outcome a post, in order. `progress` is told of the posts done in each pass.

    With `examples` to learn from, an outcome has tags too.
    """
    summarizer = (Summarizer if jobs > 1 else Remembering)(**options)
    with _Workers(summarizer, jobs) as workers:
        posts, counts = 0, Counter[str]()
        for number, part in enumerate(workers.map(_count, find_posts(path)), 1):
            posts += part.documents
            counts.update(part.counts)
            progress(part.documents)
            if number % _FORGET_EVERY == 0:  # or memory would grow with every post
                for term in [t for t in counts if counts[t] == 1 and t.startswith(FINGERPRINT)]:
                    del counts[term]
        if isinstance(summarizer.method, Learner):
            summarizer.method.learn(_documents(summarizer, find_posts(path)))
        repeated = {term: count for term, count in counts.items() if count > 1}
        if examples is not None:
            summarizer.learn(examples)
        # The examples may be some of these very posts, so the two counts cannot be added.
        if posts >= summarizer.learnt.statistics.documents:
            summarizer.statistics = Frequencies(posts, repeated)
        work = partial(_summarize, with_tags=examples is not None)
        for outcomes in workers.map(work, find_posts(path, name)):
            progress(len(outcomes))
            yield from outcomes


def _analyze(summarizer: Summarizer, post: Record) -> Document:
    return summarizer.analyze(
        post.body, title=post.title, format=post.format, category=post.category
    )


def _documents(summarizer: Summarizer, posts: Iterable[Unread]) -> Iterator[Document]:
    for post in posts:
        with suppress(ValueError, OSError):  # the second pass reports it
            yield _analyze(summarizer, post.read())


def _count(summarizer: Summarizer, posts: list[Unread]) -> Frequencies:
    return Frequencies.count(each.vocabulary for each in _documents(summarizer, posts))


def _summarize(summarizer: Summarizer, posts: list[Unread], with_tags: bool) -> list[Outcome]:
    outcomes = []
    for post in posts:
        try:
            record = post.read()
            result = summarizer.summarize_document(_analyze(summarizer, record))
        except (ValueError, OSError) as error:
            outcomes.append(Outcome(post.place, {}, str(error)))
        else:
            fields = {"id": record.id, "summary": result.summary, "keywords": result.keywords}
            if with_tags:
                fields["tags"] = result.tags
            outcomes.append(Outcome(post.place, fields))
    return outcomes


class _Workers:
    """Runs work on chunks of posts, in this process or in several."""

    def __init__(self, summarizer: Summarizer, jobs: int) -> None:
        self.summarizer, self.jobs = summarizer, jobs
        self.pool = ProcessPoolExecutor(jobs) if jobs > 1 else None

    def __enter__(self) -> "_Workers":
        return self

    def __exit__(self, *_: object) -> None:
        if self.pool:
            self.pool.shutdown(cancel_futures=True)

    def map(self, work: Work[Item], posts: Iterator[Unread]) -> Iterator[Item]:
        """Like `pool.map`, which would read all of the posts at once."""
        chunks = iter(lambda: list(islice(posts, _CHUNK_POSTS)), [])
        if self.pool is None:
            yield from (work(self.summarizer, chunk) for chunk in chunks)
            return
        with TemporaryDirectory() as folder:
            # A file reaches every process once, where an argument would travel with each chunk.
            saved = Path(folder) / "summarizer"
            saved.write_bytes(pickle.dumps(self.summarizer))
            waiting: deque[Future[Item]] = deque()
            for chunk in chunks:
                waiting.append(self.pool.submit(_work_with_saved, work, saved, chunk))
                if len(waiting) > 4 * self.jobs:
                    yield waiting.popleft().result()
            yield from (future.result() for future in waiting)


def _work_with_saved(work: Work[Item], saved: Path, chunk: list[Unread]) -> Item:
    return work(_load(saved), chunk)


@lru_cache(maxsize=1)
def _load(saved: Path) -> Summarizer:
    return pickle.loads(saved.read_bytes())
