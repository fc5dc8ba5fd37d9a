"""What the index is given for a job, and how a query tells that a row has changed since."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from django.utils import timezone

from summarizer_plugin import Document
from summarizer_plugin.hashing import short_hash
from summarizer_plugin.index import IndexedPost

from ..content.dates import as_moment
from ..content.posts import Post
from .jobs import Job


def indexed_post(job: Job) -> IndexedPost:
    if not (job.live and job.post and job.document):
        return IndexedPost(job.entry.key, job.entry.revision)
    return record_of(job.post, job.document, job.shown, job.entry.revision)


def record_of(
    post: Post, document: Document, shown: Mapping[str, Any], revision: int = 1
) -> IndexedPost:
    return IndexedPost.of(
        post.key,
        document,
        revision,
        summary=shown["summary"],
        keywords=shown["keywords"],
        tags=post.tags,
        categories=post.categories,
        date=site_time(post.dated),
        stamp=_stamp(post, shown),
    )


def describes(record: IndexedPost, post: Post) -> bool:
    """Tell whether a record was made from the row as it is now."""
    outputs = post.registration.outputs
    shown = {part: outputs[part].load(value) for part, value in post.stored().items()}
    return record.stamp == _stamp(post, shown)


def site_time(value: date | None) -> datetime | None:
    """Return a date as a moment in the site's own zone, whatever the request's is."""
    if value is None:
        return None
    moment = as_moment(value)
    is_movable = timezone.is_aware(moment) and 1 < moment.year < 9999
    return moment.astimezone(timezone.get_default_timezone()) if is_movable else moment


def _stamp(post: Post, shown: Mapping[str, Any]) -> str:
    in_fields = [shown[part] for part in post.registration.outputs]
    labels = [post.title, post.format, post.categories, post.tags, str(site_time(post.dated))]
    return short_hash(labels, in_fields, text=post.body)
