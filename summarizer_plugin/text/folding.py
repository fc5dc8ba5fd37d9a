"""One spelling for text that a reader takes to be the same."""

import codecs
import sys
import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray

# Latin letters whose stroke Unicode does not treat as an accent, and variants OpenCC leaves alone.
_VARIANTS = {
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "ı": "i",
    "ς": "σ",
    "’": "'",
    "　": " ",
    "著": "着",
    "妳": "你",
}
_CASED = (range(0x41, 0x2E00), range(0xA640, 0xAC00), range(0xFF01, 0xFF5F))
_SHORT = 100  # characters, below which arrays are the slower way
_HAN = (range(0x3400, 0xA000), range(0xF900, 0xFB00))


def fold(text: str) -> str:
    """Lower-case, narrow full-width forms, drop Latin accents and simplify Chinese.

    Each character maps to one character, so a position in the result is a position in `text`.

    >>> fold("Café ＡＰＩ 資料庫")
    'cafe api 资料库'
    """
    if text.isascii():
        return text.lower()
    if len(text) < _SHORT:
        return text.translate(_table().data)
    return from_code_points(_table().take(code_points(text)))


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(codecs.utf_32_le_encode(text, "surrogatepass")[0], "<u4")


def from_code_points(codes: NDArray[np.uint32]) -> str:
    return codecs.utf_32_le_decode(codes.tobytes(), "surrogatepass")[0]


def _fold_letter(letter: str) -> str:
    if "！" <= letter <= "～":
        letter = unicodedata.normalize("NFKC", letter)
    base = unicodedata.normalize("NFD", letter)[0]
    is_latin = base < "\u0250" and base.isalpha()
    letter = (base if is_latin else letter).lower()[0]
    return _VARIANTS.get(letter, letter)


@cache
def _table() -> NDArray[np.uint32]:
    import opencc

    table = np.arange(sys.maxunicode + 1, dtype="<u4")
    for span in _CASED:
        table[span.start : span.stop] = [ord(_fold_letter(chr(code))) for code in span]
    converter = opencc.OpenCC("t2s")
    for span in _HAN:
        # One character a line, or the converter would read neighbours as phrases.
        simplified = converter.convert("\n".join(map(chr, span)))
        table[span.start : span.stop] = code_points(simplified)[::2]
    for variant, letter in _VARIANTS.items():
        table[ord(variant)] = ord(letter)
    return table[table]  # some simplified forms have a simpler form still
