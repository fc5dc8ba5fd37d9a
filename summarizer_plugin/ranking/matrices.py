"""Sentence vectors and the similarities between them, for the methods that compare all pairs."""

import numpy as np
from scipy.sparse import csr_array

from ..errors import TextTooLong
from ..text import Document
from .base import Context, Floats
from .solver import Sparse, term_counts


def check_size(method: str, document: Document, limit: int) -> None:
    if len(document.sentences) > limit:
        raise TextTooLong(
            f"{method} compares every pair of sentences, so it takes at most {limit:,}, and this"
            f" text has {len(document.sentences):,}; bm25 has no such limit"
        )


def site_idf(context: Context) -> Floats:
    """1 + ln(posts / posts with the term), which is 1 throughout without statistics."""
    return 1 + np.log(max(context.frequencies.documents, 1) / context.site_counts)


def to_scipy(matrix: Sparse) -> csr_array:
    return csr_array((matrix.values, (matrix.rows, matrix.columns)), shape=matrix.shape)


def products(matrix: Sparse) -> Floats:
    """The dot product of every pair of rows."""
    rows = to_scipy(matrix)
    return (rows @ rows.T).toarray()


def unit_rows(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def word_overlap(document: Document) -> Floats:
    """Mihalcea and Tarau's edges: shared terms / (ln |a| + ln |b|)."""
    counts = term_counts(document)
    logs = np.log(np.maximum(counts.row_sums(counts.values), 1))
    shared = products(counts.with_values(np.ones_like(counts.values)))
    # The logarithms of two one-term sentences add up to zero.
    return shared / np.maximum(logs[:, None] + logs, np.log(2))
