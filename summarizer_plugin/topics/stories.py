"""The first stage of a digest: which articles tell the same story."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from ..errors import TextTooLong
from ..ranking.base import Floats
from ..ranking.clustering import Pairs, blocks, cluster
from ..ranking.matrices import to_scipy
from ..ranking.reports import Report
from ..ranking.solver import Sparse
from ..text.boundaries import Ints, Mask
from .heat import heat

MAX_ARTICLES = 20_000
FEATURES = 50
THRESHOLD = 0.13
NEAR_CENTRE = 0.09
RELATIVE_THRESHOLD = 0.6
CLOSE = 0.4  # a cosine above this is a reprint's, which says nothing of how alike reports are
OPENING = 10  # sentences
UNLIKE_TITLES = 0.55  # multiplies the similarity of two articles whose titles share no term
IDF_PADDING = 25  # imagined other articles, so that a few on one story keep their shared terms
NOTICE_TERMS = 60


def find_stories(reports: Sequence[Report], comments: Sequence[int]) -> Ints:
    """Label each report. Heat depends on the stories, so a first pass goes without it."""
    if len(reports) > MAX_ARTICLES:
        raise TextTooLong(
            f"finding topics compares every pair of articles, so it takes at most {MAX_ARTICLES:,},"
            f' not {len(reports):,}; split the corpus, or give each record its "cluster"'
        )
    weights, openings = _tfidf(reports, np.inf), _tfidf(reports, OPENING)
    titles = Sparse.of_terms([report.title.tolist() for report in reports])
    labels = _cluster(_features(weights, weights.values), openings, titles)
    hot = heat(labels.tolist(), [report.day for report in reports], comments)
    uses = weights.with_values(np.ones(len(weights.values)))
    term_heat = uses.transposed_dot(hot / hot.max()) / uses.transposed_dot(np.ones(len(hot)))
    merit = weights.values * (1 + term_heat[weights.columns])
    return _cluster(_features(weights, merit), openings, titles)


def _tfidf(reports: Sequence[Report], sentences: float) -> Sparse:
    """√TF × IDF. A term counts three times in the title or first sentence, and less later on."""
    codes, counts = [], []
    for report, is_notice, is_own in zip(reports, _notices(reports), _own(reports), strict=True):
        kept = report.is_term & (report.rows < sentences) & is_own[report.rows] & (not is_notice)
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


def _own(reports: Sequence[Report]) -> Iterator[Mask]:
    """Which sentences are not boilerplate. An article that is mostly shared is a reprint."""
    articles_with = Counter(sentence for report in reports for sentence in set(report.sentences))
    for report in reports:
        is_own = np.array([articles_with[each] < 3 for each in report.sentences], bool)
        yield is_own | (2 * is_own.sum() < len(is_own))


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


def _cosines(vectors: Sparse) -> Pairs:
    rows = to_scipy(vectors.unit_rows())
    columns = rows.T.tocsr()
    return lambda start, stop: (rows[start:stop] @ columns).toarray()


def _cluster(features: Sparse, openings: Sparse, titles: Sparse) -> Ints:
    """Posts of one site have many words in common. Those of one story also open alike."""
    size, is_titled = features.shape[0], titles.row_sums(titles.values) > 0
    of_texts, of_openings, of_titles = map(_cosines, (features, openings, titles))

    @lru_cache(maxsize=1)
    def cosines(start: int, stop: int) -> Floats:
        found = np.sqrt(of_texts(start, stop) * of_openings(start, stop))
        found[is_titled[start:stop, None] & is_titled & (of_titles(start, stop) == 0)] *= (
            UNLIKE_TITLES
        )
        np.fill_diagonal(found[:, start:], 0)
        return found

    # An edge must also be strong beside the best edges of its two ends. This parts two stories
    # about one person or place, and still lets a loosely related report join.
    best = np.concatenate([cosines(*block).max(axis=1) for block in blocks(size)])
    bar = np.sqrt(RELATIVE_THRESHOLD * np.minimum(best, CLOSE))

    def edges(start: int, stop: int) -> Floats:
        found = cosines(start, stop)
        return np.where(found >= bar[start:stop, None] * bar, found, 0)

    # A chain of edges can lead far from where it began. What is unlike its centre stays alone.
    centres, own = cluster(edges, size, THRESHOLD), np.arange(size)
    to_centre = [cosines(a, b)[own[a:b] - a, centres[a:b]] for a, b in blocks(size)]
    return np.where(np.concatenate(to_centre) >= NEAR_CENTRE, centres, own)
