"""Splits what a reader typed into words, phrases and exclusions. No input is a syntax error."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..index.query import Phrase
from ..index.tokens import BREAK, COMPOUND, RUN, is_unspaced, tokens
from ..text import fold
from ..text.markup import clean
from .small_words import SMALL_WORDS

Cut = Callable[[str], list[str]]

MAX_QUERY_CHARS = 300
MAX_WORDS = 100

_PART = re.compile(r'((?<!\S)-(?=[\w"“「]))?(?:"([^"]*)"|“([^”]*)”|「([^」]*)」|([^\s"“「]+))')
_AFTER_DOT = re.compile(r"(?<=[A-Za-z][.:])[A-Za-z]")
_RUN_OR_WORD = re.compile(f"{RUN.pattern}|{COMPOUND.pattern}")


class QueryError(ValueError):
    """The query is over a limit."""


class Typed(NamedTuple):
    """A word or a phrase of the query."""

    text: str
    start: int
    small: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def folded(self) -> str:
        return fold(self.text)

    @property
    def phrase(self) -> Phrase:
        return tuple(" ".join(tokens(self.text)).strip(f"{BREAK} ").split())


@dataclass(frozen=True)
class Parsed:
    text: str
    words: tuple[Typed, ...]  # Outside quotes.
    phrases: tuple[Typed, ...]
    excluded: tuple[Typed, ...]

    def with_flags(self, flags: list[Typed], cut: Cut) -> "Parsed":
        """Read some exclusions as a command's options, which are words like any other."""
        more = [word for flag in flags for word in words_of(flag.text, flag.start, cut)]
        return replace(
            self,
            words=tuple(sorted([*self.words, *more], key=lambda word: word.start)),
            excluded=tuple(each for each in self.excluded if each not in flags),
        )


def parse(text: str, cut: Cut) -> Parsed:
    """Read words, "quoted phrases" and -exclusions. `cut` segments Chinese."""
    text = readable(text)
    words: list[Typed] = []
    phrases: list[Typed] = []
    excluded: list[Typed] = []
    for part in _PART.finditer(text):
        group = part.lastindex or 0
        typed = Typed(part[group], part.start(group))
        if part[5] and not part[1]:
            words += words_of(typed.text, typed.start, cut)
        elif typed.phrase:
            (excluded if part[1] else phrases).append(typed)
    if words and not phrases and all(word.small for word in words):
        # Nothing else was asked for, so these are meant as they stand: The Who.
        between = text[words[0].start : words[-1].end]
        if len(words) > 1 and not excluded:
            words, phrases = [], [Typed(between, words[0].start)]
        else:
            words = [word._replace(small=False) for word in words]
    check_size(sum(not word.small for word in words) + len(phrases) + len(excluded))
    return Parsed(text, tuple(words), tuple(phrases), tuple(excluded))


def check_size(words: int) -> None:
    if words > MAX_WORDS:
        raise QueryError(f"The query has more than {MAX_WORDS} words, with its synonyms.")


def readable(text: str) -> str:
    if len(text) > MAX_QUERY_CHARS:
        raise QueryError(f"The query has {len(text)} characters; the limit is {MAX_QUERY_CHARS}.")
    return printable(clean(text))


def printable(text: str) -> str:
    """Replace each control or invisible character with a space."""
    return "".join(each if each.isprintable() else " " for each in text)


def words_of(text: str, start: int, cut: Cut) -> Iterator[Typed]:
    """Split unquoted text that stands at `start` in the query."""
    for found in _RUN_OR_WORD.finditer(fold(text)):
        at = found.start()
        for word in _split_run(found[0], cut) if is_unspaced(found[0]) else [found[0]]:
            written = text[at : at + len(word)]
            is_name = len(word) > 1 and written.isupper() and word in ("it", "us", "who", "can")
            is_name |= bool(_AFTER_DOT.match(text, at))  # errors.Is
            yield Typed(written, start + at, word in SMALL_WORDS and not is_name)
            at += len(word)


def _split_run(run: str, cut: Cut) -> list[str]:
    """Split between words. Single characters in a row are a word that the segmenter lacks."""
    words: list[str] = []
    joinable = False
    for word in cut(run):
        is_single = len(word) == 1 and word not in SMALL_WORDS
        if is_single and joinable:
            words[-1] += word
        else:
            words.append(word)
        joinable = is_single
    return words
