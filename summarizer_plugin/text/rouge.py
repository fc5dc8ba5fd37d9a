"""ROUGE-N, by which summaries are both learnt and judged."""

import re
from collections import Counter
from collections.abc import Sequence

from .folding import fold
from .scripts import CJK
from .stemming import stem_words

_TOKEN = re.compile(rf"[{CJK}]|[^\W_{CJK}]+")


def tokens(text: str) -> list[str]:
    """Chinese by character, so that no segmenter has a say; other scripts by stemmed word."""
    return stem_words(_TOKEN.findall(fold(text)))


def grams(words: Sequence[str], n: int) -> list[tuple[str, ...]]:
    return list(zip(*(words[start:] for start in range(n)), strict=False))


def f1(hits: int, given: int, wanted: int) -> float:
    return 2 * hits / max(given + wanted, 1)


def rouge_n(given: Sequence[str], wanted: Sequence[str], n: int) -> float:
    ours, theirs = Counter(grams(given, n)), Counter(grams(wanted, n))
    return f1((ours & theirs).total(), ours.total(), theirs.total())
