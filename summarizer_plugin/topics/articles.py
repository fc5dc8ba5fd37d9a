"""The input of a digest."""

import math
from dataclasses import dataclass
from datetime import date

from ..errors import check_count
from ..readers import Record
from ..readers.dates import days_since_1970, read_date


@dataclass(frozen=True)
class Article:
    id: str | int
    body: str
    title: str = ""
    format: str = "auto"
    published: date | str | None = None  # a time without a zone is taken as UTC
    comments: int = 0
    cluster: str | int | None = None  # its topic, if that is known

    def __post_init__(self) -> None:
        check_count('"comments"', self.comments, least=0)
        if not isinstance(self.cluster, str | int | None):
            raise ValueError(f'"cluster" must be a string or a whole number, not {self.cluster!r}')
        try:  # Refuse a bad date now, while the caller knows whose it is.
            if self.published:
                read_date(self.published)
        except ValueError as error:
            raise ValueError(f'"published": {error}') from None

    @property
    def day(self) -> float | None:
        return days_since_1970(self.published) if self.published else None

    @classmethod
    def of(cls, record: Record) -> "Article":
        cluster = record.fields.get("cluster")
        return cls(
            record.id,
            record.body,
            record.title,
            record.format,
            record.published,
            _count(record.fields.get("comments") or 0),
            None if cluster == "" else cluster,
        )


def _count(comments: object) -> int:
    """Exports give the comments themselves, or their number as a number or as text."""
    if isinstance(comments, bool):  # Hexo and Jekyll say whether they are open
        return 0
    if isinstance(comments, list):
        return len(comments)
    try:
        if (number := float(str(comments))).is_integer():
            return int(number)
        if math.isnan(number):  # how data frames spell a missing value
            return 0
    except ValueError:
        pass
    raise ValueError(f'"comments" must be a whole number or a list, not {comments!r}')
