"""Fills a new index beside the one in use, and swaps it in."""

import time
from collections.abc import Callable, Collection

from summarizer_plugin.index import Index, SearchUnavailable

from ..conf import BATCH
from ..content.posts import read_posts
from ..content.sources import Source, sources
from ..indexes import get_index
from ..models import Entry
from ..shared import Lock
from ..worker import claims
from ..worker.jobs import Job
from ..worker.pipeline import write_to_index
from . import audit

LOCK = Lock("rebuild")
HOLD_SECONDS = 120
# Older than any entry's, so the audit sends the post through the pipeline afterwards.
UNSETTLED_REVISION = 1
RETRY_SECONDS = (0, 1, 2, 4, 8)


def rebuild(progress: Callable[[int], object] = lambda posts: None) -> None:
    """Replace the index, and mark whatever the new one lacks. No result is changed.

    Workers write to the old index until the swap. A second pass copies what they wrote meanwhile,
    and a third, after the swap, marks what they wrote since.
    """
    index, every = get_index(), sources()
    LOCK.acquire(HOLD_SECONDS)
    try:
        staged = index.stage()
        for source in every:
            pks = source.articles().order_by("pk").values_list("pk", flat=True)
            keys = list(map(str, pks[:BATCH]))
            while keys:
                _copy(source, keys, staged)
                progress(len(keys))
                keys = list(map(str, pks.filter(pk__gt=keys[-1])[:BATCH]))
        for source in every:
            for page in audit.pages(audit.changed_posts, source, staged, BATCH):
                _copy(source, page.stale, staged)
        index.promote(staged)
    finally:
        LOCK.release()
    for source in every:
        for step in audit.STEPS:
            for page in audit.pages(step, source, index, BATCH):
                # Unfinished ones too: a worker may have written to the old index and not settled.
                claims.mark_many(source, page.stale + page.unfinished)


def rebuild_once() -> bool:
    """Rebuild an outdated index, unless another process is doing so."""
    if not LOCK.acquire(HOLD_SECONDS):
        return False
    if get_index().is_current():
        LOCK.release()
    else:
        rebuild()
    return True


def _copy(source: Source, keys: Collection[str], staged: Index) -> None:
    entries = {entry.key: entry for entry in source.entries(keys)}
    jobs = []
    for key, post in read_posts(source, source.articles(keys)).items():
        job = Job(entries.get(key) or Entry(key=key), post)
        if post.published:
            job.analyze()
        job.keep_results()
        if job.entry.state == Entry.State.PENDING or job.entry.fingerprint != post.fingerprint():
            job.entry.revision = UNSETTLED_REVISION
            job.shown = {"summary": "", "keywords": []}  # They may be of an earlier draft.
        jobs.append(job)
    for seconds in RETRY_SECONDS:
        time.sleep(seconds)
        write_to_index(source, jobs, staged)
        LOCK.extend(HOLD_SECONDS)
        jobs = [job for job in jobs if job.index_error]
        # One that was only refused as older than its first copy is there, and is marked later.
        present = staged.revisions(source.name, [job.entry.key for job in jobs])
        jobs = [job for job in jobs if job.entry.key not in present]
        if not jobs:
            return
    raise SearchUnavailable(f"The new index refuses posts, so the old stays. {jobs[0].index_error}")
