"""What an author wrote about a post: its summary, keywords and tags."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..ownership import Value
from .keywords import split_keywords
from .marks import Marks
from .records import Record, as_text, pick

_SUMMARY_FIELDS = ("summary", "description", "excerpt")
_PARTS = dict.fromkeys(_SUMMARY_FIELDS, "summary") | dict.fromkeys(["keywords", "tags"], "keywords")


def summary_of(record: Record) -> str:
    """As plain text, since generators render these fields as Markdown."""
    from ..text.markup import read_blocks

    written = as_text(pick(record.fields, *_SUMMARY_FIELDS)) or ""
    return " ".join(block.text for block in read_blocks(written, "auto")) if written else ""


def keywords_of(record: Record) -> list[str]:
    return _names(pick(record.fields, "keywords"))


def tags_of(record: Record) -> list[str]:
    value = pick(record.fields, "tags", "tag")
    names = _names(value)
    # Jekyll reads `tags: bees honey` as two. Only it has both `_posts` and dated file names.
    is_jekyll = record.path and "_posts" in record.path.parts and str(record.id)[:4].isdigit()
    if isinstance(value, str) and len(names) == 1 and (is_jekyll or pick(record.fields, "layout")):
        return _names(value.split())
    return names


def stored_values(fields: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Value]:
    """What a post holds for each part. One that holds neither text nor a list is left out."""
    values: dict[str, Value] = {}
    for part, name in names.items():
        value = pick(fields, name.lower())
        if part == "summary" and isinstance(value, str | None):
            values[part] = (value or "").strip()
        elif part == "keywords" and isinstance(value, str | list | None):
            values[part] = split_keywords(value)
    return values


def without_generated(record: Record, key: str, marks: Marks) -> Record:
    """Leave out the fields that `fill` wrote, so that none is taken for the author's."""

    def is_generated(name: str, value: object) -> bool:
        values = stored_values({name: value}, {_PARTS[name]: name}) if name in _PARTS else {}
        return any(values.values()) and not marks.authors(key, values)

    if not marks.entries:
        return record
    fields = record.fields.items()
    return replace(record, fields={k: v for k, v in fields if not is_generated(str(k).lower(), v)})


def _names(value: object) -> list[str]:
    """Each name once, however it is cased."""
    if isinstance(value, list):  # Hexo allows a list in the list.
        nested = (each if isinstance(each, list) else [each] for each in value)
        value = [as_text(name) for names in nested for name in names]
    first: dict[str, str] = {}
    for name in split_keywords(value):
        first.setdefault(name.casefold(), name)
    return list(first.values())
