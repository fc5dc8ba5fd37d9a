"""What a method has to beat. Each baseline picks its own keywords too."""

from abc import ABC, abstractmethod

import numpy as np

from ..keywords.textrank import textrank_keywords
from ..methods import Context, Ranking
from ..ranking.matrices import check_size, site_idf, word_overlap
from ..ranking.selection import join
from ..ranking.solver import Graph, term_counts, textrank
from ..text import Document
from .metrics import KEYWORDS

MAX_SENTENCES = 3_000


class Baseline(ABC):
    @abstractmethod
    def rank(self, document: Document, context: Context) -> Ranking: ...

    def keywords(self, document: Document, context: Context) -> list[str] | None:
        return None


class Lead3(Baseline):
    """The first three sentences, cut where the budget ends."""

    def rank(self, document: Document, context: Context) -> Ranking:
        return Ranking([1.0], units=[join(document.sentences[:3])])


class TfIdf(Baseline):
    """Sentences by the mean TF-IDF of their terms."""

    def rank(self, document: Document, context: Context) -> Ranking:
        counts = term_counts(document)
        weights = counts.transposed_dot(np.ones(counts.shape[0])) * site_idf(context)
        return Ranking(counts.dot(weights) / np.maximum(counts.row_sums(counts.values), 1))

    def keywords(self, document: Document, context: Context) -> list[str]:
        tokens = document.tokens
        kept = tokens.term >= 0
        terms, first, counts = np.unique(tokens.term[kept], return_index=True, return_counts=True)
        best = np.argsort(-counts * site_idf(context)[terms], kind="stable")[:KEYWORDS]
        return [tokens.words[word] for word in tokens.word[kept][first[best]]]


class TextRank(Baseline):
    """Mihalcea and Tarau's original, with word-overlap edges."""

    def rank(self, document: Document, context: Context) -> Ranking:
        check_size("textrank", document, MAX_SENTENCES)
        return Ranking(textrank(Graph.of_matrix(word_overlap(document))))

    def keywords(self, document: Document, context: Context) -> list[str]:
        return list(textrank_keywords(document).values())


BASELINES = {"lead-3": Lead3(), "tf-idf": TfIdf(), "textrank": TextRank()}
