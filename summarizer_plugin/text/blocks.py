"""A post as a reader sees it: a list of paragraphs, headings, list items and so on."""

import re
from enum import StrEnum
from typing import NamedTuple

from .scripts import has_cjk, is_wide


class Role(StrEnum):
    PARAGRAPH = "paragraph"
    ITEM = "item"
    QUOTE = "quote"
    NOTE = "note"  # a paragraph set apart: all in italics, or in a call-out box
    HEADING = "heading"
    OTHER = "other"  # tables, captions, footnotes and bare links: searchable, but not prose


PROSE = frozenset({Role.PARAGRAPH, Role.ITEM, Role.QUOTE, Role.NOTE})


class Block(NamedTuple):
    text: str
    role: Role = Role.PARAGRAPH
    teaser: bool = False  # it stands above the author's <!-- more --> mark


#: Stands for words that cannot be had as plain text, such as a formula.
GAP = "[…]"

BULLET = re.compile(r"\s*(?:[-*+] +|[•●◆■▪·] *|\d{1,2}(?:[.)] +|[、）] *)|[(（]\d{1,2}[)）] *)")
_FINISHED = tuple("。！？.!?：:”」…")
_WIDEST_WRAP = 120


def unwrap(text: str) -> list[str]:
    """The paragraphs of text whose line ends may be either wrapping or real breaks."""
    paragraphs = []
    for chunk in re.split(r"\n\s*\n", text):
        lines = [line for line in chunk.split("\n") if line.strip()]
        width = max(map(len, lines), default=0)
        if has_cjk(chunk) and not chunk.rstrip().endswith(_FINISHED):
            width = _WIDEST_WRAP + 1  # this author ends sentences with line ends, not stops
        parts: list[str] = []
        for above, line in zip(["", *lines], lines, strict=False):
            if parts and not _is_wrapped(above.strip(), line, width):
                paragraphs.append("".join(parts))
                parts = []
            if parts and not (is_wide(parts[-1][-1]) and is_wide(line.lstrip())):
                parts.append(" ")
            parts.append(" ".join(line.split()))
        if parts:
            paragraphs.append("".join(parts))
    return paragraphs


def join_clauses(blocks: list[Block]) -> list[Block]:
    """Mend sentences that were set a clause to a paragraph, as on WeChat."""
    joined = blocks[:1]
    for block in blocks[1:]:
        last = joined[-1]
        is_open = last.text[-1] in "，、," and len(last.text) < 1000
        if is_open and last.role == block.role and block.role in PROSE - {Role.ITEM}:
            if has_cjk(last.text[-2:]) or last.text[-1] != ",":
                block = joined.pop()._replace(text=last.text + block.text)
            elif block.text[0].islower():
                block = joined.pop()._replace(text=f"{last.text} {block.text}")
        joined.append(block)
    return joined


def runs_on(line: str) -> bool:
    """Might the sentence go on after this line?"""
    return (
        len(line) < 1000 and not line.endswith(_FINISHED) and (line.isascii() or not has_cjk(line))
    )


def _is_wrapped(above: str, line: str, width: int) -> bool:
    if line.startswith("　") or BULLET.match(line):
        return False
    if above.endswith(("，", ",", "、")) or (line.lstrip()[0].islower() and not has_cjk(above)):
        return True
    if has_cjk(above) and (above.endswith(_FINISHED) or "：" in above[:8]):
        return False
    # A wrapped line runs nearly to the margin.
    return width <= _WIDEST_WRAP and len(above) > 0.6 * width
