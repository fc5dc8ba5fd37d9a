"""Cut a text into tokens. All characters are classed at once, in arrays."""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .folding import code_points, from_code_points
from .scripts import DOTTED, HAN, KANA, MARKS, NAME_DOTS
from .segmenters import Cut

Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]

_MARK, _SPACE, _LETTER, _JOINER, _KANA, _KATAKANA, _NAME_DOT, _HAN = range(8)
_CLASSES = {  # a later one overrides an earlier one
    _SPACE: " ",
    _LETTER: rf"\w{MARKS}",
    _JOINER: "_'-",
    _KANA: KANA,
    _KATAKANA: "\u30a1-\u30fa\u30fc",
    _NAME_DOT: NAME_DOTS,
    _HAN: HAN,
}
# Between two short words, as in CI/CD and R&D.
_SHORT = "|".join(rf"(?<=(?<![a-z0-9/&._-])[a-z]{{{size}}}.)" for size in (1, 2, 3))
_IN_ACRONYM = rf"(?:{_SHORT})(?=[a-z]{{1,3}}(?![a-z0-9/&]))"
# The other marks that can belong to a word. One search for each is quicker than one for all.
_PARTS_OF_WORDS = {
    ".": re.compile(DOTTED),
    "+": re.compile(r"\+\+(?<=[a-z]\+\+)"),
    "#": re.compile(r"#(?<=[a-z]#)(?![a-z0-9])"),
    "/": re.compile("/" + _IN_ACRONYM),
    "&": re.compile("&" + _IN_ACRONYM),
}
# B站, T恤, U盘, A股, C端, X光, K线 and y轴, but not the start of 端口 or 线程.
_AFTER_A_LETTER = re.compile("[站恤盘股端光线轴](?<=(?<![a-z0-9_+#-])[a-z].)(?![点口程东票份标])")
_PIECE = re.compile(".{1,2000}[^\n]{0,200}", re.S)  # one segmenter is quadratic in a long run


def split_tokens(folded: str, cut: Cut) -> Ints:
    """Where each word, number, mark and line end starts, and then where the text ends.

    A token runs on over the spaces after it. The text must end in a line end.
    """
    codes = code_points(folded)
    classes = _classes().take(codes, mode="clip")
    joiners = (classes == _JOINER).nonzero()[0]
    joins = (classes[joiners - 1] == _LETTER) & (classes[joiners + 1] == _LETTER)
    classes[joiners] = joins * _LETTER  # or _MARK, which is 0
    has_han = _HAN in classes.tobytes()
    patterns = [pattern for mark, pattern in _PARTS_OF_WORDS.items() if mark in folded]
    cells = classes.data  # quicker than the array for one cell at a time
    for pattern in patterns + [_AFTER_A_LETTER] * int(has_han):
        spans = [found.span() for found in pattern.finditer(folded)]
        for start, end in [span for span in spans if cells[span[0] - 1] == _LETTER]:
            cells[start] = cells[end - 1] = _LETTER
    opens = classes == _MARK
    opens[1:] |= classes[1:] != classes[:-1]
    opens[0] = True
    if has_han:
        _cut_chinese(codes, classes, opens, cut)
    opens &= classes != _SPACE
    return np.concatenate((opens, [True])).nonzero()[0]


def texts_of(folded: str, bounds: Ints, tokens: Ints) -> list[str]:
    """The tokens with these numbers, as strings."""
    spans = zip(bounds[:-1][tokens].tolist(), bounds[1:][tokens].tolist(), strict=True)
    return [folded[start:end].rstrip(" ") for start, end in spans]


def _cut_chinese(
    codes: NDArray[np.uint32], classes: NDArray[np.uint8], opens: Mask, cut: Cut
) -> None:
    """The segmenter gets all the runs of Chinese at once, one a line."""
    is_han = classes == _HAN
    given = is_han.copy()
    given[1:] |= is_han[:-1]
    at = given.nonzero()[0]
    words: list[str] = []
    for piece in _PIECE.findall(from_code_points(np.where(is_han, codes, 10)[at])):
        words += cut(piece)
    lengths = np.fromiter(map(len, words), np.intp, len(words))
    opens[at[lengths.cumsum()[:-1]]] = True
    dots = (classes == _NAME_DOT).nonzero()[0]
    if len(dots):  # a foreign name such as 约翰·史密斯 stays whole
        dots = dots[is_han[dots - 1] & is_han[dots + 1]]
        opens[dots] = opens[dots + 1] = False


@cache
def _classes() -> NDArray[np.uint8]:
    everything = from_code_points(np.arange(0x32400, dtype=np.uint32))
    table = np.zeros(len(everything), np.uint8)
    for number, members in _CLASSES.items():
        for run in re.finditer(f"[{members}]+", everything):
            table[run.start() : run.end()] = number
    return table
