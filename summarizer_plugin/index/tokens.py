"""The terms by which a post is found: characters, stems, and each pair of neighbours.

A Chinese word is a run of pairs, so it is found inside longer words too, whatever a segmenter
would make of them. No word is left out.
"""

import re
from collections import Counter
from functools import lru_cache
from itertools import chain, filterfalse, pairwise

from ..text import CJK, WORD, fold, stem_words

# Korean has spaces, but its particles are written on to the noun.
UNSPACED = CJK + "\uac00-\ud7a3"
MAX_TOKEN_CHARS = 100
BREAK = "¶"  # No pair and no phrase crosses a line end, or punctuation in Chinese.

# What a term starts with says what it is. Plain terms are tokens and pairs of them.
SPELT = "="  # a word as written, where that is not its stem
PART = "^"  # one part of a camelCase name
FLAG = "-"  # a word that is written as a command's option

_WORD = WORD.pattern.replace(CJK, UNSPACED)
#: Words that are written as one: wi-fi, o'reilly, max_length.
COMPOUND = re.compile(rf"{_WORD}(?:[-_']{_WORD})*+")
RUN = re.compile(f"[{UNSPACED}]+")
is_unspaced = RUN.match
_PIECE = re.compile(
    rf"[a-z]++(?=[ ,\n])|[{UNSPACED}]++|{COMPOUND.pattern}|\n"
    rf"|(?<=[{UNSPACED}])[^\w\s]|[^\w\s](?=[{UNSPACED}])"
)
_JOINT = re.compile(r"[-_]|(?<=[a-z])\.(?=[a-z])")
NUMBERED = re.compile(r"([a-z]{2,}|v)(\d[\d.]*)")
_LATIN_WORD = re.compile("[A-Za-z]{5,}")
_is_camel_case = re.compile(r"[a-z][A-Z]|[A-Z]{3}[a-z]{2}").search
_FLAG = re.compile(r"-(?<![^\s(`'\"-]-)[a-z]+")
_HUMP = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


def pieces(text: str) -> list[str]:
    """Cut text into folded runs of Chinese, compounds and marks."""
    return _PIECE.findall(fold(text))


def tokens(text: str) -> list[str]:
    """Return what a phrase is compared with.

    >>> " ".join(tokens("Caching 資料, in C++"))
    'cach 资 料 ¶ in c++'
    """
    return _stream(pieces(text))


def _stream(found: list[str]) -> list[str]:
    runs = {piece for piece in {*found} if not piece.isascii() and is_unspaced(piece)}
    if not runs:
        return list(chain.from_iterable(map(tokens_of, found)))
    return list(chain.from_iterable([p if p in runs else tokens_of(p) for p in found]))


@lru_cache(maxsize=100_000)
def tokens_of(piece: str) -> tuple[str, ...]:
    """Return the tokens of any piece but a run of Chinese, whose tokens are its characters."""
    if not piece[0].isalnum():
        return (BREAK,)
    return tuple(map(stem, _words_of(piece)))


def pairs(found: list[str] | tuple[str, ...]) -> list[str]:
    return [pair for pair in map("_".join, pairwise(found)) if BREAK not in pair]


def terms_of_phrase(found: list[str] | tuple[str, ...]) -> tuple[str, ...]:
    """Return terms that every post with these tokens in a row has."""
    paired = pairs(found)
    around = [BREAK, *found, BREAK]
    alone = [b for a, b, c in zip(around, around[1:], around[2:], strict=False) if a == c == BREAK]
    return tuple(dict.fromkeys(paired + [token for token in alone if token != BREAK]))


@lru_cache(maxsize=100_000)
def spellings_of(piece: str) -> tuple[str, ...]:
    """Return the words of a piece as written, and the piece as one word."""
    if not piece[0].isalnum():
        return ()
    words = _words_of(piece)
    return (*words, joined(piece)) if 1 < len(words) < 4 else tuple(words)


