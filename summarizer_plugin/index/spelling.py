"""Finds the word that a reader may have meant, in the texts that they are allowed to see."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher

from summarizer_plugin.text import CJK, WORD, fold
from summarizer_plugin.text.scripts import has_cjk
from summarizer_plugin.text.segmenters import load_segmenter

from .query import Condition, Phrase, Query

SIMILARITY = 0.74
CHARS_A_TEXT = 20_000


def nearby_queries(word: str) -> list[Query]:
    """Return queries for posts that may hold the right spelling of a folded word."""
    if has_cjk(word):
        halves = (word[: len(word) // 2], word[len(word) // 2 :])
        near = far = tuple(Phrase(tuple(half)) for half in halves if half)
    else:
        # A slip in the first letters is looked for only in titles and keywords.
        near, far = (Phrase((word[:3],), prefix=True),), (Phrase((word[:1],), prefix=True),)
    return [Query(Condition((near,))), Query(Condition((far,), ("title", "keywords")))]


def closest(word: str, texts: Iterable[str]) -> str | None:
    """Return the most alike word of the texts, and of equally alike ones the commonest."""
    pattern = _one_character_off(word) if has_cjk(word) else WORD
    counts: Counter[str] = Counter()
    for text in texts:
        text = text[:CHARS_A_TEXT]
        counts.update(text[m.start() : m.end()].lower() for m in pattern.finditer(fold(text)))
    if has_cjk(word):
        return next((each for each, _ in counts.most_common(20) if _is_plausible(each)), None)
    matcher, scored = SequenceMatcher(b=word), []
    for candidate, count in counts.items():
        matcher.set_seq1(fold(candidate))
        if abs(len(candidate) - len(word)) <= 2 and matcher.quick_ratio() >= SIMILARITY:
            scored.append((matcher.ratio(), count, candidate))
    similarity, _, best = max(scored, default=(0.0, 0, ""))
    return best if similarity >= SIMILARITY else None


def _is_plausible(chinese: str) -> bool:
    """Two or three characters stand together by chance, unless they are a word."""
    return len(chinese) > 3 or len(load_segmenter("rjieba").cut(fold(chinese))) == 1


def _one_character_off(word: str) -> re.Pattern[str]:
    return re.compile("|".join(f"{word[:n]}[{CJK}]{word[n + 1 :]}" for n in range(len(word))))
