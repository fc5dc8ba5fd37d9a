"""TextRank on a graph that is given as a product, so that it need never be built."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..text.document import Document, Ints
from .base import Floats

MAX_STEPS = 200


@dataclass(frozen=True)
class Sparse:
    """A sparse matrix as (row, column, value) triples.

    On a typical post, building SciPy's matrices costs more than all the arithmetic.
    """

    rows: Ints
    columns: Ints
    values: Floats
    shape: tuple[int, int]

    @classmethod
    def count(cls, rows: Ints, columns: Ints, shape: tuple[int, int]) -> "Sparse":
        """How often each (row, column) pair occurs."""
        cells = np.concatenate((rows << 32 | columns, [-1]))
        cells.sort()
        bounds = np.concatenate(((cells[1:] != cells[:-1]).nonzero()[0], [len(rows)]))
        cells = cells[bounds[1:]]
        return cls(cells >> 32, cells & 0xFFFFFFFF, 1.0 * (bounds[1:] - bounds[:-1]), shape)

    @classmethod
    def of_terms(cls, units: list[list[str]]) -> "Sparse":
        """The unit-by-term counts of lists of terms."""
        numbers: dict[str, int] = {}
        columns = [numbers.setdefault(term, len(numbers)) for unit in units for term in unit]
        rows = np.repeat(np.arange(len(units)), [len(unit) for unit in units])
        return cls.count(rows, np.array(columns, np.intp), (len(units), len(numbers)))

    def with_values(self, values: Floats) -> "Sparse":
        return Sparse(self.rows, self.columns, values, self.shape)

    def row_sums(self, values: np.ndarray) -> Floats:
        """Add up, by row, one value for each stored cell."""
        return np.bincount(self.rows, values, self.shape[0]).astype(np.float64, copy=False)

    def dot(self, vector: Floats) -> Floats:
        """M · vector"""
        return self.row_sums(self.values * vector[self.columns])

    def transposed_dot(self, vector: Floats) -> Floats:
        """Mᵀ · vector"""
        sums = np.bincount(self.columns, self.values * vector[self.rows], self.shape[1])
        return sums.astype(np.float64, copy=False)

    def unit_rows(self) -> "Sparse":
        """Rows scaled to length 1, so that their products are cosines."""
        lengths = np.sqrt(self.row_sums(self.values**2))
        return self.with_values(self.values / np.maximum(lengths, 1e-12)[self.rows])

    def products_with(self, row: int) -> Floats:
        """The dot product of one row with every row."""
        vector, own = np.zeros(self.shape[1]), self.rows == row
        vector[self.columns[own]] = self.values[own]
        return self.dot(vector)


@dataclass(frozen=True)
class Graph:
    """Weighted edges W, known only by two things that TextRank needs."""

    out_weights: Floats  # W · 1
    spread: Callable[[Floats], Floats]  # x ↦ Wᵀ · x

    @classmethod
    def of_product(cls, left: Sparse, right: Sparse) -> "Graph":
        """W = left · rightᵀ less its diagonal, for two matrices with the same stored cells."""
        diagonal = left.row_sums(left.values * right.values)
        # Subtracting cell by cell gives an isolated row exactly zero, not a rounding error.
        others = np.bincount(right.columns, right.values)[right.columns] - right.values
        return cls(
            left.row_sums(left.values * others),
            lambda x: right.dot(left.transposed_dot(x)) - diagonal * x,
        )

    @classmethod
    def of_matrix(cls, weights: Floats) -> "Graph":
        """From a dense n × n matrix, whose diagonal is ignored."""
        weights = weights - np.diag(weights.diagonal())
        return cls(weights.sum(axis=1), lambda x: x @ weights)


def textrank(
    graph: Graph,
    teleport: Floats | float = 1.0,
    *,
    damping: float = 0.85,
    tolerance: float = 0.001,
    max_steps: int = MAX_STEPS,
) -> Floats:
    """Iterate s ← (1 − d) · teleport + d · Wᵀ(s / W·1) from s = 1 (Mihalcea and Tarau, 2004)."""
    totals = graph.out_weights
    shares = np.divide(damping, totals, out=np.zeros(len(totals)), where=np.abs(totals) > 1e-12)
    scores, base = np.ones(len(totals)), (1 - damping) * teleport
    for _ in range(max_steps if len(totals) else 0):
        previous, scores = scores, base + graph.spread(scores * shares)
        # Edges of mixed sign, which `classic` allows, can make the scores grow without bound.
        if not tolerance < np.abs(scores - previous).max() < 1e100:
            break
    return scores


def term_counts(document: Document) -> Sparse:
    """Sentences by `document.vocabulary`."""
    tokens = document.tokens
    kept = ((tokens.term >= 0) & (tokens.sentence >= 0)).nonzero()[0]
    shape = len(document.sentences), len(tokens.terms)
    return Sparse.count(tokens.sentence[kept], tokens.term[kept], shape)


def bm25_graph(counts: Sparse, idf: Floats, k1: float = 1.5, b: float = 0.75) -> Graph:
    """The edge i → j is BM25 of unit i, as a query, against unit j: Q · Bᵀ."""
    lengths = counts.row_sums(counts.values)
    norms = k1 * (1 - b) + lengths * (k1 * b * len(lengths) / (lengths.sum() or 1))
    weights = idf[counts.columns] * counts.values * (k1 + 1) / (counts.values + norms[counts.rows])
    return Graph.of_product(counts, counts.with_values(weights))
