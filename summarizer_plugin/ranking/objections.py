"""What an editor would not publish in a summary, or would think twice about."""

import re
from dataclasses import dataclass, field

from ..text import Role, fold
from ..text.blocks import GAP
from ..text.scripts import has_cjk, language_of
from ..text.segmenters import Cut
from ..text.wordlists import word_list
from . import cues
from .base import NOTICE, Context, Objection

BOILERPLATE_POSTS = 3
_TOP, _BOTTOM, _CLOSING = 6, 10, 3  # sentences, among which notices stand
_LATE_IN_SENTENCE = 60  # bytes, which weigh Chinese about right
_SHORTEST_WITHOUT_STOP = 60  # bytes too
_HEADLINES, _SHORTEST_HEADLINE = 4, 30  # a text with no title may open with its headlines
_LONGEST_CHECKED = 600

_STOPS = tuple(".!?。｡।؟…~")
_PAIRS = ("()", "“”", "「」", "《》")
_SPEAKER = re.compile(r"(?:[A-Z][a-z]+ [A-Z][a-z]+|[A-Z]{2}): [A-Z]")
_ACRONYM = re.compile("[A-Z]{2}")
_RESIDUE = re.compile(r"://|www\.|@\w+\.\w|\{|\}|</|/>|\]\(|\*\*|\\[a-z]{2}|:=|=>|`|\|(?![^《]*》)")
_DECORATION = re.compile(r"[^\w\"“「《(.!?。]*+")
# Before a colon: a word that leaves the sentence open, or that promises what follows.
_OPEN_ENDED = re.compile(
    r"\b(?:is|are|was|were|be|to|of|for|with|by|in|like|as|that|which|this|so|says?|said|wrote"
    r"|includes?|including|example|here)$"
    r"|\b(?:here's|here (?:is|are)|following|these|two|three|four|five|few)\b"
    r"|(?:[是有为说道即的]|包括|包含|涉及|例如|比如|例子|[两几三四五\d] ?[个点种步类][^,]*)$"
)

_NONE = Objection("", 1.0)
_NOTICE = Objection(NOTICE)
_LEANS = "leans on the sentence before"
_POINTS = "points at something else"


