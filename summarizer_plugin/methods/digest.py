"""`digest`: rank the sentences of all the articles on one topic. A lone text is a topic of one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..ranking.base import Context, Floats, Objection, Ranking
from ..ranking.clustering import cluster
from ..ranking.matrices import to_scipy
from ..ranking.reports import Report
from ..ranking.solver import Sparse
from ..text import Document
from ..text.document import Ints

MOST_CANDIDATES = 1_000  # only the best sentences are compared pair by pair
SUBTOPIC_THRESHOLD = 0.3
LENGTH_WEIGHT = 0.2  # in the similarity of two sentences; Jaccard overlap has the rest
NEAR_COPY = 0.7  # the share of the shorter sentence's terms that the other has too
RETOLD = 0.75  # the share of its terms that the chosen sentences have between them
FEWEST_FOR_COPY = 6  # a sentence with fewer terms can lie inside a longer one by chance
SAME_SUBTOPIC = 0.5  # the least that a sentence is taken to repeat of another in its subtopic
PAIR_WEIGHT = 3.0
UNCONFIRMED = 0.3  # the weight of wording that only one article has


@dataclass(frozen=True)
class Digest:
    """`agreement` favours wording that the articles share. Without it, the score is the paper's."""

    agreement: bool = True

    def __post_init__(self) -> None:
        if not isinstance(self.agreement, bool):
            raise ValueError(f"agreement must be true or false, not {self.agreement!r}")

    def rank(self, document: Document, context: Context) -> Ranking:
        return self.rank_topic([Report.of(context)])

    def rank_topic(
        self,
        reports: Sequence[Report],
        share: float = 1.0,
        allowed: NDArray[np.bool_] | None = None,
    ) -> Ranking:
        """Only the best `share` of each subtopic, and only what is `allowed`, may be chosen."""
        units = [sentence for report in reports for sentence in report.sentences]
        lengths = np.array([len(unit) for unit in units])
        article = np.repeat(np.arange(len(reports)), [len(report.sentences) for report in reports])
        terms, wording, is_pair = incidence(reports)
        reasons = {
            "position": np.concatenate([report.position for report in reports]),
            "title": np.concatenate([title_cosines(report) for report in reports]),
            "recency": recency([report.day for report in reports])[article],
        }
        scores = np.sum(list(reasons.values()), axis=0)
        if self.agreement:
            weights = support(wording, article, scores) * np.where(is_pair, PAIR_WEIGHT, 1)
            prior, scores = scores, wording.dot(weights) / lengths**0.75
            scores = scores * prior.max() / (scores.max() or 1)
            reasons["agreement"] = scores - prior
        else:
            weights = np.ones(wording.shape[1])

        def objection(index: int, follows_chosen: bool) -> Objection:
            own = index - int(article.searchsorted(article[index]))
            return reports[article[index]].objections(own, follows_chosen)

        fit = usual_length(lengths) & ~np.concatenate([report.is_note for report in reports])
        fit &= True if allowed is None else allowed
        order = np.argsort(-scores, kind="stable")
        candidates = order[fit[order]][:MOST_CANDIDATES]
        subtopic, eligible = np.full(len(units), -1), np.zeros(len(units), bool)
        subtopic[candidates] = subtopics(terms, candidates)
        eligible[candidates] = best_of_each(subtopic[candidates], share)
        return Ranking(
            scores,
            units=units,
            reasons=reasons,
            similarity=Repetition(terms, wording, weights, scores, subtopic),
            diversity=0.7,
            eligible=eligible,
            objection=objection,
        )


class Repetition:
    """What each sentence loses to those chosen so far. `select` reports each choice to it.

    Plain MMR looks at the one most similar choice. With many reports of one event, a sentence
    often repeats half of one choice and half of another.
    """

    def __init__(
        self, terms: Sparse, wording: Sparse, weights: Floats, scores: Floats, subtopic: Ints
    ) -> None:
        self.terms, self.wording, self.weights, self.subtopic = terms, wording, weights, subtopic
        self.sizes = np.maximum(terms.row_sums(terms.values), 1)
        self.relevance = scores / (scores.max() or 1)
        self.worth = np.maximum(wording.dot(weights), 1e-9)
        self.said = np.zeros(len(weights), bool)

    def __call__(self, chosen: int) -> Floats:
        self.said[self.wording.columns[self.wording.rows == chosen]] = True
        is_copy = self.terms.products_with(chosen) >= NEAR_COPY * np.minimum(
            self.sizes, max(self.sizes[chosen], FEWEST_FOR_COPY)
        )
        # One sentence can also retell half of one choice and half of another.
        retold = self.terms.dot(1.0 * self.said)
        is_copy |= (retold >= RETOLD * self.sizes) & (self.sizes >= FEWEST_FOR_COPY)
        repeated = np.maximum(
            self.wording.dot(self.weights * self.said) / self.worth,
            SAME_SUBTOPIC * (self.subtopic == self.subtopic[chosen]),
        )
        return np.where(is_copy, 1, repeated * self.relevance)


