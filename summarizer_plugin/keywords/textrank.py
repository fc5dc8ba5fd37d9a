"""TextRank over terms that stand near each other."""

import numpy as np

from ..ranking.base import Floats
from ..ranking.solver import Graph, textrank
from ..text.document import Document, Ints, Tokens

KEYWORDS_A_POST = 10
REACH = 4  # terms co-occur within a window of five
_NEIGHBOURS = np.array([1.0] * REACH + [0.0] + [1.0] * REACH)


def first_ranks(tokens: Tokens) -> Floats:
    """Each term's score after one step of TextRank. More steps change the keywords little."""
    sequence = tokens.term[tokens.term >= 0]
    votes = np.convolve(1 / tokens.term_counts[sequence], _NEIGHBOURS)[REACH:-REACH]
    return 0.15 + 0.85 / (2 * REACH) * np.bincount(sequence, votes)


def term_ranks(sequence: Ints) -> Floats:
    """A score for each term number.

    Summing over a sliding window is a convolution, so no edge is stored.
    """
    size = sequence.max() + 1
    own = np.zeros(size)
    for gap in range(1, REACH + 1):
        repeated = sequence[gap:][sequence[gap:] == sequence[:-gap]]
        own += 2 * np.bincount(repeated, minlength=size)

    def spread(scores: Floats) -> Floats:
        around = np.convolve(scores[sequence], _NEIGHBOURS)[REACH:-REACH]
        return np.bincount(sequence, around) - own * scores

    return textrank(Graph(spread(np.ones(size)), spread))


def textrank_keywords(document: Document) -> dict[str, str]:
    """A post's ten best terms by plain TextRank, each with a word that it stands for."""
    tokens = document.tokens
    long_enough = np.array([len(term) > 1 for term in tokens.terms] + [False])  # the last is for -1
    kept = long_enough[tokens.term] & (tokens.sentence >= 0)
    terms, words = tokens.term[kept], tokens.word[kept]
    if not len(terms):
        return {}
    scores = term_ranks(terms)
    present, at = np.unique(terms, return_index=True)
    best = np.argsort(-scores[present].round(9), kind="stable")[:KEYWORDS_A_POST]
    return {tokens.terms[present[index]]: tokens.words[words[at[index]]] for index in best}
