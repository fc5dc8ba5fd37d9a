"""Stores the outcome of jobs, unless an author or another worker has overtaken them."""

import copy
import logging
from collections.abc import Sequence
from functools import partial

from django.db import transaction

from ..content.outages import raise_if_interruption
from ..content.owners import marks_of, remember
from ..content.posts import Post
from ..content.sources import Source
from ..models import Entry
from ..signals import summary_updated
from . import claims
from .jobs import Job

logger = logging.getLogger(__name__)

REMEMBERED_RESULTS = 1000
INDEX_RETRY_SECONDS = 30
FAILURE_RETRY_SECONDS = 24 * 3600
SETTLED_FIELDS = [
    *("state", "error", "due_at", "claims", "failures"),
    *("fingerprint", "indexed", "summary", "keywords", "generated", "typed", "body_hash"),
]


def settle(source: Source, jobs: Sequence[Job]) -> None:
    try:
        busy = _store(source, jobs)
    except Exception as error:
        raise_if_interruption(error)
        # A constraint or trigger refused one result. Alone, each shows whether it was the one.
        busy = list(jobs)
        if len(jobs) == 1:
            jobs[0].error, jobs[0].changes = error, {}
            jobs[0].keep_results()
            busy = _store(source, jobs)
    for job in busy:
        settle(source, [job])


def _store(source: Source, jobs: Sequence[Job]) -> list[Job]:
    """Settle jobs in one transaction. Return those whose post another transaction holds."""
    with transaction.atomic(source.database), claims.writing(source):
        # The post before its entry, as a save locks them.
        changing = source.articles(job.entry.key for job in jobs if job.changes).order_by()
        current = source.registration.stored_in(claims.locked(changing, wait=len(jobs) == 1))
        ours = claims.still_claimed(source, [job.entry for job in jobs])
        busy, settled, deleted = [], [], []
        for job in jobs:
            key = job.entry.key
            if key not in ours:
                continue
            if job.changes and key not in current and len(jobs) > 1:
                busy.append(job)
            elif job.changes and job.post and current.get(key) != job.post.stored():
                claims.mark(source, key)  # Typed meanwhile, by a route that sends no signal.
            elif job.post or job.index_error:
                settled.append(_settled_entry(source, job))
            else:
                deleted.append(key)
        claims.save_all(source, settled, SETTLED_FIELDS)
        remember(source, (mark for each in settled for mark in each.generated[-2:]))
        source.entries(deleted).delete()
    return busy


def _settled_entry(source: Source, job: Job) -> Entry:
    # A copy, so that the job is unchanged if the transaction fails.
    entry = copy.copy(job.entry)
    entry.claims, entry.error = 0, job.storable(job.error_text())
    entry.failures = entry.failures + 1 if entry.error else 0
    if job.post:
        _write_results(source, job, job.post, entry)
    if job.index_error:
        entry.due_at = claims.retry_at(entry.failures, INDEX_RETRY_SECONDS)
        return entry
    entry.indexed = job.live
    if job.error:
        logger.warning("%s has no new summary. %s", entry.id, entry.error)
        entry.state = Entry.State.FAILED
        entry.due_at = claims.retry_at(entry.failures + 4, FAILURE_RETRY_SECONDS)
    else:
        entry.state = Entry.State.DONE
        entry.due_at = job.post.due_at() if job.post else None
    return entry


def _write_results(source: Source, job: Job, post: Post, entry: Entry) -> None:
    outputs, version = source.registration.outputs, source.registration.version
    ours = [mark for part, mark in marks_of(source, post.stored()).items() if part not in job.typed]
    if job.changes:
        values = {outputs[part].name: value for part, value in job.changes.items()}
        version.update(post.article, values)
        post = copy.copy(post)
        post.article = copy.copy(post.article)
        for name, value in values.items():
            version.set(post.article, name, value)
    marks = marks_of(source, post.stored())
    entry.body_hash, written_for = post.body_hash(), entry.typed or {}
    entry.typed = {
        marks[part]: written_for.get(marks[part]) or entry.body_hash for part in job.typed
    }
    ours += [mark for part, mark in marks.items() if part not in job.typed]
    latest_first = dict.fromkeys(reversed([*entry.generated, *ours]))
    entry.generated = list(latest_first)[:REMEMBERED_RESULTS][::-1]
    entry.fingerprint = post.fingerprint()
    before = {"summary": entry.summary, "keywords": entry.keywords}
    if job.shown and (job.changes or job.shown != before):
        entry.summary, entry.keywords = job.storable(job.shown["summary"]), job.shown["keywords"]
        model = source.registration.model
        notify = partial(summary_updated.send_robust, model, instance=post.article, **job.shown)
        transaction.on_commit(notify, source.database)
