"""Finds a query's words in a text, and writes the text as HTML with them marked."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from ..index.tokens import (
    COMPOUND,
    RUN,
    is_unspaced,
    opening_of,
    pieces,
    stem,
    tokens_of,
    variants_of,
)
from ..text import fold
from .planning import Wanted

MOST_WORDS = 12  # The rarest of a long query.
MOST_TRIES = 200  # A text may have a word's first letters any number of times.
MOST_MARKS = 20  # Of one word in one paragraph.
_JOINT = re.compile(r"[-_.']|(?<=[a-z])[A-Z]|(?<=[A-Za-z])\d")
_needs_escaping = re.compile("[&<>\"']").search

Span = tuple[int, int, int]  # Its start and end, and the number of its word.


class Needle(NamedTuple):
    """Chinese is found as it is. Another word is found by how it starts, and then by its stem."""

    opening: str
    token: str
    word: int
    weight: float
    then: tuple["Needle", ...] = ()  # The rest of a phrase.


def needles_of(wanted: Sequence[Wanted]) -> list[Needle]:
    """Return what to look for, rarest first."""
    needles: dict[object, Needle] = {}
    for number, each in enumerate(sorted(wanted, key=lambda each: -each.rarity)[:MOST_WORDS]):
        for spelling in [each.typed.folded] if each.quoted else each.spellings:
            if len(spelling) > 2 and RUN.fullmatch(spelling) and not each.quoted:
                # Of a long word, a part is worth showing too.
                share = each.rarity / (len(spelling) - 1)
                for at in range(min(len(spelling) - 1, MOST_WORDS)):
                    pair, part = spelling[at : at + 2], MOST_WORDS * (at + 1) + number
                    needles.setdefault(pair, Needle(pair, "", part, share))
            elif parts := list(_parts(spelling, number, each.rarity)):
                name = " ".join(part.token or part.opening for part in parts)
                needles.setdefault(name, parts[0]._replace(then=tuple(parts[1:])))
                if len(spelling) > 4 and spelling[0] in "odl" and len(parts) == 1:
                    elided = f"{spelling[0]}'{spelling[1:3]}"  # O'Reilly
                    needles.setdefault(elided, parts[0]._replace(opening=elided))
    return list(needles.values())


def find(needle: Needle, text: str, folded: str, start: int, stop: int, most: int) -> list[Span]:
    found: list[Span] = []
    opening, token, word, _, then = needle
    at = folded.find(opening, start, stop)
    for _ in range(MOST_TRIES):
        if at < 0:
            break
        end = _end(needle, text, folded, at) if token else at + len(opening)
        for following in then if end else ():
            next_at = folded.find(following.opening, end, end + 6 + len(following.opening))
            follows = next_at >= 0 and not any(map(str.isalnum, folded[end:next_at]))
            if not (end := follows and _end(following, text, folded, next_at)):
                break
        if end:
            found.append((at, end, word))
            if len(found) == most:
                break
        at = folded.find(opening, at + 1, stop)
    return found


def spans_in(
    text: str, folded: str, needles: Iterable[Needle], start: int, stop: int
) -> list[Span]:
    part, spans = folded[start:stop], []
    for needle in needles:
        if needle.opening in part:
            spans += find(needle, text, folded, start, stop, MOST_MARKS)
    return sorted(spans)


def highlight(text: str, needles: Iterable[Needle]) -> str:
    """Escape text, with its matches in <mark>."""
    return marked(text, spans_in(text, fold(text), needles, 0, len(text)), 0, len(text))


def marked(text: str, spans: Iterable[Span], start: int, stop: int) -> str:
    """Escape a stretch of text, with the spans in it marked. They must be in order."""
    cuts = [start]  # Plain and marked parts take turns.
    for first, end, _ in spans:
        if first >= stop:
            break
        if len(cuts) > 1 and first <= cuts[-1]:
            cuts[-1] = max(cuts[-1], min(end, stop))
        elif first >= start:
            cuts += (first, min(end, stop))
    parts = [text[a:b] for a, b in zip(cuts, [*cuts[1:], stop], strict=True)]
    if _needs_escaping(text, start, stop):
        parts = list(map(escape, parts))
    parts[1::2] = [f"<mark>{part}</mark>" for part in parts[1::2]]
    return "".join(parts)


def _parts(spelling: str, word: int, weight: float) -> Iterator[Needle]:
    for piece in pieces(spelling):
        if is_unspaced(piece):
            yield Needle(piece, "", word, weight)
        elif piece[0].isalnum():
            yield from (Needle(opening_of(each), each, word, weight) for each in tokens_of(piece))


def _end(needle: Needle, text: str, folded: str, at: int) -> int:
    """Return where the word that starts here ends, or 0 if it is not the needle's."""
    if not needle.token:
        return at + len(needle.opening)
    before = text[at - 1] if at else " "
    if before.isalnum() and not is_unspaced(before) and not _JOINT.match(text, at):
        return 0
    found = COMPOUND.match(folded, at, at + 200)
    length = _length(needle.token, text[at : found.end()]) if found else 0
    return length and at + length


@lru_cache(maxsize=10_000)
def _length(token: str, written: str) -> int:
    """Return how much of a compound is the token: all, its first part, or none."""
    piece = fold(written)
    if tokens_of(piece) == (token,):
        return len(piece)
    for joint in _JOINT.finditer(written, 1):
        if stem(piece[: joint.start()]) == token:
            return joint.start()  # The node of Node.js, the hash of HashMap.
    return len(piece) if token in variants_of(piece) else 0
