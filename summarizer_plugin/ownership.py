"""Whose text a field holds: its author's, or ours. One rule serves every platform.

Generated text is remembered by its mark, a hash that is stored. How a mark is made must therefore
never change.
"""

from collections.abc import Container

from .hashing import short_hash

#: A summary, or a list of keywords.
Value = str | list[str]


def mark_of(value: Value) -> str:
    """A hash that is blind to what a trip through a form may change. That of a blank is empty."""
    essence = " ".join(value.split()) if isinstance(value, str) else value
    return short_hash(essence) if essence else ""


def is_authors(mark: str, generated: Container[str]) -> bool:
    """A blank is ours to fill, and what we generated is ours to refresh. All else stays."""
    return bool(mark) and mark not in generated
