"""`classic`: HanLP's TextRankSentence, which is BM25 TextRank over clauses."""

import re

import numpy as np

from ..ranking.base import Context, Floats, Ranking
from ..ranking.solver import Sparse, bm25_graph, textrank
from ..text import Document, fold

_CLAUSE_END = re.compile(r"[，,。:：“”？?！!；;]")
_DIVIDER = "ǂǂ"  # a word of no language, which comes back as a term


class Classic:
    def rank(self, document: Document, context: Context) -> Ranking:
        parts = (part for sentence in document.sentences for part in _CLAUSE_END.split(sentence))
        clauses = [part.strip() for part in parts if any(map(str.isalnum, part))]
        # One call for all the clauses is several times as quick as one for each.
        terms = context.terms(
            f"\n{_DIVIDER}\n".join(fold(c).replace(_DIVIDER, " ") for c in clauses)
        )
        units = [unit.split() for unit in " ".join(terms).split(_DIVIDER)]
        return Ranking(classic_scores(units), units=clauses)


def classic_scores(units: list[list[str]]) -> Floats:
    """Score lists of terms. As in HanLP, a term in most units has a negative IDF."""
    counts = Sparse.of_terms(units)
    found_in = np.bincount(counts.columns, minlength=counts.shape[1])
    idf = np.log((len(units) - found_in + 0.5) / (found_in + 0.5))
    return textrank(bm25_graph(counts, idf))
