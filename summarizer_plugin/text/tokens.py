"""Words, and the terms that ranking sees in them."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from ..errors import check_choice, require_extra
from .boundaries import Ints, split_tokens, texts_of
from .folding import fold
from .kinds import Kind, kind_of
from .lexicon import Lexicon
from .scripts import HAN
from .segmenters import DEFAULT_SEGMENTER, SEGMENTERS, Segmenter, load_segmenter
from .stemming import stem_word

_CACHE_SIZE = 200_000
_is_chinese = re.compile(f"[{HAN}]+").fullmatch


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
        self._lexicon = Lexicon(self._describe)

    def __reduce__(self) -> tuple[Any, ...]:
        """A segmenter cannot be pickled, so another process loads its own."""
        return type(self), (self._name, self._given_stop_words, self._given_dictionary)

    def cut(self, folded: str) -> list[str]:
        """Cut text with the chosen segmenter and dictionary. The pieces add up to the text."""
        return self._segmenter.cut(folded)

    def bounds(self, folded: str) -> Ints:
        """As `split_tokens` gives them, but the user's entries are one token each."""
        bounds = split_tokens(folded, self.cut)
        return self._join_phrases(folded, bounds) if self._phrases else bounds

    def lexicon(self) -> Lexicon:
        """Its keys are its own, so keep to one lexicon for one text."""
        if len(self._lexicon) > _CACHE_SIZE:
            self._lexicon = Lexicon(self._describe)
        return self._lexicon

    def terms(self, text: str) -> list[str]:
        """The ranking terms of a plain text, in order."""
        lexicon, folded = self.lexicon(), fold(text) + "\n"
        entries = lexicon.look_up(folded, self.bounds(folded))
        return lexicon.terms(entries.key[entries.kind > 0])

    def _describe(self, word: str) -> tuple[str, int]:
        bare = (self._phrases.get(word.replace(" ", "")) or word).removesuffix("'s")
        kind = Kind.USER if bare in self._dictionary else kind_of(bare, lambda: self._segmenter)
        if not kind or (term := _term(bare)) in self._stop_terms:
            return "", 0
        return term, int(kind)

    def _join_phrases(self, folded: str, bounds: Ints) -> Ints:
        """Join whole words that spell a user's entry. Joining can never split a longer word."""
        words = texts_of(folded, bounds, np.arange(len(bounds) - 1))
        phrases, is_kept = self._phrases, np.ones(len(bounds), bool)
        for first in [index for index, word in enumerate(words) if word in phrases]:
            spelt = ""
            for last in range(first, len(words) if is_kept[first] else first):
                spelt += words[last]
                if spelt not in phrases:
                    break
                if phrases[spelt]:
                    is_kept[first + 1 : last + 1] = False
        return bounds[is_kept]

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
        chinese = sorted(filter(_is_chinese, self._dictionary))
        return load_segmenter(self._name, tuple(chinese)) if chinese else load_segmenter(self._name)


def _term(word: str) -> str:
    word = word.replace(" ", "_")
    return stem_word(word) if word[-1:].isascii() else word


def _checked_words(name: str, words: Iterable[str]) -> tuple[str, ...]:
    if isinstance(words, str) or not isinstance(words, Iterable):
        raise ValueError(f"{name} must be a list of words, not {words!r}")
    words = tuple(words)
    for word in words:
        if not isinstance(word, str):
            raise ValueError(f"{name} must hold only strings, not {word!r}")
    return tuple(" ".join(word.split()) for word in words if word.strip())
