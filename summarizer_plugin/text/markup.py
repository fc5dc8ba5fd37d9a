"""Markdown, HTML or plain text to blocks."""

import re
import unicodedata
from html import escape

from ..errors import check_choice, check_text
from .allowance import allowance
from .blocks import BULLET, PROSE, Block, Role, join_clauses, unwrap
from .html import html_blocks
from .rendering import page_html, visible_tree
from .templates import has_directives

FORMATS = ("auto", "markdown", "html", "text")

# Controls, invisible spaces, direction marks, lone surrogates and noncharacters.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff"
    "\ud800-\udfff\ufdd0-\ufdef]"
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")  # pasted from a terminal
_WIRE_QUOTATION = re.compile(r"(?<!`)``([^`]{1,1000}?)''(?!`)")  # as news wires and TeX write one
_PIECE = re.compile(r".{1,200}\S{0,60}\W{0,8}", re.S)
_MARKDOWN_BLOCK = re.compile(r"\n(?:#{1,6} |```|~~~|> ?\S|[-*+] |\||===|---|\+\+\+|:::)|\]\(")
_MARKDOWN_INLINE = re.compile(
    r"[*`]|\{[{%:]|\[[\^!\[]|\]\[|\b_\w|&#?\w{2,8};|~~|\$\$|\[TOC\]|<http"
)
_HTML_TAG = re.compile(
    r"<(?:!--|!doctype|/[a-z]|(?:html|p|div|br|hr|img|h[1-6]|ul|ol|li|table|script|style)[\s/>])",
    re.I,
)


def clean(text: str) -> str:
    """Normalise to NFC and Unix line ends, and drop the characters that nobody sees."""
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if not text.replace("\n", "").replace("\t", "").isprintable():  # quicker than searching
        text = _INVISIBLE.sub("", text)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if unicodedata.is_normalized("NFC", text):
        return text
    # In pieces, because normalising is quadratic in a run of combining marks.
    return _PIECE.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), text)


def detect_format(text: str) -> str:
    if text.lstrip().startswith("<") and _HTML_TAG.search(text):
        return "markdown" if _MARKDOWN_BLOCK.search(text) and "<pre" not in text else "html"
    marked = _MARKDOWN_BLOCK.search("\n" + text) or _MARKDOWN_INLINE.search(text)
    return "markdown" if marked or _HTML_TAG.search(text) or has_directives(text) else "text"


def visible_html(source: str, format: str = "auto") -> str:
    """The HTML that readers should see, with no comments, hidden text or template tags.

    It is not sanitised: clean it before showing what a stranger wrote.

    >>> visible_html("Bees **hum**. %% Do they? %%", "markdown")
    '<p>Bees <strong>hum</strong>.</p>'
    """
    check_text("source", source)
    check_choice("format", format, FORMATS)
    source, format = _prepared(source, format)
    if format == "text":
        return "\n".join(f"<p>{escape(paragraph)}</p>" for paragraph in unwrap(source))
    return page_html(visible_tree(source, markdown=format == "markdown"))


def read_blocks(source: str, format: str) -> list[Block]:
    return read_markup(source, format)[0]


def read_markup(source: str, format: str) -> tuple[list[Block], str]:
    """Everything a reader sees of `source`: its blocks, and the text of its code blocks."""
    source, format = _prepared(source, format)
    if format == "text":
        return join_clauses(_text_blocks(source)), ""
    markdown = format == "markdown"
    tree = visible_tree(source, markdown=markdown)
    blocks, code = html_blocks(tree, 2 * allowance(source), keep_lines=markdown)
    blocks = join_clauses(blocks)
    if any(block.role in PROSE for block in blocks):
        return blocks, code
    # The whole post is in a layout table or the like.
    return [Block(block.text) if _is_running_text(block) else block for block in blocks], code


def _prepared(source: str, format: str) -> tuple[str, str]:
    source = clean(source)
    if format in ("auto", "text") and "''" in source:
        source = _WIRE_QUOTATION.sub(r"“\1”", source)
    return source, detect_format(source) if format == "auto" else format


def _text_blocks(source: str) -> list[Block]:
    *lines, rest = f"{source}\n".split("\n", 2 * allowance(source))
    blocks = [_text_block(paragraph) for paragraph in unwrap("\n".join(lines))]
    return [*blocks, Block(" ".join(rest.split()), Role.OTHER)] if rest.strip() else blocks


def _is_running_text(block: Block) -> bool:
    is_long = len(block.text.encode()) > 40  # in bytes, which weigh Chinese about right
    return block.role == Role.OTHER and is_long and block.text.endswith(tuple(".!?。！？"))


def _text_block(paragraph: str) -> Block:
    bullet = BULLET.match(paragraph)
    if bullet and bullet.end() < len(paragraph):
        return Block(paragraph[bullet.end() :], Role.ITEM)
    return Block(paragraph)
