"""Cut text to a length without breaking a word."""

import re
import unicodedata

from .folding import fold
from .scripts import has_cjk
from .segmenters import Cut, default_cut

ELLIPSIS = "…"
_CLAUSE_END = re.compile(r"[，；：。！？]|[,;:.!?](?=\s|[^\x00-\x7f])|——| [—–-] |—")
_BRACKETS = dict(zip("（(《“「【", "）)》”」】", strict=True))
_TRAILING = " \n，、；：。,;:.-—–（(《“「【…"
_LOOKAHEAD = 8  # enough to see the whole of the word that the limit falls in


def shorten(text: str, max_chars: int, cut: Cut = default_cut) -> str:
    """Cut at a clause, else between words, and mark the cut. Text that fits is left alone.

    >>> shorten("Backups copy only the blocks that changed.", 20)
    'Backups copy only…'
    """
    if len(text) <= max_chars:
        return text
    if max_chars < 1:
        return ""
    room = max_chars - len(ELLIPSIS)
    head = text[: room + _LOOKAHEAD]
    clause = max((m.start() for m in _CLAUSE_END.finditer(head) if m.start() <= room), default=0)
    # A clause boundary that wastes most of the room is worse than a cut between words.
    end = clause if clause > room / 2 else _word_boundary(head, room, cut)
    for opener, closer in _BRACKETS.items():
        opened = text.rfind(opener, 0, end)
        if opened > end / 2 and opened > text.rfind(closer, 0, end):
            end = opened
    while end and _splits_a_glyph(text, end):
        end -= 1
    return text[:end].rstrip(_TRAILING) + ELLIPSIS


def _word_boundary(text: str, room: int, cut: Cut) -> int:
    if not has_cjk(text):
        space = text.rfind(" ", 0, room + 1)
        return space if space > 0 else room
    end = 0
    for word in cut(fold(text).encode(errors="replace").decode()):
        if end + len(word) > room:
            break
        end += len(word)
    return end or room


def _splits_a_glyph(text: str, at: int) -> bool:
    """Is `at` inside an accented letter, a joined emoji or a flag?"""
    following = text[at]
    if "\u200d" in text[at - 1 : at + 1] or "\U0001f3fb" <= following <= "\U0001f3ff":
        return True
    if "\U0001f1e6" <= following <= "\U0001f1ff":  # flags are pairs of these letters
        letters = "".join(map(chr, range(0x1F1E6, 0x1F200)))
        return (at - len(text[:at].rstrip(letters))) % 2 == 1
    return (
        unicodedata.category(following).startswith("M") or "\U000e0020" <= following <= "\U000e007f"
    )
