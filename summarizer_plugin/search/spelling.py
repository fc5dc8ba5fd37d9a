"""Finds the word that a reader may have meant, in the texts that they are allowed to see."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from ..index.query import Condition, Phrase, Query
from ..text import CJK, WORD, fold
from ..text.scripts import has_cjk
from ..text.segmenters import Cut
from .parsing import RUN_OR_WORD, QueryError, readable, words_of
from .scope import Scope

MOST_WORDS = 6
POSTS_A_WORD = 25
SIMILARITY = 0.74
CHARS_A_TEXT = 20_000


def correct(scopes: Sequence[Scope], query: str) -> str | None:
    """Return the query with its unknown words corrected, if that finds something."""
    query = readable(query)
    if not scopes:
        return None
    words = words_of(query, scopes[0].summarizer.cut)
    if len(words) > MOST_WORDS:
        return None

    def finds(text: str) -> bool:
        queries = ((scope, scope.parse(text)) for scope in scopes)
        try:
            return any(parsed and scope.best(parsed, 1) for scope, parsed in queries)
        except QueryError:
            return False

    def corrected(pieces: list[str]) -> str | None:
        text, at = query, 0
        for piece in pieces:
            at = fold(text).index(piece, at)
            better = piece if len(piece) < 2 or finds(piece) else _correction(piece, scopes)
            if not better:
                return None
            if better != piece:
                text = text[:at] + better + text[at + len(piece) :]
            at += len(better)
        return text if text != query and finds(text) else None

    # Whole runs of Chinese first, since a slip misleads the segmenter.
    runs = [run or word for run, word in RUN_OR_WORD.findall(fold(query))]
    return corrected(runs) or (corrected(words) if words != runs else None)


def _correction(word: str, scopes: Sequence[Scope]) -> str | None:
    texts = (text for query in nearby_queries(word) for text in _texts(query, scopes))
    return closest(word, texts, scopes[0].summarizer.cut)


def _texts(query: Query, scopes: Sequence[Scope]) -> Iterator[str]:
    for scope in scopes:
        keys = [key for key, _ in scope.best(query, POSTS_A_WORD)]
        for record in scope.index.texts(scope.source, keys).values():
            yield f"{record.title}\n{record.text}"


def nearby_queries(word: str) -> list[Query]:
    """Return queries for posts that may hold the right spelling of a folded word."""
    if has_cjk(word):
        halves = (word[: len(word) // 2], word[len(word) // 2 :])
        near = far = tuple(Phrase(tuple(half)) for half in halves if half)
    else:
        # A slip in the first letters is looked for only in titles and keywords.
        near, far = (Phrase((word[:3],), prefix=True),), (Phrase((word[:1],), prefix=True),)
    return [Query(Condition((near,))), Query(Condition((far,), ("title", "keywords")))]


def closest(word: str, texts: Iterable[str], cut: Cut) -> str | None:
    """Return the most alike word of the texts, and of equally alike ones the commonest."""
    pattern = _one_character_off(word) if has_cjk(word) else WORD
    counts: Counter[str] = Counter()
    for text in texts:
        text = text[:CHARS_A_TEXT]
        counts.update(text[m.start() : m.end()].lower() for m in pattern.finditer(fold(text)))
    if has_cjk(word):
        return next((each for each, _ in counts.most_common(20) if _is_plausible(each, cut)), None)
    matcher, scored = SequenceMatcher(b=word), []
    for candidate, count in counts.items():
        matcher.set_seq1(fold(candidate))
        if abs(len(candidate) - len(word)) <= 2 and matcher.quick_ratio() >= SIMILARITY:
            scored.append((matcher.ratio(), count, candidate))
    similarity, _, best = max(scored, default=(0.0, 0, ""))
    return best if similarity >= SIMILARITY else None


def _is_plausible(chinese: str, cut: Cut) -> bool:
    """Two or three characters stand together by chance, unless they are a word."""
    return len(chinese) > 3 or len(cut(fold(chinese))) == 1


def _one_character_off(word: str) -> re.Pattern[str]:
    return re.compile("|".join(f"{word[:n]}[{CJK}]{word[n + 1 :]}" for n in range(len(word))))
