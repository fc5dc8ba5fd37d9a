"""The part of a post that best answers a query, cut and escaped once for every back end."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from textwrap import dedent
from typing import NamedTuple

from ..index import IndexedPost
from ..text import fold, split_sentences
from ..text.scripts import language_of
from .marking import Needle, Span, find, highlight, marked, spans_in

ROOM = {"zh": 160, "en": 320}  # characters
GAP = " … "
# Every sentence is about the title, so its words say little about which one to show.
TITLE_WORD = 0.2
REPEATED = 0.3  # What a word adds that the snippet has already.
EARLY, FOLLOWS = 0.1, 0.03  # Beside 1 for all of the query's words.
FRAGMENT = 0.5
LEFTOVER = 0.15  # Of the room. In less, no sentence is shown in part.
# Bounds on the work for one hit, however long the post.
PLACES, PARAGRAPHS, REACH = 24, 2, 1500
CODE_LINES = 3
_FULL_STOP = re.compile(r"""[.!?。！？]["'”’」)）]*$""")
_CLAUSE_END = re.compile(r"[，；：、,;:] ?| ")


class Snippet(NamedTuple):
    html: str
    is_code: bool = False


class Passage(NamedTuple):
    start: int
    end: int
    words: dict[int, float]  # The weight of each query word that it has.
    bonus: float = 0.0  # For its place in the text.
    is_whole: bool = True

    def worth(self, shown: Iterable[int] = (), follows: bool = False) -> float:
        repeated = sum(self.words.get(word, 0) for word in shown)
        matched = sum(self.words.values()) - (1 - REPEATED) * repeated
        # Whole sentences come before headings and cells.
        return (matched + self.bonus + FOLLOWS * follows) * (1 if self.is_whole else FRAGMENT)


def snippet(post: IndexedPost, needles: Sequence[Needle]) -> Snippet:
    """Return the best sentences, lines of code that match better, or else the summary."""
    title = fold(post.title)
    whole = sum({each.word: each.weight for each in needles}.values())
    weighted = [
        each._replace(weight=each.weight / whole * (TITLE_WORD if each.opening in title else 1))
        for each in needles
    ]
    prose = _Text(post.text, weighted)
    sentences = list(prose.sentences())
    in_prose = max((sum(each.words.values()) for each in sentences), default=0)
    if post.code and in_prose < 0.7 * sum({each.word: each.weight for each in weighted}.values()):
        code = _Text(post.code, weighted)
        for line in code.paragraphs()[:1]:
            if sum(line.words.values()) > 1.4 * in_prose:
                return Snippet(code.lines_from(line), is_code=True)
    if in_prose:
        return Snippet(prose.fill(sentences))
    if post.summary:
        return Snippet(highlight(post.summary, needles))
    return Snippet(prose.show(0, len(post.text), _room(post.text[:REACH])))


