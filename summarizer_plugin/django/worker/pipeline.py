"""Takes a batch of claimed posts through analysis, the index and back to the database."""

import logging
from collections.abc import Sequence

from django.db.models import Q

from summarizer_plugin import Frequencies
from summarizer_plugin.index import Index, SearchUnavailable

from ..conf import BATCH
from ..content.outages import raise_if_interruption
from ..content.posts import read_posts
from ..content.sources import Source
from ..indexes import report_damage
from ..models import Entry, now
from . import claims
from .indexing import indexed_post
from .jobs import Job, make_jobs
from .lexicons import load_lexicons
from .store import settle

logger = logging.getLogger(__name__)


def process_keys(source: Source, keys: Sequence[str], index: Index) -> list[str]:
    """Bring these posts up to date. Return the keys of those that the index still lacks."""
    unindexed = []
    for start in range(0, len(keys), BATCH):
        left = set(keys[start : start + BATCH])
        while left:
            pending = source.entries(left).filter(state=Entry.State.PENDING)
            claimed = claims.claim(source, pending, len(left))
            if not claimed:
                break
            unindexed += process(source, claimed, index)
            left -= {entry.key for entry in claimed}
    return unindexed


def process_due(
    source: Source,
    index: Index,
    limit: int = BATCH,
    *,
    only: Q | None = None,
    statistics: Frequencies | None = None,
) -> int:
    """Work on the posts that have waited longest. Return how many there were."""
    due = source.entries().filter(only or Q(), due_at__lte=now())
    # Looking first saves a write lock, which on SQLite is the whole database's.
    claimed = claims.claim(source, due.order_by("due_at"), limit) if due.exists() else []
    if claimed:
        process(source, claimed, index, statistics)
    return len(claimed)


def process(
    source: Source, claimed: list[Entry], index: Index, statistics: Frequencies | None = None
) -> list[str]:
    jobs = make_jobs(source, claimed, read_posts(source, source.articles(e.key for e in claimed)))
    for job in jobs:
        job.analyze()
    outage = None
    try:
        statistics = statistics or batch_statistics(jobs, index)
    except SearchUnavailable as error:
        statistics, outage = Frequencies(), error
    if any(job.document for job in jobs):
        load_lexicons(source.registration)
    for job in jobs:
        job.summarize(statistics)
    try:
        if outage:
            raise outage
        write_to_index(source, jobs, index)
        if refused := [job.entry for job in jobs if job.index_error]:
            claims.outrank(source, refused, index.revisions(source.name, [e.key for e in refused]))
    except SearchUnavailable as error:
        report_damage(error)
        logger.warning("The index is unavailable. Posts waiting for it: %d. %s", len(jobs), error)
        for job in jobs:
            job.index_error = str(error)
    settle(source, jobs)
    return [job.entry.key for job in jobs if job.index_error]


def batch_statistics(jobs: Sequence[Job], index: Index) -> Frequencies:
    """Return the index's frequencies, as they will be once it has this batch's new posts."""
    known: list[list[str]] = []
    new: list[list[str]] = []
    for job in jobs:
        if job.document:
            # A draft counts only for itself, as it did in the editor's preview.
            is_new = not job.entry.indexed and (job.live or len(jobs) == 1)
            (new if is_new else known).append(job.document.vocabulary)
    return index.batch_frequencies(known, new)


def write_to_index(source: Source, jobs: Sequence[Job], index: Index) -> None:
    try:
        refused = index.write(source.name, [indexed_post(job) for job in jobs])
    except SearchUnavailable:
        raise
    except Exception as error:
        raise_if_interruption(error)
        # Something in one post, which must not keep the others out.
        if len(jobs) == 1:
            jobs[0].error = error
        else:
            for job in jobs:
                write_to_index(source, [job], index)
    else:
        for job in jobs:
            job.index_error = refused.get(job.entry.key, "")
