"""Finds a query's words in a text, and writes the text as HTML with them marked."""

import html
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..index.tokens import COMPOUND, RUN, is_unspaced, pieces, stem, tokens_of, variants_of
from ..text import fold
from .planning import Wanted

MOST_WORDS = 16  # The rarest of a long query.
MOST_TRIES = 300  # A text may have a word's first letters any number of times.


class Needle(NamedTuple):
    """Chinese is found as it is. Another word is found by how it starts, and then by its stem."""

    opening: str
    token: str
    word: int
    weight: float
    then: tuple["Needle", ...] = ()  # The rest of a phrase.


class Span(NamedTuple):
    start: int
    end: int
    needle: Needle


def needles_of(wanted: Sequence[Wanted]) -> list[Needle]:
    """Return what to look for, rarest first."""
    needles: dict[tuple[str, str, object], Needle] = {}
    for number, each in enumerate(sorted(wanted, key=lambda each: -each.rarity)[:MOST_WORDS]):
        for spelling in [each.typed.folded] if each.quoted else each.spellings:
            parts = list(_parts(spelling, number, each.rarity))
            if len(parts) == 1 and not each.quoted and is_unspaced(spelling) and len(spelling) > 2:
                # Of a long word, a part is worth showing too.
                share = each.rarity / (len(spelling) - 1)
                for at in range(len(spelling) - 1):
                    pair = spelling[at : at + 2]
                    needles.setdefault(
                        (pair, "", ()), Needle(pair, "", -100 * number - at - 1, share)
                    )
            elif parts:
                needle = parts[0]._replace(then=tuple(parts[1:]))
                needles.setdefault((needle.opening, needle.token, needle.then), needle)
    return list(needles.values())


def find(needle: Needle, text: str, folded: str, start: int, stop: int) -> Iterator[Span]:
    at = start - 1
    for _ in range(MOST_TRIES):
        at = folded.find(needle.opening, at + 1, stop)
        if at < 0:
            return
        end = _end(needle, text, folded, at)
        for following in needle.then:
            if end:
                next_at = folded.find(following.opening, end, end + 6 + len(following.opening))
                follows = next_at >= 0 and not any(map(str.isalnum, folded[end:next_at]))
                end = _end(following, text, folded, next_at) if follows else 0
        if end:
            yield Span(at, end, needle)


def spans_in(
    text: str, folded: str, needles: Iterable[Needle], start: int, stop: int
) -> list[Span]:
    found = (islice(find(needle, text, folded, start, stop), 40) for needle in needles)
    return sorted(span for spans in found for span in spans)


def highlight(text: str, needles: Iterable[Needle]) -> str:
    """Escape text, with its matches in <mark>."""
    return marked(text, spans_in(text, fold(text), needles, 0, len(text)), 0, len(text))


def marked(text: str, spans: Iterable[Span], start: int, stop: int) -> str:
    merged: list[list[int]] = []
    for first, end, _ in spans:
        if not start <= first < stop:
            continue
        if merged and first <= merged[-1][1]:
            merged[-1][1] = max(merged[-1][1], min(end, stop))
        else:
            merged.append([first, min(end, stop)])
    parts = []
    for first, end in merged:
        parts += [html.escape(text[start:first]), "<mark>", html.escape(text[first:end]), "</mark>"]
        start = end
    return "".join(parts) + html.escape(text[start:stop])


def _parts(spelling: str, word: int, weight: float) -> Iterator[Needle]:
    for number, stretch in enumerate(RUN.sub(r"\0\g<0>\0", spelling).split("\0")):
        if number % 2:
            yield Needle(stretch, "", word, weight)
            continue
        for piece in filter(COMPOUND.match, pieces(stretch)):
            for token in tokens_of(piece):
                yield Needle(_opening(token), token, word, weight)


def _opening(token: str) -> str:
    # Stemming may rewrite a word's last letters, as in dying and die.
    cut = 2 if token.endswith("ie") else 1 if token[-1] in "eil" else 0
    return token[: max(1, len(token) - cut)]


def _end(needle: Needle, text: str, folded: str, at: int) -> int:
    """Return where the word that starts here ends, or 0 if it is not the needle's."""
    if not needle.token:
        return at + len(needle.opening)
    before = folded[at - 1] if at else " "
    if before.isalnum() and not is_unspaced(before):
        is_hump = text[at].isupper() and text[at - 1].islower()
        if not (is_hump or (before.isalpha() and folded[at].isdigit())):
            return 0
    found = COMPOUND.match(folded, at, at + 200)
    if not found:
        return 0
    piece = found[0]
    if tokens_of(piece) == (needle.token,):
        return found.end()
    # The first of its parts: the node of Node.js, the hash of HashMap.
    for end in range(at + len(needle.opening), min(found.end(), at + len(needle.token) + 8)):
        if _is_joint(text[end - 1], text[end]) and stem(folded[at:end]) == needle.token:
            return end
    return found.end() if needle.token in variants_of(piece) else 0


def _is_joint(left: str, right: str) -> bool:
    return (
        right in "-_.'"
        or (left.islower() and right.isupper())
        or (left.isalpha() and right.isdigit())
    )
