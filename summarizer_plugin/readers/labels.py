"""What an author wrote about a post: its summary, keywords and tags."""

from ..text.markup import read_blocks
from .keywords import split_keywords
from .records import Record, as_text, pick


def summary_of(record: Record) -> str:
    """As plain text, since generators render these fields as Markdown."""
    written = as_text(pick(record.fields, "summary", "description", "excerpt")) or ""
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


def _names(value: object) -> list[str]:
    """Each name once, however it is cased."""
    if isinstance(value, list):  # Hexo allows a list in the list.
        nested = (each if isinstance(each, list) else [each] for each in value)
        value = [as_text(name) for names in nested for name in names]
    first: dict[str, str] = {}
    for name in split_keywords(value):
        first.setdefault(name.casefold(), name)
    return list(first.values())
