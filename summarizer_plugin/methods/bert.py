"""`bert`: TextRank over sentence embeddings (Huang)."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..errors import check_choice, check_count, require_extra
from ..ranking.base import Context, Floats, Ranking
from ..ranking.embeddings import embed
from ..ranking.matrices import check_size, unit_rows, word_overlap
from ..ranking.objections import Objections
from ..ranking.position import check_lead, earliness
from ..ranking.solver import Graph, textrank
from ..text import Document

MAX_SENTENCES = 2_000
DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@dataclass(frozen=True)
class Bert:
    """`model` is a name on huggingface.co or a folder. Nothing is loaded before the first text.

    `lead` favours early sentences; 0 gives the paper's method.
    """

    model: str | Path = DEFAULT_MODEL
    pooling: str = "mean"
    edges: str = "cosine"
    batch_size: int = 16
    lead: float = 0.25

    def __post_init__(self) -> None:
        check_choice("pooling", self.pooling, ("mean", "cls"))
        check_choice("edges", self.edges, ("cosine", "euclidean", "overlap"))
        check_count("batch_size", self.batch_size)
        check_lead(self.lead)
        for module in ("torch", "transformers"):
            require_extra(module, "bert")

    def rank(self, document: Document, context: Context) -> Ranking:
        check_size("bert", document, MAX_SENTENCES)
        if self.edges == "overlap":
            weights = word_overlap(document)
        else:
            vectors = embed(document.sentences, str(self.model), self.pooling, self.batch_size)
            weights = cosine_edges(vectors) if self.edges == "cosine" else euclidean_edges(vectors)
        walk = textrank(Graph.of_matrix(weights))
        scores = walk * earliness(len(walk), self.lead)
        return Ranking(
            scores,
            reasons={"graph": walk, "position": scores - walk},
            max_sentences=3,
            objection=Objections.of(context),
        )


def cosine_edges(vectors: Floats) -> Floats:
    units = unit_rows(vectors)
    return np.maximum(units @ units.T, 0)


def euclidean_edges(vectors: Floats) -> Floats:
    """1 / (1 + distance)"""
    squares = (vectors**2).sum(axis=1)
    return 1 / (1 + np.sqrt(np.maximum(squares[:, None] + squares - 2 * vectors @ vectors.T, 0)))
