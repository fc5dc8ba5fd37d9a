"""What tags are suggested from: a post's main terms, its keywords and the tags that it names."""

import re
from collections.abc import Sequence

import numpy as np

from ..statistics import Frequencies
from ..text import CJK, WORD, Document, fold, stem_words
from ..text.document import IN_TITLE

TERMS_A_POST = 100
_TITLE_WEIGHT = 3  # a use in the title counts as this many more
_TOKEN = re.compile(rf"[{CJK}]|{WORD.pattern}")


def tag_key(name: str) -> str:
    """The same for "Heat pumps" and "heat-pump". Chinese goes by character."""
    folded = fold(name)
    return " ".join(stem_words(_TOKEN.findall(folded))) or folded


class Mentions:
    """Counts whole words: "go" is not in "good", but 缓存 is in 缓存层."""

    def __init__(self, document: Document) -> None:
        self._title = f" {tag_key(document.title)} "
        self._text = f"{self._title}| {tag_key(document.text)} "
        self._words = set(self._text.split())

    def count(self, key: str) -> int:
        return self._text.count(f" {key} ") if self._words.issuperset(key.split()) else 0

    def in_title(self, key: str) -> bool:
        return f" {key} " in self._title


def main_terms(document: Document, statistics: Frequencies) -> dict[str, int]:
    """The heaviest terms by TF-IDF that another post has too, in thousandths of a unit vector."""
    tokens = document.tokens
    weights = 1 + _TITLE_WEIGHT * (tokens.sentence == IN_TITLE)
    uses = np.bincount(tokens.term + 1, weights, len(tokens.terms) + 1)[1:]
    found_in = np.array([statistics.counts.get(term, 1) for term in tokens.terms])
    values = np.log1p(uses) ** 1.5 * np.log((statistics.documents + 2) / found_in)
    values *= 1000 / (np.linalg.norm(values) or 1)
    values = (values * (found_in > 1)).round().astype(int)
    best: Sequence[int] = np.argsort(-values, kind="stable")[:TERMS_A_POST].tolist()
    return {tokens.terms[index]: int(values[index]) for index in best if values[index]}
