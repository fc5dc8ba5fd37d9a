"""`density`: sentences at the peaks of density (Li, Sun, Xing and Shi)."""

from dataclasses import dataclass

import numpy as np

from ..errors import check_ratio
from ..ranking.base import Context, Floats, Ranking
from ..ranking.clustering import Peaks, find_peaks
from ..ranking.matrices import check_size, products
from ..ranking.objections import Objections
from ..ranking.position import earliness
from ..ranking.solver import term_counts
from ..text import Document
from ..text.document import Ints

MAX_SENTENCES = 3_000
NEIGHBOUR_SHARE = 0.016
FEWEST_CENTRES, MOST_CENTRES = 4, 8
CENTRE_BONUS = 0.1
FEWEST_SENTENCES = 3


@dataclass(frozen=True)
class Density:
    """Weight = mean term frequency + mean cosine + position + a bonus for centres.

    `ratio` is the share of sentences kept (at least 3), unless the caller gives a count or a ratio.
    """

    ratio: float = 0.2

    def __post_init__(self) -> None:
        check_ratio(self.ratio)

    def rank(self, document: Document, context: Context) -> Ranking:
        cosines, counts = sentence_cosines(document), term_counts(document)
        size = len(cosines)
        lengths = np.maximum(counts.row_sums(counts.values), 1)
        mean_frequency = counts.dot(counts.transposed_dot(np.ones(size))) / lengths
        bonus = np.zeros(size)
        bonus[choose_centres(sentence_peaks(cosines))] = CENTRE_BONUS
        reasons = {
            "frequency": 0.5 * _best_is_one(mean_frequency),
            "similarity": _best_is_one(cosines.sum(axis=1) - cosines.diagonal()),
            "position": 3 * earliness(size),
            "centre": bonus,
        }
        return Ranking(
            np.sum(list(reasons.values()), axis=0),
            reasons=reasons,
            similarity=cosines.__getitem__,
            max_sentences=max(FEWEST_SENTENCES, round(self.ratio * size)),
            objection=Objections.of(context),
        )


def sentence_cosines(document: Document) -> Floats:
    check_size("density", document, MAX_SENTENCES)
    return products(term_counts(document).unit_rows())


def sentence_peaks(cosines: Floats) -> Peaks:
    """The cutoff gives a sentence 1.6% of the others as neighbours on average, and at least one."""
    size = len(cosines)
    distances = (1 - cosines).round(9)  # so that equal cosines tie, however they were summed
    np.fill_diagonal(distances, 0)
    # The diagonal's zeros come first. Sentences that share no term are never neighbours.
    last = min(size + round(max(1, NEIGHBOUR_SHARE * size) * size), size**2) - 1
    cutoff = min(np.partition(distances, last, axis=None)[last], 1 - 1e-9)
    return find_peaks(lambda start, stop: distances[start:stop], size, cutoff)


def choose_centres(peaks: Peaks) -> Ints:
    """The 4 to 8 sentences that are highest in both ρ and δ."""
    count = np.clip(peaks.centres().sum(), FEWEST_CENTRES, MOST_CENTRES)
    return np.argsort(-peaks.psi, kind="stable")[:count]


def _best_is_one(values: Floats) -> Floats:
    return values / values.max() if values.max() > 1e-9 else np.zeros(len(values))
