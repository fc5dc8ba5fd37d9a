"""Character classes, and what counts as a word outside Chinese."""

import re

import numpy as np

from .folding import code_points

# The insides of regular-expression classes.
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
KANA = "\u3041-\u30fa\u30fc-\u30ff\uff66-\uff9f"
CJK = HAN + KANA  # written without spaces; Korean has spaces, so WORD takes it
NAME_DOTS = "·・‧"  # between the parts of a foreign name
WIDE = CJK + "\u3001-\u303f\uff01-\uff65"  # with their punctuation

# `\w` leaves out combining marks, which Hebrew, Arabic, Indic and Thai words are full of.
MARKS = (
    "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0dff\u0e31-\u0e3a\u0e47-\u0e4e"
)
_LETTER = rf"[^\W_{CJK}]"
_RUN = rf"{_LETTER}++(?:[{MARKS}]++{_LETTER}*+)*+"
_SUFFIX = "js|ts|py|rs|sh|md|net|com|org|gov|edu|dev|io|ai|cn"
DOTTED = rf"\.(?:(?<=\d\.)\d{_LETTER}*+|(?:{_SUFFIX})(?!{_LETTER}))"  # 3.5, node.js

#: One word of folded text, in any script but Chinese and Japanese: c++, c#, node.js, 3.5.
WORD = re.compile(rf"{_RUN}(?:{DOTTED})*+(?:(?<=[a-z])(?:\+\+|#(?![a-z0-9])))?")

is_wide = re.compile(f"[{WIDE}]").match
has_cjk = re.compile(f"[{CJK}]").search


def language_of(text: str, word_length: int = 6) -> str:
    """Whose defaults suit the text: "zh" if it has more CJK characters than words, else "en"."""
    if text.isascii():
        return "en"
    codes = code_points(text)
    cjk = np.count_nonzero((codes > 0x3040) & (codes < 0xA000))
    return "zh" if cjk * word_length > len(text) - cjk else "en"
