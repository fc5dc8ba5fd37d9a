"""Turns a record, with its fields as people write them, into an unsaved post."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.text import slugify

from summarizer_plugin.readers import Record
from summarizer_plugin.readers.dates import read_date
from summarizer_plugin.readers.keywords import split_keywords

from .models import Category, Post

UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
YES, NO = {"true", "yes", "on", "1"}, {"false", "no", "off", "0", ""}


@dataclass
class Incoming:
    post: Post
    category: str
    tags: list[str]
    folder: Path | None = None  # Where its images are.


def incoming(record: Record, *, references: bool) -> Incoming:
    """With `references`, the record's summary and keywords count as the author's own."""
    fields = {str(name).lower(): value for name, value in record.fields.items()}
    post = Post(
        title=_line(record.title or record.id),
        slug=slugify(str(fields.get("slug") or record.id), allow_unicode=True),
        body=UNSTORABLE.sub("", record.body).rstrip(),
        format=Post.Format.MARKDOWN if record.format == "auto" else record.format,
        status=Post.Status.DRAFT if _is_draft(fields) else Post.Status.PUBLISHED,
        published_at=_moment(record.published or fields.get("date")),
    )
    if references:
        post.summary = _line(fields.get("summary"))
        post.keywords = ", ".join(_names(fields.get("keywords")))
    category, tags = _line(record.category), _names(fields.get("tags"))
    try:
        post.clean_fields()
        for name in filter(None, [category, *tags]):
            Category(name=name).clean_fields()
    except ValidationError as error:
        reasons = (f"{name}: {' '.join(texts)}" for name, texts in error.message_dict.items())
        raise ValueError(" ".join(reasons)) from None
    return Incoming(post, category, tags, record.path.parent if record.path else None)


def _is_draft(fields: dict[str, object]) -> bool:
    """Follow Hugo's `draft`, Jekyll's `published` and WordPress's `status`."""
    draft = _line(fields.get("draft")).lower()
    if draft not in YES | NO:
        raise ValueError(f"draft must be true or false, not {draft!r}")
    return (
        draft in YES
        or _line(fields.get("published")).lower() in NO - {""}
        or _line(fields.get("status")).lower() not in ("", "publish", "published", "future")
    )


def _moment(value: object) -> datetime:
    text = _line(value)
    if text.lower() in YES | NO:  # Jekyll's `published` is a switch, not a date.
        return timezone.now()
    return read_date(text, timezone.get_current_timezone())


def _names(value: object) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_line, split_keywords(value)))))


def _line(value: object) -> str:
    """Return one line of text that a database can store and a URL can hold."""
    spaced = " ".join(("" if value is None else str(value)).split())
    return re.sub("[\x01-\x1f\x7f-\x9f]", "", UNSTORABLE.sub("", spaced))
