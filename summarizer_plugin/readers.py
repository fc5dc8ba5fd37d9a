"""Posts from files: Markdown with front matter, HTML, plain text, and JSONL corpora."""

import json
import sys
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from .errors import check_choice, check_text
from .text import FORMATS
from .text.markup import read_blocks
from .text.nesting import check_nesting

SUFFIXES = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".txt": "text",
}


@dataclass(frozen=True)
class Record:
    """One post. `fields` is its whole front matter or JSON object."""

    id: str | int
    body: str
    title: str = ""
    format: str = "auto"
    category: str | None = None
    published: str | None = None  # as written; a YAML or TOML date becomes ISO 8601
    fields: Mapping[str, Any] = field(default_factory=dict)


def read_file(path: str | Path) -> Record:
    """Read one post, whose id is the file's name less its suffix."""
    path = Path(path)
    return parse_post(path.read_bytes(), path.stem, SUFFIXES.get(path.suffix.lower(), "auto"))


def parse_post(data: bytes, id: str, format: str = "auto") -> Record:
    text = _decode(data).replace("\r\n", "\n").replace("\r", "\n")
    check_text("the file", text)
    fields, body = ({}, text) if format == "text" else _split_front_matter(text)
    title = _text(fields.get("title")) or _title_in(body, format)
    category = _text(fields.get("category") or fields.get("categories"))
    published = _text(fields.get("date") or fields.get("published"))
    return Record(id, body, title or "", format, category, published, fields)


def _print_error(message: str) -> None:
    print(message, file=sys.stderr)


def read_corpus(
    path: str | Path, on_error: Callable[[str], object] = _print_error
) -> Iterator[Record]:
    """Stream a JSONL corpus. A bad line goes to `on_error` with its number; the rest go on."""
    for number, line in corpus_lines(path):
        try:
            yield parse_record(line)
        except ValueError as error:
            on_error(f"{path}, line {number}: {error}")


def corpus_lines(path: str | Path) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, numbered. They stay bytes: a bad one must spoil no other."""
    with Path(path).open("rb") as file:
        for number, line in enumerate(file, 1):
            if line.removeprefix(b"\xef\xbb\xbf").strip():
                yield number, line


def parse_record(line: bytes) -> Record:
    try:
        fields = json.loads(_decode(line))
    except json.JSONDecodeError as error:
        raise ValueError(
            f"not JSON: {error.msg} at column {error.colno}; expected one object a line"
        ) from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    if not isinstance(fields, dict):
        raise ValueError("expected one JSON object a line")
    for name in ("id", "body"):
        if fields.get(name) is None:
            raise ValueError(f'"{name}" is missing')
    if isinstance(fields["id"], bool) or not isinstance(fields["id"], str | int):
        raise ValueError(f'"id" must be a string or a whole number, not {fields["id"]!r}')
    title, format = (
        _text(fields.get("title")) or "",
        (_text(fields.get("format")) or "auto").lower(),
    )
    check_text('"body"', fields["body"])
    check_text('"title"', title)
    check_choice('"format"', format, FORMATS)
    category, published = _text(fields.get("category")), _text(fields.get("published"))
    return Record(fields["id"], fields["body"], title, format, category, published, fields)


def _decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ValueError(f"not UTF-8 (byte {error.start + 1}); save it as UTF-8") from None


def _split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    if not text.lstrip().startswith(("---", "+++")):
        return {}, text
    import frontmatter
    import yaml

    try:
        if text.lstrip().startswith("+++"):  # python-frontmatter needs an extra package for TOML
            head, _, body = text.lstrip().removeprefix("+++").partition("\n+++")
            return tomllib.loads(head), body.strip()
        return frontmatter.parse(text)
    except (yaml.YAMLError, ValueError) as error:
        raise ValueError(f"bad front matter: {' '.join(str(error).split())}") from None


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


def _text(value: object) -> str | None:
    """A field as text: YAML reads `title: 1984` as a number, and a category may be a list."""
    if isinstance(value, list):
        value = value[0] if value else None
    if value is None or isinstance(value, bool):
        return None
    return (value.isoformat() if hasattr(value, "isoformat") else str(value)).strip() or None
