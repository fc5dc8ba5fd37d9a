"""Chinese word segmentation and part-of-speech tags, from either build of jieba."""

import logging
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

Cut = Callable[[str], list[str]]

DEFAULT_SEGMENTER = "rjieba"
USER_TAG = "nz"  # jieba's "other proper noun"
UNKNOWN_TAG = "x"


class Segmenter(NamedTuple):
    cut: Cut
    tag: Callable[[str], str]  # of one word, which is faster than tagging running text
    frequency: Callable[[str], int]  # in the dictionary's 60 million words


def _rjieba(words: tuple[str, ...]) -> Segmenter:
    import rjieba

    jieba = rjieba.Jieba() if words else rjieba
    for word in words:
        jieba.add_word(word, max(jieba.suggest_freq(word), 1), USER_TAG)

    def tag(word: str) -> str:
        parts = jieba.tag(word, False)
        return parts[0][1] if len(parts) == 1 else UNKNOWN_TAG

    return Segmenter(jieba.cut, tag, jieba.suggest_freq)


def _jieba(words: tuple[str, ...]) -> Segmenter:
    import jieba
    import jieba.posseg

    jieba.setLogLevel(logging.WARNING)  # or it reports loading its dictionary on stderr
    tokenizer = jieba.Tokenizer()
    for word in words:
        tokenizer.add_word(word)
    tags = jieba.posseg.dt.word_tag_tab
    return Segmenter(
        tokenizer.lcut, lambda word: tags.get(word, UNKNOWN_TAG), tokenizer.suggest_freq
    )


SEGMENTERS = {"rjieba": _rjieba, "jieba": _jieba}


@lru_cache(maxsize=8)
def load_segmenter(name: str, words: tuple[str, ...] = ()) -> Segmenter:
    """A segmenter that also knows `words`. Each word list gets a dictionary of its own."""
    return SEGMENTERS[name](words)


def default_cut(text: str) -> list[str]:
    """For callers that have no `Summarizer`, and so no dictionary."""
    return load_segmenter(DEFAULT_SEGMENTER).cut(text)
