"""Celery tasks. They carry keys, never text, and are safe to repeat or to run out of order."""

from collections.abc import Sequence
from typing import Any

from celery import current_app, shared_task
from celery._state import connect_on_app_finalize

from . import ledger
from .conf import BATCH, is_inline, setting
from .indexes import get_index
from .lexicons import CHECK_SECONDS, build_lexicons
from .models import SECOND, Note, now
from .outbox import outbox
from .pipeline import process_due, process_keys
from .posts import DATABASE_OUTAGES
from .settlement import INDEX_RETRY_SECONDS
from .sources import Source, sources
from .survey import stored_survey
from .sweep import run_sweep

MOST_RETRIES = 8  # After these, the sweep goes on trying.
MOST_BACKFILL_WORKERS = 32
OPTIONS = {"ignore_result": True, "acks_late": True}


@shared_task(name="summarizer.process", bind=True, max_retries=MOST_RETRIES, **OPTIONS)
def process(task: Any, source: str, keys: list[str]) -> None:
    """Summarise and index posts that were just saved or deleted."""
    try:
        left = process_keys(Source.named(source), keys, get_index())
    except DATABASE_OUTAGES:
        left = keys
    if left and not task.request.is_eager and task.request.retries < MOST_RETRIES:
        wait = ledger.retry_at(task.request.retries + 1, INDEX_RETRY_SECONDS) - now()
        raise task.retry(args=(source, left), countdown=wait / SECOND)


@shared_task(name="summarizer.backfill", bind=True, **OPTIONS)
def backfill(task: Any, survey: str) -> None:
    """Work on one batch of a sync, then queue again behind any saves that are waiting."""
    statistics = stored_survey(survey)
    if statistics is None:
        return  # The sync has ended.
    worked = any(process_due(each, get_index(), statistics=statistics) for each in sources())
    if worked and not task.request.is_eager:
        task.delay(survey)


@shared_task(name="summarizer.sweep", ignore_result=True)
def sweep() -> None:
    """Take what is overdue, and look for changes that sent no signal."""
    run_sweep(seconds=setting("SWEEP_SECONDS") / 2, batch=BATCH, patient=True)
    Note.hold("sweep", 2 * setting("SWEEP_SECONDS"))  # Tells web processes that beat is running.


def request_sweep() -> None:
    _send(sweep)


@shared_task(name="summarizer.lexicons", ignore_result=True)
def lexicons() -> None:
    """Rebuild the category lexicons that are a day old, if any model's method uses them."""
    build_lexicons()


def wake_worker(source: Source, keys: Sequence[str]) -> None:
    for start in range(0, len(keys), BATCH):
        _send(process, source.name, keys[start : start + BATCH])


def spread_backfill(survey: str, posts: int) -> None:
    for _ in range(min(posts // BATCH, MOST_BACKFILL_WORKERS)):
        _send(backfill, survey)


def _send(task: Any, *arguments: object) -> None:
    # Bound here, since Celery's current app belongs to the calling thread.
    outbox.send(task.app.signature(task.name, arguments))


@connect_on_app_finalize  # As shared_task does, to reach an app that does not exist yet.
def schedule_sweep(app: Any) -> None:
    if not is_inline():
        seconds = setting("SWEEP_SECONDS")
        entry = {"task": "summarizer.sweep", "schedule": seconds, "options": {"expires": seconds}}
        app.conf.beat_schedule.setdefault("summarizer.sweep", entry)
        hourly = {"schedule": CHECK_SECONDS, "options": {"expires": CHECK_SECONDS}}
        app.conf.beat_schedule.setdefault(
            "summarizer.lexicons", {"task": "summarizer.lexicons", **hourly}
        )


if current_app.finalized:
    schedule_sweep(current_app)
