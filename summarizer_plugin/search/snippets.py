"""The part of a post that best answers a query, cut and escaped once for every back end."""

import re
from collections.abc import Iterable, Sequence
from textwrap import dedent
from typing import NamedTuple

from ..index import IndexedPost
from ..text import fold, split_sentences
from .marking import Needle, Span, find, highlight, marked, spans_in

CHINESE_CHARS, OTHER_CHARS = 160, 320
GAP = " … "
# Every sentence is about the title, so its words say little about which one to show.
TITLE_WORD = 0.2
REPEATED = 0.3  # What a word adds that the snippet has already.
EARLY, FOLLOWS = 0.1, 0.03  # Beside 1 for all of the query's words.
FRAGMENT = 0.5  # Whole sentences come before headings and cells.
LEFTOVER = 0.15  # Of the room. In less, no sentence is shown in part.
CODE = 0.7  # Code is shown if it matches better than prose even so.
CODE_LINES = 3
# Bounds on the work for one hit, however long the post.
PLACES, REACH = 16, 1500
_FULL_STOP = re.compile(r"""[.!?。！？]["'”’」)）]*$""")
_CLAUSE_END = re.compile(r"[，；：、,;:] ?| ")


class Snippet(NamedTuple):
    html: str
    is_code: bool = False


class Passage(NamedTuple):
    start: int
    end: int
    words: set[int]
    bonus: float = 0.0  # For its place in the text.
    is_whole: bool = True


def snippet(post: IndexedPost, needles: Sequence[Needle]) -> Snippet:
    """Return the best sentences, lines of code that match better, or else the summary."""
    title, whole = fold(post.title), sum({each.word: each.weight for each in needles}.values())
    weights = {each.word: each.weight / whole for each in needles}
    for word in {each.word for each in needles if each.opening in title}:
        weights[word] *= TITLE_WORD
    prose = _Text(post.text, needles, weights)
    sentences = prose.sentences()
    in_prose = max((prose.weigh(each.words) for each in sentences), default=0)
    if post.code and in_prose < CODE * sum(weights.values()):
        code = _Text(post.code, needles, weights)
        if CODE * code.weigh({each.word for each in code.needles}) > in_prose:
            for line in code.paragraphs()[:1]:
                if CODE * code.weigh(line.words) > in_prose:
                    return Snippet(code.lines_from(line), is_code=True)
    if in_prose:
        return Snippet(prose.fill(sentences))
    if post.summary:
        return Snippet(highlight(post.summary, needles))
    return Snippet(prose.show(0, len(post.text), _room(post.text[:REACH])))


