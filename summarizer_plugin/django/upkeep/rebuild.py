"""Fills a new index beside the one in use, and swaps it in."""

import math
import time
from collections.abc import Callable, Collection
from functools import partial

from summarizer_plugin.index import Index, IndexOutdated, SearchUnavailable

from ..conf import BATCH
from ..content.posts import read_posts
from ..content.sources import Source, sources
from ..indexes import DAMAGED, REBUILDING, get_index
from ..models import Entry
from ..shared import Lock
from ..worker import claims
from ..worker.jobs import Job
from ..worker.pipeline import write_to_index
from . import audit
from .readiness import is_filled, mark_filled
from .steps import Step, run_steps

Progress = Callable[[int], object]

LOCK = Lock("rebuild")
HOLD_SECONDS = 30
# Older than any entry's, so the audit sends the post through the pipeline afterwards.
UNSETTLED_REVISION = 1
RETRY_SECONDS = (0, 1, 2, 4, 8)


def rebuild(progress: Progress = lambda posts: None, *, take_over: bool = False) -> None:
    """Replace the index, and mark whatever the new one lacks. No result is changed."""
    index = get_index()
    if not LOCK.acquire(HOLD_SECONDS):
        LOCK.extend(HOLD_SECONDS)  # The sweep's rebuild fails at its next write, and this goes on.
    try:
        REBUILDING.move(None)
        staged = index.stage(take_over=True) if take_over else index.stage()
        run_steps(REBUILDING, _steps(index, staged, progress), math.inf)
    finally:
        LOCK.release()


def go_on_rebuilding(deadline: float) -> None:
    """Start or resume a rebuild, unless another process is at it, and stop at the deadline."""
    if not LOCK.acquire(HOLD_SECONDS):
        return
    try:
        index = get_index()
        step, _ = REBUILDING.read()
        if step and step.startswith("mark") and is_ready(index):
            staged = index  # It is already in use.
        elif step != DAMAGED and is_ready(index):
            REBUILDING.move(None)
            return
        elif step and step.startswith(("copy", "swap")) and (earlier := index.staged()):
            staged = earlier
        else:
            REBUILDING.move(None)
            staged = index.stage()
        run_steps(REBUILDING, _steps(index, staged, lambda posts: None), deadline)
    finally:
        LOCK.release()


def is_ready(index: Index) -> bool:
    """Tell whether the index needs no rebuild. One that is down raises `SearchUnavailable`."""
    try:
        return index.is_current() and all(is_filled(source, index) for source in sources())
    except IndexOutdated:
        return False


def is_under_way() -> bool:
    return REBUILDING.read()[0] is not None


def _steps(index: Index, staged: Index, progress: Progress) -> dict[str, Step]:
    """Workers write to the old index until the swap. A second pass copies what they wrote
    meanwhile, and a third, after the swap, marks what they wrote since.
    """
    every = sources()

    def copy(source: Source, after: str | None) -> str | None:
        rows = source.articles().order_by("pk")
        rows = rows if after is None else rows.filter(pk__gt=after)
        keys = list(map(str, rows.values_list("pk", flat=True)[:BATCH]))
        _copy(source, keys, staged)
        progress(len(keys))
        return keys[-1] if keys else None

    def copy_again(source: Source, after: str | None) -> str | None:
        page = audit.changed_posts(source, staged, after, BATCH)
        _copy(source, page.stale, staged)
        return page.last

    def swap(after: str | None) -> None:
        for source in every:
            mark_filled(source, staged)
        index.promote(staged)

    def mark(source: Source, step: audit.Step, after: str | None) -> str | None:
        page = step(source, index, after, BATCH)
        # Unfinished ones too: a worker may have written to the old index and not settled.
        claims.mark_many(source, page.stale + page.unfinished)
        return page.last

    return {
        **{f"copy {source.name}": partial(copy, source) for source in every},
        **{f"copy again {source.name}": partial(copy_again, source) for source in every},
        "swap": swap,
        **{
            f"mark {source.name} {step.__name__}": partial(mark, source, step)
            for source in every
            for step in audit.STEPS
        },
    }


def _copy(source: Source, keys: Collection[str], staged: Index) -> None:
    LOCK.extend(HOLD_SECONDS)
    if not keys:
        return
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
