"""One post in one file: Markdown, HTML or plain text, with any front matter."""

from dataclasses import replace
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from ..errors import check_text
from ..text.markup import read_blocks
from ..text.nesting import check_nesting
from .front_matter import split_front_matter
from .records import Record, as_text, decode, pick

SUFFIXES = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".txt": "text",
}


def read_file(path: str | Path, format: str | None = None) -> Record:
    """Read one post, whose id is the file's name less its suffix. The suffix gives the format."""
    path = Path(path)
    format = format or SUFFIXES.get(path.suffix.lower(), "auto")
    return replace(parse_post(path.read_bytes(), path.stem, format), path=path)


def parse_post(data: bytes, id: str, format: str = "auto") -> Record:
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    check_text("the file", text)
    fields, body = split_front_matter(text)
    title = as_text(pick(fields, "title")) or _title_in(body, format)
    category = as_text(pick(fields, "category", "categories"))
    published = as_text(pick(fields, "date", "published"))
    return Record(id, body, title or "", format, category, published, fields)


def _title_in(body: str, format: str) -> str | None:
    if format == "html":
        check_nesting(body)
        tree = LexborHTMLParser(body)
        node = tree.css_first("h1") or tree.css_first("title")
        return " ".join(node.text().split()) if node else None
    first_line = body.lstrip().partition("\n")[0]
    if format == "text" or not first_line.startswith("# "):
        return None
    return " ".join(block.text for block in read_blocks(first_line, "markdown"))
