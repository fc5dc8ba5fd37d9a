"""Fills a new index beside the one in use, and swaps it in."""

from collections.abc import Callable, Collection

from summarizer_plugin.index import Index

from . import audit, ledger
from .conf import BATCH
from .indexes import get_index
from .jobs import Job
from .models import Entry, Note
from .posts import read_posts
from .sources import Source, sources

HOLD = "rebuild"
HOLD_SECONDS = 120
# Older than any entry's, so the audit sends the post through the pipeline afterwards.
UNSETTLED_REVISION = 1


def rebuild(progress: Callable[[int], object] = lambda posts: None) -> None:
    """Replace the index, and mark whatever the new one lacks. No result is changed.

    Workers write to the old index until the swap. A second pass copies what they wrote meanwhile,
    and a third, after the swap, marks what they wrote since.
    """
    index, every = get_index(), sources()
    Note.acquire(HOLD, HOLD_SECONDS)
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
        Note.hold(HOLD, 0)
    for source in every:
        for step in audit.STEPS:
            for page in audit.pages(step, source, index, BATCH):
                # Unfinished ones too: a worker may have written to the old index and not settled.
                ledger.mark_many(source, page.stale + page.unfinished)


def rebuild_once() -> bool:
    """Rebuild an outdated index, unless another process is doing so."""
    if not Note.acquire(HOLD, HOLD_SECONDS):
        return False
    if not get_index().is_current():
        rebuild()
    return True


def _copy(source: Source, keys: Collection[str], staged: Index) -> None:
    entries = {entry.key: entry for entry in source.entries(keys)}
    records = []
    for key, post in read_posts(source, source.articles(keys)).items():
        entry = entries.get(key) or Entry(key=key)
        if entry.state == Entry.State.PENDING or entry.fingerprint != post.fingerprint():
            entry.revision = UNSETTLED_REVISION
        job = Job(entry, post)
        if post.published:
            job.analyze()
        job.keep_results()
        records.append(job.record())
    # The audit finds any that are refused.
    staged.write(source.name, records)
    Note.hold(HOLD, HOLD_SECONDS)