class _Text:
    def __init__(self, text: str, needles: Sequence[Needle]) -> None:
        self.text, self.folded = text, fold(text)
        self.needles = [each for each in needles if each.opening in self.folded]
        self.spans: list[Span] = []

    def paragraphs(self) -> list[Passage]:
        """Return the most promising lines, with their matches in `spans`."""
        text, folded = self.text, self.folded
        bounds: dict[int, int] = {}
        places = PLACES if len({each.word for each in self.needles}) > 1 else 4
        for needle in self.needles:
            for span in islice(find(needle, text, folded, 0, len(text)), (places + 1) // 2):
                places -= 1
                start = text.rfind("\n", 0, span.start) + 1
                start += (span.start - start) // REACH * REACH
                end = text.find("\n", span.start, start + 2 * REACH)
                bounds[start] = min(len(text), start + 2 * REACH) if end < 0 else end

        def promise(start: int) -> tuple[float, int]:
            part = folded[start : bounds[start]]
            words = {each.word: each.weight for each in self.needles if each.opening in part}
            return sum(words.values()) * (1 if _FULL_STOP.search(part[-4:]) else 0.7), -start

        found = []
        for start in sorted(bounds, key=promise, reverse=True)[:PARAGRAPHS]:
            spans = spans_in(text, folded, self.needles, start, bounds[start])
            found.append(Passage(start, bounds[start], _words(spans)))
            self.spans += spans
        self.spans.sort()
        return found

    def sentences(self) -> Iterator[Passage]:
        for paragraph in self.paragraphs():
            at = paragraph.start
            for number, sentence in enumerate(split_sentences(self.text[at : paragraph.end])):
                at = self.text.find(sentence, at)
                end = at + len(sentence)
                bonus = EARLY / (1 + number + (paragraph.start > 0))
                words = _words(span for span in self.spans if at <= span.start < end)
                yield Passage(at, end, words, bonus, bool(_FULL_STOP.search(sentence[-4:])))
                at = end

    def fill(self, sentences: list[Passage]) -> str:
        """Take the best sentence, then those that add most, then those that follow."""
        best = max((each for each in sentences if each.words), key=Passage.worth)
        room = _room(self.text[best.start : best.end])
        chosen, shown, least = [best], {*best.words}, LEFTOVER * room
        pieces = {best.start: self.show(best.start, best.end, room)}
        room -= best.end - best.start
        while room > len(GAP):
            said = {self.text[each.start : each.end] for each in chosen}
            ends = {each.end + step for each in chosen for step in (0, 1)}
            others = [
                each
                for each in sentences
                if (each.end - each.start + len(GAP) <= room or (each.words and room > least))
                and (each.words or (each.start in ends and self.text[each.start - 1] != "\n"))
                and (each.is_whole or each.words.keys() - shown)
                and self.text[each.start : each.end] not in said
                and all(each.start >= other.end or each.end <= other.start for other in chosen)
            ]
            if not others:
                break
            each = max(others, key=lambda each: each.worth(shown, each.start in ends))
            pieces[each.start] = self.show(each.start, each.end, room - len(GAP))
            chosen.append(each)
            shown |= each.words.keys()
            room -= each.end - each.start + len(GAP)
        html, end = "", None
        for each in sorted(chosen, key=lambda each: each.start):
            between = "" if end is None else self.text[end : each.start]
            is_marked = html.endswith("…") or pieces[each.start].startswith("…")
            html += between if between in ("", " ") else " " if is_marked else GAP
            html += pieces[each.start]
            end = each.end
        return html

    def show(self, start: int, end: int, room: int) -> str:
        """Show as much of a stretch as there is room for, where its matches are thickest."""
        if end - start <= room:
            return marked(self.text, self.spans, start, end)
        spans = [span for span in self.spans if start <= span.start < end]

        def worth(at: int) -> float:
            return sum(_words(s for s in spans if at <= s.start <= at + room * 0.8).values())

        first = max([start, *(max(start, s.start - room // 4) for s in spans[:40])], key=worth)
        first = min(first, end - room + 2)
        if first > start and (clause := _CLAUSE_END.search(self.text, first, first + room // 5)):
            first = clause.end()
        last = min(end, first + room - 2)
        if last < end and (space := self.text.rfind(" ", last - 20, last)) > first:
            last = space
        html = marked(self.text, spans, first, last).replace("\n", " ")
        return "…" * (first > start) + html + "…" * (last < end)

    def lines_from(self, line: Passage) -> str:
        room = ROOM["en"]
        if line.end - line.start > room:
            return self.show(line.start, line.end, room)
        lines = self.text[line.start : line.start + room + 1].split("\n")
        whole = lines if line.start + room >= len(self.text) else lines[:-1]
        return highlight(dedent("\n".join(whole[:CODE_LINES])).rstrip(), self.needles)


def _words(spans: Iterable[Span]) -> dict[int, float]:
    return {span.needle.word: span.needle.weight for span in spans}


def _room(text: str) -> int:
    return ROOM["en" if text.isascii() else language_of(text)]
