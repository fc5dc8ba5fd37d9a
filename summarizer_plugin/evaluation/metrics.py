"""Measures of a summary or keywords against a reference, each from 0 to 1."""

import math
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence

from ..text.rouge import f1, grams, rouge_n, tokens

__all__ = [
    "Sources",
    "cosine",
    "coverage",
    "f1",
    "grams",
    "keyword_f1",
    "rouge_l",
    "rouge_n",
    "tokens",
]

KEYWORDS = 5


def rouge_l(given: Sequence[str], wanted: Sequence[str]) -> float:
    """F1 of the longest common subsequence. A row of its table is the bits of one integer."""
    places = Counter[str]()
    for place, token in enumerate(wanted):
        places[token] |= 1 << place
    row = ones = (1 << len(wanted)) - 1
    for token in given:
        matches = row & places[token]
        row = ((row + matches) | (row - matches)) & ones
    return f1(len(wanted) - row.bit_count(), len(given), len(wanted))


def coverage(given: Iterable[Hashable], wanted: Iterable[Hashable]) -> float:
    """The share of the distinct wanted items that were given."""
    distinct = set(wanted)
    return len(distinct.intersection(given)) / max(len(distinct), 1)


def cosine(given: Iterable[str], wanted: Iterable[str]) -> float:
    ours, theirs = Counter(given), Counter(wanted)
    product = sum(count * theirs[term] for term, count in ours.items())
    return product / (math.hypot(*ours.values()) * math.hypot(*theirs.values()) or 1)


class Sources:
    """Traces sentences, which may be reworded or cut, to those of the text that they came from."""

    def __init__(self, sentences: Iterable[str]) -> None:
        self._wordings = list(map(self._wording, sentences))

    def of(self, sentences: Iterable[str]) -> set[int]:
        """For each, the shortest of the text's sentences that hold the most of its wording."""
        found = set()
        for wording in map(self._wording, sentences):
            fits = [(-len(wording & own), len(own), at) for at, own in enumerate(self._wordings)]
            shared, _, index = min(fits, default=(0, 0, 0))
            if shared:
                found.add(index)
        return found

    @staticmethod
    def _wording(sentence: str) -> set[tuple[str, ...]]:
        words = tokens(sentence)
        return {*grams(words, 1), *grams(words, 2)}


def keyword_f1(given: Sequence[str], wanted: Collection[str], text: str) -> float | None:
    """F1 of five keywords against those wanted that occur in the text; None if none does."""

    def spelt(phrase: str) -> str:
        return f" {' '.join(tokens(phrase))} "

    whole = spelt(text) if wanted else ""
    findable = {key for key in map(spelt, wanted) if key.strip() and key in whole}
    hits = findable.intersection(map(spelt, given[:KEYWORDS]))
    return f1(len(hits), KEYWORDS, len(findable)) if findable else None
