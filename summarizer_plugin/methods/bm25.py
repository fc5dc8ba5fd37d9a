"""`bm25`, the default: BM25 TextRank and a prior, combined by a small fitted linear model."""

import numpy as np

from ..ranking.base import Context, Ranking
from ..ranking.features import Features, sentence_features
from ..ranking.objections import Objections
from ..ranking.solver import Sparse, term_counts
from ..ranking.weights import Weights, load_weights
from ..text import Document

#: A sentence joins the best one if it scores at least this share of it. With no title to go by,
#: the ranking is less sure, and a fuller summary is the safer one.
FLOORS = {"titled": 0.74, "untitled": 0.3}
#: The fitted odds fall so steeply that, unflattened, MMR would outweigh all but the best few.
TEMPERATURE = 3


class BM25:
    """score = exp(Σ weight × feature / 3), scaled so that the best sentence has 1."""

    def __init__(self, weights: Weights | None = None) -> None:
        self.weights = weights

    def rank(self, document: Document, context: Context) -> Ranking:
        features, counts, objections = measure(context)
        weights = (self.weights or load_weights("sentences"))[profile(document)]
        parts = np.array(list(features.values()), np.float64)
        parts *= np.array([weights.get(name, 0.0) for name in features])[:, None]
        totals = parts.sum(axis=0)
        return Ranking(
            np.exp((totals - totals.max()) / TEMPERATURE),
            reasons=dict(zip(features, parts, strict=True)),
            similarity=counts.unit_rows().products_with,
            diversity=0.04,
            floor=FLOORS["titled" if document.title else "untitled"],
            objection=objections,
        )


def profile(document: Document) -> str:
    """Which set of weights applies."""
    return document.language if document.title else f"{document.language} untitled"


def measure(context: Context) -> tuple[Features, Sparse, Objections]:
    counts = term_counts(context.document)
    objections = Objections.of(context)
    return sentence_features(context, counts, objections), counts, objections
