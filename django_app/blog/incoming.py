"""Turns a record, with its fields as people write them, into an unsaved post."""

import re
from dataclasses import dataclass
from pathlib import Path

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.text import slugify

from summarizer_plugin.hashing import short_hash
from summarizer_plugin.readers import Record
from summarizer_plugin.readers.labels import keywords_of, summary_of, tags_of
from summarizer_plugin.readers.publication import publication, undated_name
from summarizer_plugin.readers.records import pick

from .models import Category, Post

UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


@dataclass
class Incoming:
    post: Post
    category: str
    tags: list[str]
    is_dated: bool
    path: Path | None

    def hash(self) -> str:
        post = self.post
        labels = [post.summary, post.keywords, self.category, self.tags]
        date = str(post.published_at) if self.is_dated else ""
        return short_hash(content_hash(post), date, labels, text=post.body)


def content_hash(post: Post) -> str:
    """Of what the plugin never writes, and blind to what a trip through a form changes."""
    expiry = post.expires_at and int(post.expires_at.timestamp())
    return short_hash(post.title, post.slug, post.format, post.status, expiry, body_hash(post))


def body_hash(post: Post) -> str:
    return short_hash(text="".join(post.body.split()))


def heading_hash(post: Post) -> str:
    return short_hash(post.title, post.published_at.timestamp())


def incoming(record: Record, *, references: bool) -> Incoming:
    """With `references`, the record's summary and keywords count as the author's own."""
    when = publication(record, timezone.get_current_timezone())
    post = Post(
        title=_line(record.title or undated_name(record)),
        slug=_slug(record),
        body=UNSTORABLE.sub("", record.body).rstrip(),
        format=Post.Format.MARKDOWN if record.format == "auto" else record.format,
        status=Post.Status.DRAFT if when.draft or when.protected else Post.Status.PUBLISHED,
        published_at=when.starts or timezone.now(),
        expires_at=when.expires,
    )
    if references:
        post.summary = _line(summary_of(record))
        post.keywords = _line(", ".join(keywords_of(record)))
    category, tags = _line(record.category), list(filter(None, map(_line, tags_of(record))))
    try:
        post.clean_fields()
        for name in filter(None, [category, *tags]):
            Category(name=name).clean_fields()
    except ValidationError as error:
        reasons = (f"{name}: {' '.join(texts)}" for name, texts in error.message_dict.items())
        raise ValueError(" ".join(reasons)) from None
    return Incoming(post, category, tags, when.starts is not None, record.path)


def _slug(record: Record) -> str:
    name = str(pick(record.fields, "slug") or record.id)
    if record.path and record.path.name.startswith("index.") and record.path.stem != "index":
        # A translation, such as index.zh.md, often repeats the original's slug.
        language = record.path.stem.removeprefix("index")
        name = f"{name.removesuffix(language)}-{language}"
    return slugify(name.replace("/", "-"), allow_unicode=True)


def _line(value: object) -> str:
    """Return one line of text that a database can store and a URL can hold."""
    spaced = " ".join(("" if value is None else str(value)).split())
    return re.sub("[\x01-\x1f\x7f-\x9f]", "", UNSTORABLE.sub("", spaced))
