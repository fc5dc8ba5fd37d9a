"""The first stage of a digest: which articles tell the same story."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..errors import TextTooLong
from ..ranking.base import Floats
from ..ranking.clustering import blocks, cluster
from ..ranking.matrices import to_scipy
from ..ranking.reports import Report
from ..ranking.solver import Sparse
from ..text.document import Ints
from .heat import heat

MAX_ARTICLES = 20_000
FEATURES = 50
THRESHOLD = 0.14
RELATIVE_THRESHOLD = 0.6
CLOSE = 0.4  # a cosine above this is a reprint's, which says nothing of how alike reports are
IDF_PADDING = 100  # imagined other articles, so that a few on one story keep their shared terms
NOTICE_TERMS = 60


def find_stories(reports: Sequence[Report], comments: Sequence[int]) -> Ints:
    """Label each report. Heat depends on the stories, so a first pass goes without it."""
    if len(reports) > MAX_ARTICLES:
        raise TextTooLong(
            f"finding topics compares every pair of articles, so it takes at most {MAX_ARTICLES:,},"
            f' not {len(reports):,}; split the corpus, or give each record its "cluster"'
        )
    weights = _tfidf(reports)
    labels = _cluster(_features(weights, weights.values))
    hot = heat(labels.tolist(), [report.day for report in reports], comments)
    uses = weights.with_values(np.ones(len(weights.values)))
    term_heat = uses.transposed_dot(hot / hot.max()) / uses.transposed_dot(np.ones(len(hot)))
    return _cluster(_features(weights, weights.values * (1 + term_heat[weights.columns])))


def _tfidf(reports: Sequence[Report]) -> Sparse:
    """√TF × IDF. A term counts three times in the title or first sentence, and less later on."""
    codes, counts = [], []
    for report, is_notice in zip(reports, _notices(reports), strict=True):
        kept = report.is_term & (not is_notice)
        names, term = np.unique(np.r_[report.title, report.codes[kept]], return_inverse=True)
        sentence = np.r_[np.zeros(len(report.title)), report.rows[kept]]
        codes.append(names)
        counts.append(np.bincount(term, 1 + 6 / (3 + sentence)))
    names, columns, found_in = np.unique(
        np.concatenate(codes), return_inverse=True, return_counts=True
    )
    rows = np.repeat(np.arange(len(reports)), [len(each) for each in codes])
    idf = np.log((len(reports) + IDF_PADDING) / found_in)
    values = np.sqrt(np.concatenate(counts)) * idf[columns]
    return Sparse(rows, columns, values, (len(reports), len(names)))


def _notices(reports: Sequence[Report]) -> list[bool]:
    """Find what a crawler got in place of articles, such as a paywall's or a player's message.

    That is a short text which recurs word for word, but in only a small part of the collection.
    """
    texts = [r.codes.tobytes() if r.is_term.sum() < NOTICE_TERMS else b"" for r in reports]
    copies = Counter(texts)
    return [bool(text) and 3 <= copies[text] <= len(reports) / 10 for text in texts]


def _features(weights: Sparse, merit: Floats) -> Sparse:
    """Keep each article's terms of most merit."""
    order = np.lexsort((-merit, weights.rows))
    kept = order[np.arange(len(order)) - np.searchsorted(weights.rows, weights.rows) < FEATURES]
    return Sparse(weights.rows[kept], weights.columns[kept], weights.values[kept], weights.shape)


def _cluster(features: Sparse) -> Ints:
    rows, size = to_scipy(features.unit_rows()), features.shape[0]
    columns = rows.T.tocsr()

    def cosines(start: int, stop: int) -> Floats:
        found = (rows[start:stop] @ columns).toarray()
        np.fill_diagonal(found[:, start:], 0)
        return found

    # An edge must also be strong beside the best edges of its two ends. This parts two stories
    # about one person or place, and still lets a loosely related report join.
    best = np.concatenate([cosines(*block).max(axis=1) for block in blocks(size)])
    bar = np.sqrt(RELATIVE_THRESHOLD * np.minimum(best, CLOSE))

    def edges(start: int, stop: int) -> Floats:
        found = cosines(start, stop)
        return np.where(found >= bar[start:stop, None] * bar, found, 0)

    return cluster(edges, size, THRESHOLD)