@dataclass(frozen=True)
class Objections:
    """A `Ranking.objection` for one document."""

    sentences: list[str]
    roles: list[Role]
    title: str
    language: str
    boilerplate: frozenset[int]
    cut: Cut
    _asides: dict[int, Objection] = field(default_factory=dict)
    _faults: dict[int, Objection] = field(default_factory=dict)
    _leanings: dict[int, Objection] = field(default_factory=dict)

    @classmethod
    def of(cls, context: Context) -> "Objections":
        document, count = context.document, context.frequencies.counts.get
        marks, blocks = document.fingerprints, document.blocks
        repeated = frozenset(i for i in marks if count(marks[i], 0) >= BOILERPLATE_POSTS)
        return cls(
            document.sentences,
            [blocks[block].role for block in document.sentence_blocks.tolist()],
            fold(document.title),
            document.language,
            # If everything repeats, the site has copies of this post, not boilerplate.
            repeated if len(repeated) < len(marks) else frozenset(),
            context.cut,
        )

    def __call__(self, index: int, follows_chosen: bool) -> Objection:
        """The gravest objection."""
        worst = self._aside(index)
        if worst.factor and index not in self._faults:
            self._faults[index] = self._fault(index)
        worst = _worse(worst, self._faults.get(index, _NONE))
        if worst.factor and not follows_chosen:
            if index not in self._leanings:
                self._leanings[index] = self._leaning(index)
            worst = _worse(worst, self._leanings[index])
        return worst

    def is_prose(self, index: int) -> bool:
        """Is it the post itself, rather than a byline, a notice or an epigraph?"""
        return self._aside(index).factor > 0.5 and not self._is_foreign(self.sentences[index])

    def _aside(self, index: int) -> Objection:
        """Is the sentence about the page, rather than part of the post?"""
        if index not in self._asides:
            self._asides[index] = _NOTICE if index in self.boilerplate else self._notice(index)
        return self._asides[index]

    def _notice(self, index: int) -> Objection:
        text, cut = self._folded(index), self.cut
        if cues.BYLINE.find(text, cut) or text.startswith("©"):
            return _NOTICE
        is_apart = self.roles[index] in (Role.NOTE, Role.QUOTE)
        is_at_edge = not _TOP <= index < len(self.sentences) - _BOTTOM
        if (found := cues.NOTICE.find(text, cut)) and not self._is_subject(found[0]):
            return _NOTICE if is_apart or is_at_edge else Objection(NOTICE, 0.5)
        if (found := cues.APPEAL.find(text, cut)) and not self._is_subject(found[0]):
            is_afterthought = len(text[: found.start()].encode()) > _LATE_IN_SENTENCE
            is_last = index >= len(self.sentences) - _CLOSING
            return Objection(NOTICE, 0.8 if is_afterthought else 0.0 if is_last else 0.5)
        hint = is_apart and is_at_edge and cues.NOTICE_HINT.find(text, cut)
        return _NOTICE if hint and not self._is_subject(hint[0]) else _NONE

    def _is_subject(self, phrase: str) -> bool:
        """A post titled "Why readers subscribe" may say "subscribe" as often as it likes."""
        word = phrase[:2] if has_cjk(phrase) else max(phrase.split(), key=len)[:7]
        return word in self.title

    def _leaning(self, index: int) -> Objection:
        text, cut = self._folded(index), self.cut
        if _ACRONYM.match(self.sentences[index]):  # IT, not it
            return _NONE
        if cues.CONNECTIVE.find(text, cut):
            found = Objection(_LEANS)
        elif cues.BACK_REFERENCE.find(text, cut):
            found = Objection(_LEANS, 0.5)
        elif cues.REFERENCE.find(text, cut):
            return Objection(_LEANS, 0.7)
        else:
            return _NONE
        # An opening sentence can lean only on the title, which is often shown beside a summary.
        is_opening = index == 0 or (index <= _TOP and not self.is_prose(index - 1))
        return Objection(_LEANS, 0.85) if is_opening else found

    def _fault(self, index: int) -> Objection:
        sentence, text = self.sentences[index], self._folded(index)
        if GAP in sentence:
            return Objection("lacks a formula or other words")
        if _RESIDUE.search(text):
            return Objection("code or an address")
        if cues.POINTER.find(text, self.cut):
            return Objection(_POINTS)
        if text.rstrip(".。") == self.title:
            return Objection("repeats the title")
        if _SPEAKER.match(sentence):
            return Objection("a line of dialogue")
        if self._is_foreign(sentence):
            return Objection("in another language")
        hint = Objection(_POINTS, 0.6) if cues.POINTER_HINT.find(text, self.cut) else _NONE
        return _worse(hint, self._incomplete(index, text))

    def _incomplete(self, index: int, text: str) -> Objection:
        sentence, is_item = self.sentences[index], self.roles[index] is Role.ITEM
        if len(sentence) > _LONGEST_CHECKED or not text:
            return _NONE
        if (
            sentence[0] in ",;:-–—、，；："
            or text.endswith((",", ";", "、"))
            or (text[0] == "(" and text.rstrip(".。").endswith(")"))
            or any(text.count(pair[0]) != text.count(pair[1]) for pair in _PAIRS)
            or text.count('"') % 2
        ):
            return Objection("fragment")
        is_long = len(text.encode()) >= _SHORTEST_WITHOUT_STOP
        if text[-1] == ":":  # if it is whole without what follows, `join` gives it a full stop
            opens_list = not is_item and Role.ITEM in self.roles[index + 1 : index + 2]
            is_whole = is_long and not opens_list and not _OPEN_ENDED.search(text[:-1].rstrip())
            return Objection(_POINTS, 0.75 * is_whole)
        if sentence[0].islower() and (is_item or text.partition(" ")[0] in word_list("stop_words")):
            return Objection("fragment", 0 if is_item else 0.5)
        ending = _without_trimmings(text)
        if ending.endswith("?"):
            return Objection("asks a question", 0.9)
        if ending.endswith(_STOPS):
            return Objection("trails off", 0.7) if ending.endswith(("..", "…")) else _NONE
        if not self.title and index < _HEADLINES and len(text.encode()) >= _SHORTEST_HEADLINE:
            return _NONE
        # Many Chinese bloggers leave the last stop off a paragraph.
        if is_long and not is_item and has_cjk(text):
            return _NONE if "," in text else Objection("fragment", 0.6)
        return Objection("fragment", 0.5 if is_long and not is_item else 0)

    def _folded(self, index: int) -> str:
        text = fold(self.sentences[index][:_LONGEST_CHECKED])
        return text if text[0].isalnum() or text[0] == "©" else _DECORATION.sub("", text, count=1)

    def _is_foreign(self, sentence: str) -> bool:
        if self.language == "zh":
            return not has_cjk(sentence)
        return not sentence.isascii() and language_of(sentence, 2) == "zh"


def _worse(one: Objection, other: Objection) -> Objection:
    return other if other.factor < one.factor else one


def _without_trimmings(text: str) -> str:
    """Less the quotation marks, brackets and emoji after its last stop."""
    end = len(text)
    while end and not (text[end - 1].isalnum() or text[end - 1] in _STOPS):
        end -= 1
    return text[:end]
