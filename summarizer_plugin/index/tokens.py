"""The tokens that matching uses: every Chinese character, and the stem of every other word.

A Chinese word is then a phrase of characters, so it is found inside longer words too, whatever a
segmenter would make of them. No word is left out: stop lists are for ranking only.
"""

import hashlib
import re
from collections.abc import Iterator
from functools import lru_cache

from ..text import CJK, WORD, fold, stem_words

MAX_TOKEN_CHARS = 100
# Punctuation between Chinese characters is kept, so that 参数，据说 does not match 数据.
# A line end is kept for the same reason.
PIECE = re.compile(
    rf"([{CJK}]++(?:[^\w\n]{{1,8}}+[{CJK}]++)*+)|([a-z]++(?=[ ,\n])|{WORD.pattern}|\n)"
)


def spaced_tokens(text: str) -> str:
    """Return a text's tokens with spaces between them.

    >>> spaced_tokens("Caching 資料 in C++")
    'cach 资 料 in c++'
    """
    pieces = PIECE.findall(fold(text))
    return " ".join([" ".join(run) if run else word_tokens(word) for run, word in pieces])


def tokens(text: str) -> tuple[str, ...]:
    return tuple(spaced_tokens(text).split())


def located_tokens(folded: str, start: int) -> Iterator[tuple[str, int]]:
    """Yield the tokens of folded text from a position on, each with where it ends."""
    for piece in PIECE.finditer(folded, start, start + 2000):
        if piece[1]:
            characters = enumerate(piece[1], piece.start() + 1)
            yield from ((each, end) for end, each in characters if not each.isspace())
        else:
            yield from ((token, piece.end()) for token in word_tokens(piece[2]).split())


@lru_cache(maxsize=100_000)
def word_tokens(word: str) -> str:
    if word == "\n":
        return "¶"
    word = word[:MAX_TOKEN_CHARS]
    name, dot, _ = word.partition(".")
    # Node finds Node.js, but not the reverse.
    return f"{word_tokens(name)} {word}" if dot and name.isalpha() else stem_words([word])[0]


def exact_title_term(title: str) -> str:
    """Return a term that stands for a whole title, whatever its spacing and punctuation."""
    words = "".join(token for token in tokens(title) if token[0].isalnum())
    return "=" + hashlib.sha256(words.encode()).hexdigest()[:16]
