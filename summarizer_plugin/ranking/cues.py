"""Wording that says what a sentence is for. It is all folded, and kept in `data/`."""

import re
from functools import cached_property
from itertools import accumulate, islice

from ..text.scripts import has_cjk
from ..text.segmenters import Cut
from ..text.wordlists import sections
from .weights import FOLDER


class Phrases:
    """One section of `data/cues_en.txt` and `data/cues_zh.txt`."""

    def __init__(self, section: str, *, opening: bool = False) -> None:
        self.section, self.opening = section, opening

    def find(self, folded: str, cut: Cut) -> re.Match[str] | None:
        """The first of the phrases that the text has as whole words."""
        if folded.isascii() or not has_cjk(folded):
            find = self._english.match if self.opening else self._english.search
            return find(" " + folded)
        pattern = self._chinese
        found = pattern.match(folded) if self.opening else pattern.search(folded)
        if not found:
            return None
        bounds = [0, *accumulate(map(len, cut(folded)))]
        for found in islice(pattern.finditer(folded), 1 if self.opening else None):
            ends = [end for end in bounds if 0 < end - found.start() <= len(found[0]) + 3]
            if found.start() in bounds and (
                found.end() in ends
                or any(pattern.fullmatch(folded, found.start(), e) for e in ends)
            ):
                return found
        return None

    @cached_property
    def _english(self) -> re.Pattern[str]:
        # Starting at a space is far quicker than trying every letter for a boundary.
        return re.compile(rf" (?:{self._any('en')})(?:(?<!\w)|(?![\w-]))")

    @cached_property
    def _chinese(self) -> re.Pattern[str]:
        return re.compile(self._any("zh"))

    def _any(self, language: str) -> str:
        return "|".join(sections(FOLDER / f"cues_{language}.txt")[self.section])


BYLINE = Phrases("byline", opening=True)
NOTICE, NOTICE_HINT, APPEAL = Phrases("notice"), Phrases("hint of a notice"), Phrases("appeal")
CONNECTIVE = Phrases("connective", opening=True)
BACK_REFERENCE, REFERENCE = Phrases("back reference", opening=True), Phrases("reference anywhere")
POINTER, POINTER_HINT = Phrases("pointer"), Phrases("hint of a pointer")
CLOSING_HEADING = Phrases("closing heading")
