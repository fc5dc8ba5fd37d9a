"""What an editor would not publish in a summary, however well it scores."""

import re
from dataclasses import dataclass
from functools import cached_property

from ..text import Role, fold
from ..text.scripts import has_cjk
from . import cues
from .base import NOTICE, Context

BOILERPLATE_POSTS = 3
_STOPS = tuple(".!?。｡।؟")
_PAIRS = (("(", ")"), ("“", "”"), ("「", "」"), ("《", "》"))
_SPEAKER = re.compile(r"(?:[A-Z][a-z]+ [A-Z][a-z]+|[A-Z]{2}): [A-Z]")
_LONGEST_CHECKED = 600


@dataclass(frozen=True)
class Objections:
    """A `Ranking.objection` for one document."""

    sentences: list[str]
    roles: list[Role]
    title: str
    boilerplate: frozenset[int]

    @classmethod
    def of(cls, context: Context) -> "Objections":
        document, count = context.document, context.frequencies.counts.get
        marks = document.fingerprints
        repeated = frozenset(i for i in marks if count(marks[i], 0) >= BOILERPLATE_POSTS)
        return cls(
            document.sentences,
            [document.blocks[block].role for block in document.sentence_blocks.tolist()],
            fold(document.title),
            # If everything repeats, the site has copies of this post, not boilerplate.
            repeated if len(repeated) < len(marks) else frozenset(),
        )

    def __call__(self, index: int, follows_chosen: bool) -> str:
        if self.is_aside(index):
            return NOTICE
        text = fold(self.sentences[index][:_LONGEST_CHECKED])
        if not follows_chosen and index and cues.LEANS.match(text) and not self.is_aside(index - 1):
            return "leans on the sentence before"
        if self.sentences[index].endswith((":", "：")) or cues.POINTS.search(text):
            return "points at something else"
        if self._is_fragment(index, text):
            return "fragment"
        if text.rstrip(".。") == self.title:
            return "repeats the title"
        if _SPEAKER.match(self.sentences[index]):
            return "a line of dialogue"
        return "code or an address" if cues.RESIDUE.search(text) else ""

    def is_aside(self, index: int) -> bool:
        """Is the sentence about the page, rather than part of the post?"""
        if index in self.boilerplate:
            return True
        text = fold(self.sentences[index][:_LONGEST_CHECKED])
        notice = cues.CHINESE_NOTICE if has_cjk(text) else cues.ENGLISH_NOTICE
        return bool(cues.BYLINE.match(text) or notice.search(text))

    def _is_fragment(self, index: int, text: str) -> bool:
        if len(text) == _LONGEST_CHECKED:
            return False
        if any(text.count(opener) != text.count(closer) for opener, closer in _PAIRS):
            return True
        if (
            text.count('"') % 2
            or text[0] in ",;:-–—、"
            or text.endswith((",", ";", "、", "..", "…"))
        ):
            return True
        if text[0] == "(" and text.rstrip(".。").endswith(")"):
            return True
        if self.roles[index] == Role.ITEM and self.sentences[index][0].islower():
            return True
        if text.rstrip("\"'”」』)").endswith(_STOPS):
            return False
        # Many Chinese bloggers leave the last stop off a paragraph.
        is_running_text = "," in text and has_cjk(text) and len(text) > 20
        return not (is_running_text and self.roles[index] != Role.ITEM and self._omits_stops)

    @cached_property
    def _omits_stops(self) -> bool:
        pairs = zip(self.sentences, self.roles, strict=True)
        ends = [text[-1] for text, role in pairs if role == Role.PARAGRAPH and "，" in text]
        return sum(map(str.isalnum, ends)) > len(ends) / 10