class _Text:
    def __init__(self, text: str, needles: Sequence[Needle], weights: dict[int, float]) -> None:
        self.text, self.folded, self.weights = text, fold(text), weights
        present = (each for each in needles if each.opening in self.folded)
        self.needles = sorted(present, key=lambda each: -weights[each.word])
        self.spans: list[Span] = []

    def weigh(self, words: Iterable[int]) -> float:
        return sum(map(self.weights.__getitem__, words))

    def paragraphs(self) -> list[Passage]:
        """Return the most promising line, and another if that is short or lacks a word."""
        text, folded, needles = self.text, self.folded, self.needles
        promises: dict[tuple[int, int], tuple[float, set[int]]] = {}
        places = PLACES if len({each.word for each in needles}) > 1 else 5
        for needle in needles:
            for at, _, _ in find(needle, text, folded, 0, len(text), (places + 1) // 2):
                places -= 1
                start = text.rfind("\n", 0, at) + 1
                start += (at - start) // REACH * REACH
                end = text.find("\n", at, start + 2 * REACH)
                end = min(len(text), start + 2 * REACH) if end < 0 else end
                if (start, end) not in promises:
                    part = folded[start:end]
                    words = {each.word for each in needles if each.opening in part}
                    share = 1 if _FULL_STOP.search(part[-4:]) else FRAGMENT
                    promises[start, end] = self.weigh(words) * share, words
            if places <= 0:
                break
        found: list[Passage] = []
        for start, end in sorted(promises, key=lambda line: (-promises[line][0], line)):
            if found and not promises[start, end][1] - found[0].words:
                first = text[found[0].start : found[0].end]
                if len(first) > _room(first) / 3:
                    continue
            spans = spans_in(text, folded, needles, start, end)
            found.append(Passage(start, end, {word for _, _, word in spans}))
            self.spans = sorted(self.spans + spans)
            if len(found) == 2:
                break
        return found

    def sentences(self) -> list[Passage]:
        found = []
        for at, stop, *_ in self.paragraphs():
            for place, sentence in enumerate(split_sentences(self.text[at:stop]), 1 + (at > 0)):
                at = self.text.find(sentence, at)
                end = at + len(sentence)
                words = {word for start, _, word in self.spans if at <= start < end}
                is_whole = bool(_FULL_STOP.search(sentence[-4:]))
                found.append(Passage(at, end, words, EARLY / place, is_whole))
                at = end
        return found

    def fill(self, sentences: list[Passage]) -> str:
        """Take the best sentence, then those that add most, then those that follow."""
        text = self.text
        shown: set[int] = set()
        ends: set[int] = set()

        def worth(each: Passage) -> float:
            matched = self.weigh(each.words) - (1 - REPEATED) * self.weigh(each.words & shown)
            placed = each.bonus + FOLLOWS * (each.start in ends)
            return (matched + placed) * (1 if each.is_whole else FRAGMENT)

        best: Passage | None = max((each for each in sentences if each.words), key=worth)
        assert best
        room = _room(text[best.start : best.end])
        least, chosen = LEFTOVER * room, []
        while best:
            start, end = best.start, best.end
            chosen.append((start, end, self.show(start, end, room)))
            shown |= best.words
            ends |= {end, end + 1} if text[end : end + 1] != "\n" else set()
            room -= end - start + len(GAP)
            sentences = [
                each
                for each in sentences
                if (each.end - each.start <= room or (each.words and room > least))
                and (each.start >= end or each.end <= start)
                and text[each.start : each.end] != text[start:end]
            ]
            useful = (
                each
                for each in sentences
                if (each.words or each.start in ends) and (each.is_whole or each.words - shown)
            )
            best = max(useful, key=worth, default=None)
        html, last = "", 0
        for start, end, piece in sorted(chosen):
            between = text[last:start] if html else ""
            is_marked = html.endswith("…") or piece.startswith("…")
            html += (between if between in ("", " ") else " " if is_marked else GAP) + piece
            last = end
        return html

    def show(self, start: int, end: int, room: int) -> str:
        """Show as much of a stretch as there is room for, where its matches are thickest."""
        if end - start <= room:
            return marked(self.text, self.spans, start, end)
        spans = [span for span in self.spans if start <= span[0] < end]

        def worth(at: int) -> float:
            return self.weigh({word for s, e, word in spans if at <= s and e < at + room - 2})

        first = max([start, *(max(start, s - room // 4) for s, _, _ in spans[:12])], key=worth)
        first = min(first, end - room + 2)
        if first > start and (clause := _CLAUSE_END.search(self.text, first, first + room // 4)):
            first = clause.end()
        last = min(end, first + room - 2)
        if last < end and (space := self.text.rfind(" ", last - min(20, room // 8), last)) > first:
            last = space
        html = marked(self.text, spans, first, last).replace("\n", " ")
        return "…" * (first > start) + html + "…" * (last < end)

    def lines_from(self, line: Passage) -> str:
        if line.end - line.start > OTHER_CHARS:
            return self.show(line.start, line.end, OTHER_CHARS)
        lines = self.text[line.start : line.start + OTHER_CHARS + 1].split("\n")
        whole = lines if line.start + OTHER_CHARS >= len(self.text) else lines[:-1]
        return highlight(dedent("\n".join(whole[:CODE_LINES])).rstrip(), self.needles)


def _room(text: str) -> int:
    is_chinese = len(text.encode(errors="replace")) > 1.3 * len(text)
    return CHINESE_CHARS if is_chinese else OTHER_CHARS
