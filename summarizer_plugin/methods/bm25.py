"""`bm25`, the default: BM25 TextRank with a prior on each sentence."""

import numpy as np

from ..text import Document
from .base import Context, Ranking
from .solver import Sparse, bm25_graph, textrank


class BM25:
    def rank(self, document: Document, context: Context) -> Ranking:
        tokens, size = document.tokens, len(document.sentences)
        kept = (tokens.term >= 0) & (tokens.sentence >= 0)
        counts = Sparse.count(tokens.sentence[kept], tokens.term[kept], (size, len(tokens.terms)))
        idf = np.log((context.frequencies.documents + 2) / context.site_counts)
        prior = 1 / (1 + np.arange(size))
        scores = prior * textrank(bm25_graph(counts, idf), prior / prior.mean())
        return Ranking(scores, similarity=counts.unit_rows().products_with)