@lru_cache(maxsize=100_000)
def variants_of(piece: str) -> tuple[str, ...]:
    """Return the other terms that find a piece.

    >>> variants_of("node.js"), variants_of("v3.12.1"), variants_of("caching")
    (('nodej', '=nodejs'), ('3.12', '3.12.1'), ('=caching',))
    """
    found = []
    for word in spellings_of(piece):
        found += [stem(word), SPELT + word] if stem(word) != word else [word]
        if numbered := NUMBERED.fullmatch(word):
            name, word = numbered.groups()
            found += [word] if name == "v" else [stem(name), f"{name}{word.partition('.')[0]}"]
        if word[0].isdigit():
            numbers = word.split(".")[:4]
            found += [".".join(numbers[:end]) for end in range(2, len(numbers))]
    if piece[1:2] == "'" and len(piece) > 5:
        found.append(stem(piece[2:MAX_TOKEN_CHARS]))  # Reilly, and the noun in l'homme
    return tuple(sorted({*found} - {*tokens_of(piece)}, key=lambda term: (term[0] == SPELT, term)))


@lru_cache(maxsize=20_000)
def parts_of(name: str) -> tuple[str, ...]:
    """Return terms for the parts of a camelCase name, and for each two or three in a row."""
    humps = [hump.lower() for hump in _HUMP.findall(name[:MAX_TOKEN_CHARS])]
    runs = [humps[at : at + size] for size in (2, 3) for at in range(len(humps) - size + 1)]
    singles = [PART + stem(hump) for hump in humps if len(hump) > 2]
    return (*singles, *(stem("".join(run)) for run in runs if len(run) < len(humps)))


def count_terms(text: str) -> tuple[Counter[str], set[str]]:
    """Return how often a text has each term, and its words as they are written."""
    found = pieces(text)
    stream = _stream(found)
    counts = Counter(stream + pairs(stream))
    del counts[BREAK]
    flags = _FLAG.findall(text)
    written = {*flags}
    for piece, count in Counter(found).items():
        if piece.isascii() or not is_unspaced(piece):
            written.update(spellings_of(piece))
            for variant in variants_of(piece):
                counts[variant] += count
    names = filter(_is_camel_case, filterfalse(str.islower, _LATIN_WORD.findall(text)))
    counts.update(chain(flags, *map(parts_of, names)))
    return counts, written


def has_phrase(text: str, phrase: tuple[str, ...]) -> bool:
    folded = fold(text)
    if all(map(is_unspaced, phrase)) and "".join(phrase) in folded:
        return True
    # Only lines where its words seem to stand are cut into tokens.
    wanted, seems = f" {' '.join(phrase)} ", _opening_pattern(phrase).search
    if not seems(bare := folded.replace("'", "")):
        return False
    lines = zip(folded.split("\n"), bare.split("\n"), strict=True)
    return any(seems(bare) and wanted in f" {' '.join(tokens(line))} " for line, bare in lines)


def opening_of(token: str) -> str:
    """Return how every word with this stem starts. Stemming turns dying into die."""
    cut = 2 if token.endswith("ie") else 1 if token[-1] in "eil" else 0
    return token[: max(1, len(token) - cut)]


@lru_cache(maxsize=100)
def _opening_pattern(phrase: tuple[str, ...]) -> re.Pattern[str]:
    parts = [
        re.escape(opening_of(token)) + ("[a-z]*+" if "a" <= token[-1] <= "z" else "")
        for token in phrase
        if token != BREAK
    ]
    return re.compile(r"[\W_]*?".join(parts))


def joined(piece: str) -> str:
    return "".join(_words_of(piece))[:MAX_TOKEN_CHARS]


def stem(word: str) -> str:
    is_name = len(word) == 3 and word[-1] == "s"  # iOS, AWS and DNS are not plurals.
    return word if is_name else stem_words([word])[0]


def _words_of(piece: str) -> list[str]:
    words = _JOINT.split(piece.removesuffix("'s").replace("'", ""))
    return [word[:MAX_TOKEN_CHARS] for word in words if word]
