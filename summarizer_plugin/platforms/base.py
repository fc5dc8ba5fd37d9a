"""What a platform does: it lists posts and takes results."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from ..ownership import Value
from ..readers.marks import Entry, Marks
from ..readers.records import Record

_NEVER_FILLED = {
    "date",
    "draft",
    "layout",
    "password",
    "published",
    "slug",
    "status",
    "title",
    "url",
}


class PlatformError(Exception):
    """The whole run must stop. The message never holds a credential."""


class BadFields(PlatformError):
    """The fields that were named make no sense, or none on this platform."""


@dataclass(frozen=True)
class Fields:
    """Where a post keeps things. None stands for the platform's usual place."""

    summary: str | None = None
    keywords: str | None = None
    title: str | None = None
    body: str | None = None
    tags: bool = False  # fill in the site's own tags, in place of keywords

    def names(self, usual_summary: str, pattern: str) -> dict[str, str]:
        """The field of each part that is to be filled. An empty name turns its part off."""
        usual = {"summary": usual_summary, "keywords": "tags" if self.tags else "keywords"}
        given = {"summary": self.summary, "keywords": self.keywords}
        names = {part: name or usual[part] for part, name in given.items() if name != ""}
        for name in names.values():
            if not re.fullmatch(pattern, name) or name.lower() in _NEVER_FILLED:
                raise BadFields(f"{name!r} cannot be a field to fill")
        if not names or len({name.lower() for name in names.values()}) < len(names):
            raise BadFields("the summary and the keywords need a field each, or one of them does")
        return names

    def as_usual(self, fields: Mapping[str, Any], values: Mapping[str, Value]) -> dict[str, Any]:
        """A post's fields, with its values also under the names that are learnt from."""
        usual = {"description": values.get("summary"), "tags": self.tags and values.get("keywords")}
        return {**fields, **{name: value for name, value in usual.items() if value}}


@dataclass(frozen=True)
class Post:
    key: str
    place: str  # for people
    record: Record  # `labels` and `publication` read its fields
    values: Mapping[str, Value]  # the "summary" and "keywords" that can be written, as they stand
    marks: Marks
    version: Any = None  # how its platform knows that it has not changed since


class Problem(NamedTuple):
    place: str
    cause: str
    failed: bool = True  # False for a post that was rightly left alone


class Change(NamedTuple):
    post: Post
    values: Mapping[str, Value]  # those that differ, if any; a blank one is to be removed
    entry: Entry


class Platform(ABC):
    fields: Fields
    shares_marks = True  # False if each post has its own

    @abstractmethod
    def posts(self) -> Iterable[Post | Problem]:
        """Every post. It may be called again while an earlier listing is being read."""

    @abstractmethod
    def write(self, changes: Sequence[Change]) -> Iterable[Change | Post | Problem]:
        """Store each entry no later than its values, and say how each change went.

        The change itself means done. A post that has been edited since it was listed is not
        written, and is given as it now is.
        """

    def close(self) -> None:  # noqa: B027
        """Called however the run ends."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
