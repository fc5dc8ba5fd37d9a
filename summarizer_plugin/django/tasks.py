"""Celery tasks. They carry keys, never text, and are safe to repeat or to run out of order."""

import math
from typing import Any

from celery import Task, shared_task

from .conf import BATCH, is_inline, setting
from .content.outages import is_outage
from .content.sources import Source, sources
from .indexes import get_index
from .models import SECOND, now
from .upkeep.statistics import stored_statistics
from .upkeep.sweep import LOCK, run_sweep
from .worker import claims, learning
from .worker.lexicons import CHECK_SECONDS, build_lexicons
from .worker.pipeline import process_due, process_keys
from .worker.store import INDEX_RETRY_SECONDS

MOST_RETRIES = 8  # After these, the sweep goes on trying.
OPTIONS = {"ignore_result": True, "acks_late": True}


class Periodic(Task):
    """A task that puts itself in beat's schedule, to run every `seconds()`."""

    ignore_result = True

    @classmethod
    def on_bound(cls, app: Any) -> None:
        if not is_inline():
            seconds = cls.seconds()
            # django-celery-beat reads only `expire_seconds`, which Celery's own beat ignores.
            options = {"expires": seconds, "expire_seconds": math.ceil(seconds)}
            entry = {"task": cls.name, "schedule": seconds, "options": options}
            app.conf.beat_schedule.setdefault(cls.name, entry)


@shared_task(name="summarizer.process", bind=True, max_retries=MOST_RETRIES, **OPTIONS)
def process(task: Any, source: str, keys: list[str]) -> None:
    """Summarise and index posts that were just saved or deleted."""
    try:
        left = process_keys(Source.named(source), keys, get_index())
    except Exception as error:
        if not is_outage(error):
            raise
        left = keys
    if left and not task.request.is_eager and task.request.retries < MOST_RETRIES:
        wait = claims.retry_at(task.request.retries + 1, INDEX_RETRY_SECONDS) - now()
        raise task.retry(args=(source, left), countdown=wait / SECOND)


@shared_task(name="summarizer.backfill", bind=True, **OPTIONS)
def backfill(task: Any, name: str) -> None:
    """Work on one batch of a sync, then queue again behind any saves that are waiting."""
    statistics = stored_statistics(name)
    if statistics is None:
        return  # The sync has ended.
    worked = any(process_due(each, get_index(), statistics=statistics) for each in sources())
    if worked and not task.request.is_eager:
        task.delay(name)


@shared_task(
    name="summarizer.sweep", bind=True, base=Periodic, seconds=lambda: setting("SWEEP_SECONDS")
)
def sweep(task: Any) -> None:
    """Take what is overdue, and look for changes that sent no signal."""
    period = setting("SWEEP_SECONDS")
    LOCK.extend(2 * period)  # Tells web processes that beat is running.
    limits = [task.soft_time_limit, task.time_limit, *(task.request.timelimit or ())]
    run_sweep(seconds=min(filter(None, [period, *limits])) / 2, batch=BATCH, patient=True)


@shared_task(name="summarizer.lexicons", base=Periodic, seconds=lambda: CHECK_SECONDS)
def lexicons() -> None:
    """Rebuild the category lexicons that are a day old, if any model's method uses them."""
    build_lexicons()


@shared_task(name="summarizer.learn", ignore_result=True)
def learn() -> None:
    """Learn from what the site's authors typed, accepted and tagged, if that has changed."""
    learning.learn()
