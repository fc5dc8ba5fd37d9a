"""Answers a query from the postings, with one array entry for each post."""

import json
import math
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from itertools import chain, islice
from operator import and_, or_

import numpy as np
from numpy.typing import NDArray

from ..posts import LABEL, IndexedPost
from ..query import FULL_MATCH_FACTOR, K1, NO_DATE, B, Match, Phrase, Query, needs_text, seconds
from ..tokens import terms_of_phrase
from . import postings
from .file import Tables
from .postings import COUNTS, IN_LIST, Ints

Mask = NDArray[np.bool_]

# An excluded phrase is looked for in the text of this many posts that have all its pairs. Past
# that, having the pairs is enough, so that no query can make us read every post.
MOST_DOUBTS = 40


def matches(
    tables: Tables,
    source: str,
    query: Query,
    limit: int | None,
    record: Callable[[int], IndexedPost],
) -> list[Match]:
    sources = postings.column(tables, "sources")

    excluded = [terms_of_phrase(phrase) for phrase in query.excluded]
    required = [*query.labels, *chain.from_iterable(map(terms_of_phrase, query.phrases))]
    forms = [form for word in query.words for form in word.forms]
    lists = postings.read(tables, {*chain(required, *forms, *excluded, query.weights)})

    def having(terms: Iterable[str]) -> Mask:
        mask = None
        for term in terms:
            found = np.zeros(len(sources), bool)
            found.put(lists[term][0], True)
            mask = found if mask is None else mask & found
        return np.ones(len(sources), bool) if mask is None else mask

    allowed = sources == source_number(source)
    allowed &= having(required)
    times = postings.column(tables, "times")
    if query.since or query.until:
        allowed &= (times > NO_DATE) & (times >= seconds(query.since))
        allowed &= times <= (seconds(query.until) if query.until else math.inf)
    words = [reduce(or_, map(having, word.forms)) for word in query.words]
    full = reduce(and_, words, allowed)
    major = [mask for mask, word in zip(words, query.words, strict=True) if not word.minor]
    allowed = allowed & reduce(or_, major, full) if query.partial else full
    if not allowed.any():
        return []
    doubtful = []
    for phrase, mask in zip(query.excluded, map(having, excluded), strict=True):
        if needs_text(phrase):
            doubtful.append((phrase, mask))
        else:
            allowed = allowed & ~mask

    found = np.flatnonzero(allowed)
    scores = _scores(tables, query) * (1 + full * np.float32(FULL_MATCH_FACTOR - 1))
    order = times if query.newest_first else scores
    phrases = list(filter(needs_text, query.phrases))
    if phrases or doubtful:
        read = _read_through(_best(found, order, None), phrases, doubtful, record)
        found = np.fromiter(islice(read, limit), np.int64)
    else:
        found = _best(found, order, limit)

    sql = f"SELECT id, key FROM {{g}}_posts WHERE id {IN_LIST}"
    keys = dict(tables.run(sql, json.dumps(found.tolist())))
    lacks: list[tuple[int, ...]] = [()] * len(found)
    for number, mask in enumerate(words if query.partial else ()):
        for at in np.flatnonzero(~mask[found]).tolist():
            lacks[at] += (number,)
    ordered = map(keys.__getitem__, found.tolist())
    return list(map(Match, ordered, scores[found].tolist(), lacks, times[found].tolist()))


def source_number(source: str) -> int:
    return postings.hash_of(source) or 1


def _scores(tables: Tables, query: Query) -> NDArray[np.float32]:
    """BM25, as Lucene has it: the sum of idf × count / (count + k1 × relative length)."""
    if (done := tables.read.get("scores")) and done[0] == query.weights:
        return done[1]
    lengths = postings.column(tables, "lengths")
    documents = np.count_nonzero(postings.column(tables, "sources"))
    damping = lengths * np.float32(K1 * B * documents / max(lengths.sum(), 1)) + K1 * (1 - B)
    scores = np.zeros(len(lengths), np.float32)
    found = postings.read(tables, query.weights)
    for term, weight in query.weights.items():
        posts, levels = found[term]
        if not len(posts):
            continue
        weight *= math.log(1 + max(documents - len(posts) + 0.5, 0) / (len(posts) + 0.5))
        places = posts.astype(np.intp)
        if term.startswith(LABEL):
            scores[places] += weight / (1 + K1)
        else:
            counts = COUNTS.take(levels)
            np.add.at(scores, places, weight * counts / (counts + damping.take(places)))
    tables.read["scores"] = query.weights, scores
    return scores


def _best(posts: Ints, order: NDArray, limit: int | None) -> Ints:
    """Return the posts with the highest values, and of equal ones the first written."""
    values = order[posts]
    if limit and limit < len(posts):
        kept = values >= np.partition(values, -limit)[-limit]
        posts, values = posts[kept], values[kept]
    return posts[np.argsort(-values, kind="stable")[:limit]]


def _read_through(
    posts: Ints,
    phrases: list[Phrase],
    doubtful: list[tuple[Phrase, Mask]],
    record: Callable[[int], IndexedPost],
) -> Iterator[int]:
    """Yield the posts whose text has every phrase, and none that is excluded."""
    doubts = np.add.reduce([np.zeros(len(posts), int), *(mask[posts] for _, mask in doubtful)])
    for post in posts[(doubts == 0) | (doubts.cumsum() <= MOST_DOUBTS)].tolist():
        excluded = [phrase for phrase, mask in doubtful if mask[post]]
        if phrases or excluded:
            has = record(post).has_phrase
            if not all(map(has, phrases)) or any(map(has, excluded)):
                continue
        yield post
