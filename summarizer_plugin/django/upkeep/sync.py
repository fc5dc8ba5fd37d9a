"""`sync`: finds every post that is out of date, and returns when none is."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from django.db.models import Q, QuerySet

from summarizer_plugin.index import Index

from ..conf import BATCH, is_inline
from ..content.sources import Source
from ..models import Entry, now
from ..worker import claims
from ..worker.broker import send
from ..worker.pipeline import process_due
from . import audit
from .statistics import sample_statistics, shared

Progress = Callable[[int], object]

INDEX_TRIES = 4
POLL_SECONDS = 0.2
MOST_BACKFILL_WORKERS = 32


def find_work(
    sources: Sequence[Source],
    index: Index | None,
    *,
    force: bool = False,
    dry_run: bool = False,
    batch: int = BATCH,
    progress: Progress = lambda posts: None,
) -> int:
    """Mark the posts that need work, and return their number.

    The marks are in the database, so a sync that is interrupted later resumes from them.
    """
    found = 0
    for source in sources:
        gone: set[str] = set()  # Both the entries and the index may report one.
        for step in audit.STEPS:
            for page in audit.pages(step, source, index, batch):
                keys = page.stale + page.unfinished
                if step is audit.changed_posts:
                    keys = page.seen if force else keys
                    found += len(keys)
                    progress(len(page.seen))
                else:
                    gone.update(keys)
                if not dry_run:
                    claims.mark_many(source, keys)
        found += len(gone)
    return found


def work_off(
    sources: Sequence[Source],
    index: Index,
    *,
    index_tries: int = INDEX_TRIES,
    batch: int = BATCH,
    progress: Progress = lambda posts: None,
) -> int:
    """Work, alongside any Celery workers, until what is pending now is not.

    Return the number of posts that are left because the index would not take them.
    """
    started = now()

    def pending(source: Source) -> QuerySet[Entry]:
        return source.entries().filter(state=Entry.State.PENDING, marked_at__lte=started)

    worth_trying = Q(failures__lt=index_tries)
    left = sum(pending(source).filter(worth_trying).count() for source in sources)
    statistics = sample_statistics(sources) if left > batch else None
    with ExitStack() as stack:
        if statistics and not is_inline():
            spread_backfill(stack.enter_context(shared(statistics)), left)
        counted_at = time.monotonic()
        while left:
            worked = sum(
                process_due(source, index, batch, only=worth_trying, statistics=statistics)
                for source in sources
            )
            # Counting costs as much as the site is large, so not after every batch.
            if worked < batch or time.monotonic() - counted_at > 1:
                before = left
                left = sum(pending(source).filter(worth_trying).count() for source in sources)
                progress(before - left)
                counted_at = time.monotonic()
            if left and not worked:
                time.sleep(POLL_SECONDS)
    return sum(pending(source).count() for source in sources)


def spread_backfill(statistics_name: str, posts: int) -> None:
    for _ in range(min(posts // BATCH, MOST_BACKFILL_WORKERS)):
        send("summarizer.backfill", statistics_name)
