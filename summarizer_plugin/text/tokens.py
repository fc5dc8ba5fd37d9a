"""Words, and the terms that ranking sees in them."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from ..errors import check_choice, require_extra
from .folding import fold
from .kinds import Kind, kind_of
from .scripts import HAN, KANA, NAME_DOTS, WORD, has_cjk
from .segmenters import DEFAULT_SEGMENTER, SEGMENTERS, Segmenter, load_segmenter
from .stemming import stem_words

MAX_TERM_CHARS = 100
_CACHE_SIZE = 200_000

_HAN_RUN = re.compile(f"([{HAN}]{{1,500}}(?:[{NAME_DOTS}][{HAN}]{{1,500}}){{0,9}})")
# A plain word before a space or comma is by far the commonest token, so it is tried first.
_TOKEN = re.compile(
    rf" ?([a-z]++(?=[ ,\n])|{WORD.pattern}(?:[-_']{WORD.pattern})*+"
    rf"|[\u30a1-\u30fa\u30fc]++|[{KANA}]++|[^ ])"
)


class _Cache(dict[str, tuple[str, int]]):
    """Unlike `lru_cache`, a hit is a bare dictionary look-up, and there are hundreds a post."""

    def __init__(self, compute: Callable[[str], tuple[str, int]]) -> None:
        self.compute = compute

    def __missing__(self, word: str) -> tuple[str, int]:
        if len(self) > _CACHE_SIZE:
            self.clear()
        entry = self.compute(word)
        if len(word) <= MAX_TERM_CHARS:
            self[word] = entry
        return entry


class Tokenizer:
    """Cuts folded text into words, and knows each word's term. Safe to share between threads."""

    def __init__(
        self,
        segmenter: str = DEFAULT_SEGMENTER,
        stop_words: Iterable[str] = (),
        dictionary: Iterable[str] = (),
    ) -> None:
        check_choice("segmenter", segmenter, SEGMENTERS)
        if segmenter == "jieba":
            require_extra("jieba", "jieba")
        self._name = segmenter
        self._given_stop_words = _checked_words("stop_words", stop_words)
        self._given_dictionary = _checked_words("dictionary", dictionary)
        self._known = _Cache(self._learn)

    def __reduce__(self) -> tuple[Any, ...]:
        """A segmenter cannot be pickled, so another process loads its own."""
        return type(self), (self._name, self._given_stop_words, self._given_dictionary)

    def cut(self, folded: str) -> list[str]:
        """Cut text with the chosen segmenter and dictionary. The pieces add up to the text."""
        return self._segmenter.cut(folded)

    def words(self, folded: str) -> list[str]:
        """Every token but spaces: words, numbers, punctuation and line ends."""
        parts = _HAN_RUN.split(folded) if has_cjk(folded) else [folded]
        words = _TOKEN.findall(parts[0])
        for run, rest in zip(parts[1::2], parts[2::2], strict=True):
            words += self._segmenter.cut(run) if run.isalpha() else self._cut_names(run)
            words += _TOKEN.findall(rest)
        return self._join_phrases(words) if self._phrases else words

    def describe(self, words: Iterable[str]) -> list[tuple[str, int]]:
        """Each word's term ("" if ranking ignores it) and `Kind`."""
        return list(map(self._known.__getitem__, words))

    def terms(self, text: str) -> list[str]:
        """The ranking terms of a plain text, in order."""
        return [term for term, _ in self.describe(self.words(fold(text))) if term]

    def _learn(self, word: str) -> tuple[str, int]:
        bare = word.removesuffix("'s")
        kind = Kind.USER if bare in self._dictionary else kind_of(bare, lambda: self._segmenter)
        term = _term(bare) if kind else ""
        is_ignored = term in self._stop_terms or len(word) > MAX_TERM_CHARS
        return ("", 0) if is_ignored else (term, int(kind))

    def _cut_names(self, run: str) -> list[str]:
        """Cut a run with a dot in it, keeping a foreign name such as 约翰·史密斯 whole."""
        words: list[str] = []
        for word in self._segmenter.cut(run):
            if len(words) > 1 and words[-1] in NAME_DOTS:
                words[-2:] = ["".join([*words[-2:], word])]
            else:
                words.append(word)
        return words

    def _join_phrases(self, words: list[str]) -> list[str]:
        """Join whole words that spell a user's entry. Joining can never split a longer word."""
        joined, at = [], 0
        while at < len(words):
            best, end, spelt = words[at], at + 1, ""
            for last in range(at, len(words)):
                spelt += words[last]
                if spelt not in self._phrases:
                    break
                if entry := self._phrases[spelt]:
                    best, end = entry, last + 1
            joined.append(best)
            at = end
        return joined

    @cached_property
    def _phrases(self) -> dict[str, str]:
        """Each prefix of the user's entries, less spaces; a complete one maps to its entry."""
        entries = {e.replace(" ", ""): e for e in sorted(self._dictionary | self._stop_words)}
        return {key[:n]: "" for key in entries for n in range(1, len(key))} | entries

    @cached_property
    def _dictionary(self) -> frozenset[str]:
        return frozenset(map(fold, self._given_dictionary))

    @cached_property
    def _stop_words(self) -> frozenset[str]:
        return frozenset(map(fold, self._given_stop_words))

    @cached_property
    def _stop_terms(self) -> frozenset[str]:
        return frozenset(map(_term, self._stop_words))

    @cached_property
    def _segmenter(self) -> Segmenter:
        chinese = sorted(filter(_HAN_RUN.fullmatch, self._dictionary))
        return load_segmenter(self._name, tuple(chinese)) if chinese else load_segmenter(self._name)


def _term(word: str) -> str:
    word = word.replace(" ", "_")
    return stem_words([word])[0] if word[-1:].isascii() else word


def _checked_words(name: str, words: Iterable[str]) -> tuple[str, ...]:
    if isinstance(words, str) or not isinstance(words, Iterable):
        raise ValueError(f"{name} must be a list of words, not {words!r}")
    words = tuple(words)
    for word in words:
        if not isinstance(word, str):
            raise ValueError(f"{name} must hold only strings, not {word!r}")
    return tuple(" ".join(word.split()) for word in words if word.strip())
