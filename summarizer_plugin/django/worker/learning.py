"""What a site has learnt from its authors, kept where every process can read it.

Stored summaries stay as they are. The next one made uses what was learnt.
"""

import copy
import functools
from collections.abc import Iterator
from typing import Any

from django.db.models import Count, Max

from summarizer_plugin import Learnt
from summarizer_plugin.hashing import short_hash
from summarizer_plugin.readers.keywords import split_keywords
from summarizer_plugin.text import FORMATS

from ..content.owners import generated_on_site, marks_of, typed_parts
from ..content.posts import Post
from ..content.published import published_batches
from ..content.registry import Registration, registrations
from ..content.sources import Source, sources
from ..models import SECOND, now
from ..shared import Blob, Lock

MOST_POSTS = 5000  # The newest, of each database.
MOST_CHARS = 40_000  # Of each.
# A site learns again once its posts have changed, but no sooner than this.
REST_SECONDS, REST_SECONDS_A_POST = 60, 10
LONGEST_REST_SECONDS = 24 * 3600
LOCK, HOLD_SECONDS = Lock("learning"), 600


def learnt_for(registration: Registration) -> Learnt | None:
    blob = _learnt_blob(registration)
    version = blob.version()
    return _load(blob, version) if version else None


def learn(*, force: bool = False, arrivals: int = 0) -> dict[str, Learnt]:
    """Learn from each model that is due, unless another process is at it."""
    due = [each for each in registrations() if force or is_due(each, arrivals)]
    if not due or not (LOCK.acquire(HOLD_SECONDS) or force):
        return {}
    try:
        return {each.label: _learn(each) for each in due}
    finally:
        LOCK.release()


def is_due(registration: Registration, arrivals: int = 0) -> bool:
    """`arrivals` is the number of posts that are about to be summarised in bulk."""
    if not (registration.outputs or registration.tags):
        return False  # Its authors have nowhere to write.
    last = _lesson_blob(registration).read()
    if last.get("settings") != registration.settings or arrivals > last["rows"]:
        return True
    rest = min(max(REST_SECONDS, REST_SECONDS_A_POST * last["rows"]), LONGEST_REST_SECONDS)
    return abs(now() - last["at"]) > rest * SECOND and last["state"] != _state(registration)


def _learn(registration: Registration) -> Learnt:
    state = _state(registration)
    examples = [example for source in _sources(registration) for example in _examples(source)]
    lesson = {
        "at": now(),
        "rows": sum(source.articles().count() for source in _sources(registration)),
        "settings": registration.settings,
        "state": state,
    }
    # First, so that a failure, or a time limit, is not met again at every sweep.
    _lesson_blob(registration).write(lesson)
    if not any(example["summary"] or example["tags"] for example in examples):
        _learnt_blob(registration).delete()
        return Learnt()
    learnt = copy.copy(registration.summarizer).learn(examples)
    _learnt_blob(registration).write(learnt.to_json())
    return learnt


def _examples(source: Source) -> Iterator[dict[str, Any]]:
    for post, written in authors_text(source, MOST_POSTS):
        is_one_field = "__" not in (source.registration.tags or "")
        tags = (
            [name for each in post.tags for name in split_keywords(each)]
            if is_one_field
            else post.tags
        )
        if post.format in FORMATS:
            yield {
                "body": post.body[:MOST_CHARS],
                "title": post.title[:MOST_CHARS],
                "format": post.format,
                "summary": written.get("summary", ""),
                "tags": tags or written.get("keywords", []),
            }


def authors_text(source: Source, limit: int | None = None) -> Iterator[tuple[Post, dict[str, Any]]]:
    """Yield published posts, newest first, each with what its author typed or accepted."""
    outputs = source.registration.outputs
    for posts in published_batches(source, limit):
        entries = {entry.key: entry for entry in source.entries(post.key for post in posts)}
        marks = [mark for post in posts for mark in marks_of(source, post.stored()).values()]
        on_site = generated_on_site(source, marks)
        for post in posts:
            stored = post.stored()
            typed = typed_parts(source, stored, entries.get(post.key), on_site)
            yield post, {part: outputs[part].load(stored[part]) for part in typed}


def _state(registration: Registration) -> str:
    totals = (s.entries().aggregate(Count("pk"), Max("marked_at")) for s in _sources(registration))
    return short_hash(list(totals))


def _sources(registration: Registration) -> list[Source]:
    return [source for source in sources() if source.registration is registration]


def _learnt_blob(registration: Registration) -> Blob:
    return Blob(f"learnt:{registration.label}")


def _lesson_blob(registration: Registration) -> Blob:
    return Blob(f"lesson:{registration.label}")


@functools.lru_cache(maxsize=16)
def _load(blob: Blob, version: int) -> Learnt | None:
    data = blob.read()
    return Learnt.from_json(data) if data else None
