"""Whose text a field holds: its author's, or ours. One rule serves every platform.

Generated text is remembered by its mark, a hash that is stored. How a mark is made must therefore
never change.
"""

from collections.abc import Container, Mapping

from .hashing import short_hash

#: A summary, or a list of keywords.
Value = str | list[str]

# An author may well type the one or two keywords that another post was given.
FEWEST_TELLING_KEYWORDS = 3


def mark_of(value: Value) -> str:
    """A hash that is blind to what a trip through a form may change. That of a blank is empty."""
    essence = " ".join(value.split()) if isinstance(value, str) else value
    return short_hash(essence) if essence else ""


def authors_parts(
    values: Mapping[str, Value],
    *,
    generated: Container[str] = (),
    typed: Container[str] = (),
    on_site: Container[str] = (),
) -> set[str]:
    """Which of a post's "summary" and "keywords" must stay. The rest are ours to fill or refresh.

    `generated` and `typed` are the marks that this post is known to have had. `on_site` are those
    generated for any post, by which text is recognised when it is copied or its post is renamed.
    """
    marks = {part: mark for part, value in values.items() if (mark := mark_of(value))}
    unknown = {part for part, mark in marks.items() if mark not in generated and mark not in typed}
    copied = {part for part in unknown if marks[part] in on_site}
    if copied == {"keywords"} and len(values["keywords"]) < FEWEST_TELLING_KEYWORDS:
        copied.clear()
    return {part for part, mark in marks.items() if mark in typed} | (unknown - copied)
