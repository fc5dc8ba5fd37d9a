"""One post in one file: Markdown, HTML or plain text, with any front matter."""

import re
from pathlib import Path

from ..errors import check_text
from .front_matter import split_front_matter
from .records import Record, as_text, decode, pick

SUFFIXES = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdown": "markdown",
    ".mkd": "markdown",
    ".mdx": "markdown",
    ".qmd": "markdown",
    ".html": "html",
    ".htm": "html",
    ".txt": "text",
}
#: In a folder these are surely posts, so each gets a message. Other kinds are passed over there.
UNREAD_PROSE = {".adoc", ".asciidoc", ".org", ".rst", ".textile"}
_UNREAD = UNREAD_PROSE | {".atom", ".csv", ".doc", ".docx", ".epub", ".ipynb", ".json", ".jsonl"}
_UNREAD |= {".odt", ".pdf", ".rss", ".rtf", ".sql", ".tex", ".toml", ".tsv", ".wxr", ".xls"}
_UNREAD |= {".xlsx", ".xml", ".yaml", ".yml", ".zip"}
_OTHER_KIND = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml(?!.{0,500}<html)|<rss\b|%PDF-|\{\\rtf|PK\x03\x04)", re.S
)
# MDX's imports and exports run to the next blank line. Those in a code block are its text.
_MDX_CODE = re.compile(
    r"^(`{3,}|~{3,}).*?(?:^\1|\Z)|^(?:import|export) .*?(?:\n\n|\Z)", re.M | re.S
)
_PLAIN_HEADING = re.compile(r"# (?:[^\W_]|[ ,.?'/()，。？！、：（）-])+")  # needs no parser


class UnreadKind(ValueError):
    def __init__(self, kind: str = "this kind of file") -> None:
        super().__init__(f"cannot read {kind}; a post is Markdown, HTML or plain text")


def read_file(path: str | Path, format: str | None = None) -> Record:
    """Read one post, whose id is the file's name less its suffix. The suffix gives the format."""
    path = Path(path)
    return parse_file(path, path.read_bytes(), path.stem, format)


def parse_file(path: Path, data: bytes, id: str, format: str | None = None) -> Record:
    suffix = path.suffix.lower()
    if suffix in _UNREAD and not format:
        raise UnreadKind(f"{suffix} files")
    return parse_post(data, id, format or SUFFIXES.get(suffix, "auto"), path)


def parse_post(data: bytes, id: str, format: str = "auto", path: Path | None = None) -> Record:
    if format in ("auto", "markdown") and _OTHER_KIND.match(data):
        raise UnreadKind
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    check_text("the file", text)
    fields, body = split_front_matter(text)
    if path and path.suffix.lower() == ".mdx":
        body = _MDX_CODE.sub(lambda code: code[0] if code[1] else "", body).strip()
    title = as_text(pick(fields, "title")) or _title_in(body, format)
    category = as_text(pick(fields, "category", "categories"))
    published = as_text(pick(fields, "date", "published", "pubdate", "pubdatetime"))
    return Record(id, body, title or "", format, category, published, fields, path)


def _title_in(body: str, format: str) -> str | None:
    if format == "html":
        from selectolax.lexbor import LexborHTMLParser

        from ..text.nesting import check_nesting

        check_nesting(body)
        tree = LexborHTMLParser(body)
        node = tree.css_first("h1") or tree.css_first("title")
        return " ".join(node.text().split()) if node else None
    first_line = body.lstrip().partition("\n")[0]
    if format == "text" or not first_line.startswith("# "):
        return None
    if _PLAIN_HEADING.fullmatch(first_line):
        return " ".join(first_line[2:].split())
    from ..text.markup import read_blocks

    return " ".join(block.text for block in read_blocks(first_line, "markdown"))
