"""Query-focused snippets, cut and escaped once for every back end."""

import html
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from ..index.query import Phrase, Query
from ..index.tokens import located_tokens
from ..text import WORD, fold, shorten, split_sentences
from ..text.scripts import has_cjk
from ..text.segmenters import Cut, default_cut

Span = tuple[int, int]

CHINESE_CHARS, OTHER_CHARS = 120, 260
# Bounds on the work for one hit, however long the post.
MATCHES_A_WORD = 8
PARAGRAPHS = 3
REACH = 600
FULL_STOP = re.compile(r"""[.!?。！？]["'”’」)）]*$""")
CLAUSE_START = re.compile(r"[，；：、,;:] ?| ")


@dataclass(frozen=True)
class Candidate:
    start: int
    text: str
    words: frozenset[int]  # Which of the query's words it has.


def snippet(text: str, summary: str, query: Query, cut: Cut = default_cut) -> str:
    """Return HTML: the best sentence or two, or the summary if the text has no match."""
    candidates = list(_candidates(text, query))
    if not candidates:
        return highlight(summary or shorten(text[:REACH], _room(text[:REACH]), cut), query)
    # Whole sentences come before headings and cells, and earlier ones before later.
    best = max(candidates, key=lambda c: (len(c.words), _is_whole(c), -c.start))
    room = _room(best.text)
    chosen = [Candidate(best.start, _around_match(best.text, query, room, cut), best.words)]
    others = [
        each
        for each in candidates
        if each.text != best.text
        and (each.words - best.words or (_is_whole(each) and len(best.text) < room / 2))
    ]
    if others:
        second = max(others, key=lambda c: (len(c.words - best.words), _is_whole(c), -c.start))
        if second.words - best.words or len(best.text) + len(second.text) <= room:
            shortened = _around_match(second.text, query, room, cut)
            chosen.append(Candidate(second.start, shortened, second.words))
    first, *rest = sorted(chosen, key=lambda each: each.start)
    shown = highlight(first.text, query)
    for each in rest:
        between = text[first.start + len(first.text) : each.start]
        shown += (between if between in ("", " ") else " … ") + highlight(each.text, query)
    return shown


def highlight(text: str, query: Query) -> str:
    """Escape text, with its matches in <mark>."""
    folded = fold(text)
    spans = sorted(span for group in query.phrases for span in _spans(folded, group))
    parts, done = [], 0
    for start, end in _merged(spans):
        parts += [html.escape(text[done:start]), f"<mark>{html.escape(text[start:end])}</mark>"]
        done = end
    return "".join(parts) + html.escape(text[done:])


def _candidates(text: str, query: Query) -> Iterator[Candidate]:
    """Yield the matching sentences of the most promising paragraphs."""
    folded, groups = fold(text), query.phrases
    # With several words, the place where they meet may be far down.
    most = MATCHES_A_WORD * min(len(groups), 3) ** 2
    paragraphs: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for number, group in enumerate(groups):
        for start, _ in itertools.islice(_spans(folded, group), most):
            paragraphs[text.rfind("\n", 0, start) + 1].append((start, number))

    def promise(start: int) -> tuple[int, bool, int]:
        end = _line_end(text, start)
        is_prose = bool(FULL_STOP.search(text, max(start, end - 4), end))
        return len({number for _, number in paragraphs[start]}), is_prose, -start

    for line in sorted(paragraphs, key=promise, reverse=True)[:PARAGRAPHS]:
        matches = paragraphs[line]
        first = min(matches)[0]
        at = max(line, first - REACH)
        for sentence in split_sentences(text[at : min(_line_end(text, line), first + 4 * REACH)]):
            at = text.index(sentence, at)
            words = frozenset(n for start, n in matches if at <= start < at + len(sentence))
            if words:
                yield Candidate(at, sentence, words)
            at += len(sentence)


def _spans(folded: str, group: Iterable[Phrase]) -> Iterator[Span]:
    for phrase in group:
        opening, exact = _opening(phrase)
        for found in opening.finditer(folded):
            if exact:
                yield found.span()
            elif end := _phrase_end(folded, found.start(), phrase):
                yield found.start(), end


@lru_cache(maxsize=256)
def _opening(phrase: Phrase) -> tuple[re.Pattern[str], bool]:
    """Return a pattern for where a phrase may start, and whether it matches the whole phrase."""
    chinese = list(itertools.takewhile(has_cjk, phrase.tokens))
    if chinese:
        return re.compile(" ?".join(chinese)), len(chinese) == len(phrase.tokens)
    first = phrase.tokens[0]
    # Stemming may rewrite a word's last letters, as in dying and die.
    return re.compile(re.escape(first[: max(1, len(first) - 2)])), False


def _phrase_end(folded: str, start: int, phrase: Phrase) -> int | None:
    if start and WORD.fullmatch(folded, start - 1, start + 1):
        return None  # Inside a word.
    found = list(itertools.islice(located_tokens(folded, start), len(phrase.tokens)))
    if phrase.prefix:
        return found[0][1] if found and found[0][0].startswith(phrase.tokens[0]) else None
    return found[-1][1] if tuple(token for token, _ in found) == phrase.tokens else None


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in spans:
        if merged and start <= merged[-1][1]:
            start, earlier_end = merged.pop()
            end = max(end, earlier_end)
        merged.append((start, end))
    return merged


def _around_match(sentence: str, query: Query, room: int, cut: Cut) -> str:
    """Cut a sentence that is far too long, keeping its first match."""
    room = room * 3 // 2
    if len(sentence) <= room:
        return sentence
    folded = fold(sentence)
    firsts = (next(_spans(folded, group), None) for group in query.phrases)
    start, _ = min(filter(None, firsts), default=(0, 0))
    if start < room // 3:
        return shorten(sentence, room, cut)
    boundary = CLAUSE_START.search(sentence, start - room // 3, start)
    return "…" + shorten(sentence[boundary.end() if boundary else start :], room, cut)


def _is_whole(candidate: Candidate) -> bool:
    return bool(FULL_STOP.search(candidate.text[-4:]))


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def _room(text: str) -> int:
    return CHINESE_CHARS if has_cjk(text) else OTHER_CHARS
