"""The posts to learn from."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from zlib import crc32

from ..errors import check_choice, check_text
from ..readers.keywords import split_keywords
from ..readers.labels import keywords_of, summary_of, tags_of
from ..readers.records import Record, as_text, pick
from ..text import FORMATS

MOST_TAGGED = 1000
MOST_SUMMARIES = 300
MOST_OTHERS = 300  # they only lend statistics
MOST_CHARS = 40_000  # of a post; the rest is not read
_MOST_TAGS, _LONGEST_TAG, _LONGEST_LINE = 20, 100, 2000


class Post(NamedTuple):
    body: str
    title: str
    format: str
    category: str
    summary: str
    tags: tuple[str, ...]

    @classmethod
    def of(cls, example: Any) -> "Post":
        """From a corpus line as a dict, a `readers.Record` or an `evaluation.Example`."""
        if isinstance(example, cls):
            return example
        fields = _fields(example)
        body, format = fields.get("body"), (as_text(fields.get("format")) or "auto").lower()
        summary = pick(fields, "summary", "description", "excerpt") or ""
        tags = pick(fields, "tags", "keywords") or []
        check_text('"body"', body)
        check_text('"summary"', summary)
        check_choice('"format"', format, FORMATS)
        if not isinstance(tags, list | tuple | str):
            raise ValueError(f'"tags" must be a list, not {tags!r}')
        names = split_keywords(tags if isinstance(tags, str) else list(tags))
        return cls(
            str(body)[:MOST_CHARS],
            (as_text(fields.get("title")) or "")[:_LONGEST_LINE],
            format,
            (as_text(fields.get("category")) or "")[:_LONGEST_TAG],
            summary.strip()[:_LONGEST_LINE],
            tuple(name for name in names if len(name) <= _LONGEST_TAG)[:_MOST_TAGS],
        )


def sample(examples: Iterable[Any]) -> list[Post]:
    """A bounded choice of the examples, which does not depend on their order."""
    if isinstance(examples, str | Mapping) or not isinstance(examples, Iterable):
        raise ValueError(f"examples must be a list of posts, not {type(examples).__name__}")
    most = {"tags": MOST_TAGGED, "summary": MOST_SUMMARIES, "": MOST_OTHERS}
    kept: dict[str, list[Post]] = defaultdict(list)
    for number, example in enumerate(examples, 1):
        try:
            post = Post.of(example)
        except ValueError as error:
            raise ValueError(f"example {number}: {error}") from None
        for use in [name for name in ("tags", "summary") if getattr(post, name)] or [""]:
            kept[use].append(post)
            if len(kept[use]) > 1.5 * most[use]:
                kept[use] = _shuffled(kept[use])[: most[use]]
    return _shuffled(post for use in kept for post in _shuffled(kept[use])[: most[use]])


def _shuffled(posts: Iterable[Post]) -> list[Post]:
    return sorted(set(posts), key=lambda post: (crc32(post.body.encode(errors="replace")), post))


def _fields(example: Any) -> Mapping[str, Any]:
    if isinstance(example, Mapping):
        return example
    if isinstance(example, Record):
        if example.path is None:
            return {**example.fields, **vars(example)}
        tags = tags_of(example) or keywords_of(example)
        return {**vars(example), "summary": summary_of(example), "tags": tags}
    if hasattr(example, "article"):
        return {**vars(example.article), **vars(example)}
    raise ValueError(f"expected a dict, a Record or an Example, not {type(example).__name__}")
