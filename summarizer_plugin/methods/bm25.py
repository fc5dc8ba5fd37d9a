"""`bm25`, the default: BM25 TextRank and a prior, combined by a small fitted linear model."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..ranking.base import Context, Floats, Ranking
from ..ranking.features import sentence_features
from ..ranking.objections import Objections
from ..ranking.solver import Sparse, term_counts
from ..ranking.weights import Tuning, Weights, load_weights
from ..text import Document

#: A sentence joins the best one if it scores at least this share of it. With no title to go by,
#: the ranking is less sure, and a fuller summary is the safer one.
TITLED_FLOOR, UNTITLED_FLOOR = 0.71, 0.4
#: The fitted odds fall so steeply that, unflattened, MMR would outweigh all but the best few.
TEMPERATURE = 3


class BM25:
    """score = exp(Σ weight × feature / 3), scaled so that the best sentence has 1."""

    def __init__(self, weights: Weights | None = None) -> None:
        self.weights = weights

    def rank(self, document: Document, context: Context) -> Ranking:
        kind = profile(document)
        tuning = context.tunings.get(kind) or shipped_tuning(kind, self.weights)
        return measure(context).ranking(tuning)


@dataclass(frozen=True)
class Measured:
    """A post's sentences, ready to be ranked by any weights."""

    names: list[str]
    features: Floats  # names × sentences
    counts: Sparse
    objections: Objections

    def ranking(self, tuning: Tuning) -> Ranking:
        weights = np.array([tuning.weights.get(name, 0.0) for name in self.names])
        parts = self.features * weights[:, None]
        totals = parts.sum(axis=0)
        return Ranking(
            np.exp((totals - totals.max()) / TEMPERATURE),
            reasons=dict(zip(self.names, parts, strict=True)),
            similarity=self.cosines,
            diversity=0.04,
            floor=tuning.floor,
            objection=self.objections,
        )

    def cosines(self, index: int) -> Floats:
        return self._vectors.products_with(index)

    @cached_property
    def _vectors(self) -> Sparse:
        return self.counts.unit_rows()

    def fit_rows(self, merit: Callable[[int], float]) -> tuple[Floats, Floats]:
        """The features and merits of the sentences that could be published."""
        fit = [i for i in range(self.features.shape[1]) if self.objections(i, True).factor]
        return self.features.T[fit], np.array([merit(index) for index in fit])


def profile(document: Document) -> str:
    """Which set of weights applies."""
    return document.language if document.title else f"{document.language} untitled"


def shipped_tuning(kind: str, weights: Weights | None = None) -> Tuning:
    floor = UNTITLED_FLOOR if "untitled" in kind else TITLED_FLOOR
    return Tuning((weights or load_weights("sentences"))[kind], floor)


def measure(context: Context) -> Measured:
    counts, objections = term_counts(context.document), Objections.of(context)
    features = sentence_features(context, counts, objections)
    matrix = np.array(list(features.values()), np.float64)
    return Measured(list(features), matrix, counts, objections)