def find_recap(reports: Sequence[Report], chosen: Sequence[int]) -> int | None:
    """A chosen sentence that says next to nothing beyond the other chosen ones."""
    starts = np.cumsum([0, *(len(report.sentences) for report in reports)])
    terms = {}
    for index in chosen[:MOST_CANDIDATES]:
        article = int(starts.searchsorted(index, "right")) - 1
        report = reports[article]
        terms[index] = set(
            report.codes[report.is_term & (report.rows == index - starts[article])].tolist()
        )
    uses = Counter(term for own in terms.values() for term in own)
    shares = {
        index: sum(uses[term] > 1 for term in own) / len(own)
        for index, own in terms.items()
        if len(own) >= FEWEST_FOR_COPY
    }
    return max((i for i in shares if shares[i] >= RETOLD), key=shares.__getitem__, default=None)


def incidence(reports: Sequence[Report]) -> tuple[Sparse, Sparse, NDArray[np.bool_]]:
    """Which sentence has which term; the same with pairs of adjacent words; which are pairs."""
    starts = np.cumsum([0, *(len(report.sentences) for report in reports)])
    rows = np.concatenate([r.rows + start for r, start in zip(reports, starts, strict=False)])
    codes = np.concatenate([report.codes for report in reports]).astype(np.uint64)
    is_term = np.concatenate([report.is_term for report in reports])
    adjacent = rows[:-1] == rows[1:]
    pairs = (codes[:-1] << np.uint64(32) | codes[1:])[adjacent]
    names, columns = np.unique(np.r_[codes[is_term], pairs], return_inverse=True)
    shape = int(starts[-1]), len(names)
    cells = Sparse.count(np.r_[rows[is_term], rows[1:][adjacent]], columns, shape)
    is_pair, ones = names >= 2**32, np.ones(len(cells.values))
    single = ~is_pair[cells.columns]
    terms = Sparse(cells.rows[single], cells.columns[single], ones[single], shape)
    return terms, cells.with_values(ones), is_pair


def title_cosines(report: Report) -> Floats:
    if not len(report.title):
        return np.zeros(len(report.sentences))
    names, columns = np.unique(
        np.r_[report.title, report.codes[report.is_term]], return_inverse=True
    )
    rows = np.r_[np.zeros(len(report.title), np.intp), report.rows[report.is_term] + 1]
    counts = Sparse.count(rows, columns, (len(report.sentences) + 1, len(names)))
    return counts.unit_rows().products_with(0)[1:]


def recency(days: Sequence[float | None]) -> Floats:
    """From 0 for the oldest and the undated to 1 − 1/e for the newest, rising exponentially."""
    known = [day for day in days if day is not None] or [0.0]
    first, span = min(known), max(max(known) - min(known), 1)  # hours apart is hardly older
    return np.array([0 if day is None else np.expm1((day - first) / span) / np.e for day in days])


def support(wording: Sparse, article: Ints, prior: Floats) -> Floats:
    """For each term or pair: over the articles, the sum of √(the scores of sentences with it)."""
    width = wording.shape[1]
    cells, cell = np.unique(article[wording.rows] * width + wording.columns, return_inverse=True)
    in_article, column = np.bincount(cell, prior[wording.rows]), cells % max(width, 1)
    confirmed = np.bincount(column, minlength=width) > 1
    return np.where(confirmed, 1.0, UNCONFIRMED) * np.bincount(column, in_article**0.5, width)


def usual_length(lengths: Ints) -> NDArray[np.bool_]:
    """From 0.2 to 0.8 of the longest, widened so that lengths near the median always pass."""
    longest, median = lengths.max(), np.median(lengths)
    shortest = min(0.2 * longest, 0.4 * median)
    return (lengths >= shortest) & (lengths <= max(0.8 * longest, 2 * median))


def best_of_each(labels: Ints, share: float) -> NDArray[np.bool_]:
    """Given labels from the best sentence down, mark the first `share` that has each."""
    quota, marked = np.ceil(share * np.bincount(labels)), []
    for label in labels.tolist():
        marked.append(quota[label] > 0)
        quota[label] -= 1
    return np.array(marked, bool)


def subtopics(terms: Sparse, sentences: Ints) -> Ints:
    """Cluster these sentences by a weighted sum of length similarity and Jaccard overlap."""
    rows = to_scipy(terms)[sentences]
    sizes, columns = np.maximum(rows.sum(axis=1), 1), rows.T.tocsr()

    def similarities(start: int, stop: int) -> Floats:
        shared, own = (rows[start:stop] @ columns).toarray(), sizes[start:stop, None]
        length = np.minimum(own, sizes) / np.maximum(own, sizes)
        return LENGTH_WEIGHT * length + (1 - LENGTH_WEIGHT) * shared / (own + sizes - shared)

    return cluster(similarities, len(sentences), SUBTOPIC_THRESHOLD)
