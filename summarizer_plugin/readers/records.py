"""One post, as every reader gives it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Record:
    """`fields` is the post's whole front matter or JSON object."""

    id: str | int
    body: str
    title: str = ""
    format: str = "auto"
    category: str | None = None
    published: str | None = None  # as written; a YAML or TOML date becomes ISO 8601
    fields: Mapping[str, Any] = field(default_factory=dict)
    path: Path | None = None  # None for a line of a corpus


def pick(fields: Mapping[str, Any], *names: str) -> Any:
    """The first of these fields that is filled in. As in Hugo and Pelican, case is ignored."""
    for name in names:
        for key, value in fields.items():
            if str(key).lower() == name and value not in (None, "", []):
                return value
    return None


def table(fields: Mapping[str, Any], *names: str) -> dict[str, Any]:
    """A field that should hold fields. It is empty if it holds anything else."""
    value = pick(fields, *names)
    return {str(key): each for key, each in value.items()} if isinstance(value, dict) else {}


def as_text(value: object) -> str | None:
    """A field as text: YAML reads `title: 1984` as a number, and a category may be a list."""
    for _ in range(2):  # Hexo nests a category's parents and children
        if isinstance(value, list):
            value = value[0] if value else None
    if isinstance(value, list | dict):
        return None
    if value is None or isinstance(value, bool):
        return None
    return (value.isoformat() if hasattr(value, "isoformat") else str(value)).strip() or None


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ValueError(f"not UTF-8 (byte {error.start + 1}); save it as UTF-8") from None
