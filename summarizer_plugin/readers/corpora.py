"""JSONL corpora: one post a line."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..errors import check_choice, check_text
from .records import Record, as_text, decode


def corpus_lines(path: str | Path) -> Iterator[tuple[int, bytes]]:
    """The lines that are not blank, numbered. They stay bytes: a bad one must spoil no other."""
    with Path(path).open("rb") as file:
        for number, line in enumerate(file, 1):
            if line.removeprefix(b"\xef\xbb\xbf").strip():
                yield number, line


def parse_record(line: bytes) -> Record:
    try:
        fields = json.loads(decode(line))
    except json.JSONDecodeError as error:
        raise ValueError(
            f"not JSON: {error.msg} at column {error.colno}; expected one object a line"
        ) from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    if not isinstance(fields, dict):
        raise ValueError("expected one JSON object a line")
    return record_of(fields)


def record_of(fields: dict[str, Any]) -> Record:
    from ..text import FORMATS

    for name in ("id", "body"):
        if fields.get(name) is None:
            raise ValueError(f'"{name}" is missing')
    if isinstance(fields["id"], bool) or not isinstance(fields["id"], str | int):
        raise ValueError(f'"id" must be a string or a whole number, not {fields["id"]!r}')
    title = as_text(fields.get("title")) or ""
    format = (as_text(fields.get("format")) or "auto").lower()
    check_text('"body"', fields["body"])
    check_text('"title"', title)
    check_choice('"format"', format, FORMATS)
    category, published = as_text(fields.get("category")), as_text(fields.get("published"))
    return Record(fields["id"], fields["body"], title, format, category, published, fields)
