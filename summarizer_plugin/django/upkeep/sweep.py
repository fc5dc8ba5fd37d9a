"""The periodic sweep: overdue work first, then the next stretch of the audit."""

import logging
import math
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import close_old_connections, connections
from django.db.models import Q

from summarizer_plugin.index import Index, SearchUnavailable
from summarizer_plugin.index.base import redact

from ..conf import BATCH, is_inline, setting
from ..content.registry import registrations
from ..content.sources import Source, sources
from ..indexes import get_index, in_test_run, report_damage
from ..models import Entry
from ..shared import Cursor, Lock
from ..worker import claims, learning
from ..worker.broker import send
from ..worker.pipeline import process_due
from . import audit, rebuild
from .steps import run_steps

logger = logging.getLogger(__name__)

# A slice holds a web worker, though no reader, so it is short.
SLICE_SECONDS = 0.25
SLICE_POSTS = 25
SLICES_A_SWEEP = 6
ASKED_SECONDS = 10
LOCK, CURSOR = Lock("sweep"), Cursor("audit")
_started = _next_slice = time.monotonic()


def run_sweep(*, seconds: float, batch: int, patient: bool) -> None:
    """Sweep for about this long, from where the last sweep stopped."""
    deadline = time.monotonic() + seconds
    index, every = get_index(patient=patient), sources()
    usable = _usable(index, deadline, patient)
    # While the index is down, posts that only wait for it would be summarised again for nothing.
    only = None if usable else Q(failures=0)

    def work() -> None:
        for source in every:
            while process_due(source, index, batch, only=only) and time.monotonic() < deadline:
                pass

    for source in every:
        claims.revive(source)
    work()
    _audit(every, index if usable else None, batch, deadline)
    work()
    if any(map(learning.is_due, registrations())):
        if not is_inline():
            send("summarizer.learn")
        elif patient:
            learning.learn()
        else:
            _in_background(learning.learn)


def sweep_now() -> None:
    """Sweep from the first post on, for someone who is waiting."""
    CURSOR.move(None)
    if is_inline():
        run_sweep(seconds=ASKED_SECONDS, batch=BATCH, patient=False)
    else:
        send("summarizer.sweep")


def sweep_after_request(**_: Any) -> None:
    """After a response has been sent, sweep a little, or stand in for a beat that is silent."""
    global _next_slice
    if time.monotonic() < _next_slice or in_test_run():
        return
    pause = setting("SWEEP_SECONDS") / SLICES_A_SWEEP
    _next_slice = time.monotonic() + pause
    try:
        if not is_inline():
            _stand_in_for_beat()
        elif LOCK.acquire(pause):
            run_sweep(seconds=SLICE_SECONDS, batch=SLICE_POSTS, patient=False)
    except Exception as error:
        logger.warning("The sweep will try again later. %s", redact(repr(error)))
    if not any(each.in_atomic_block for each in connections.all(initialized_only=True)):
        close_old_connections()  # Django did this before the sweep opened them again.


def _stand_in_for_beat() -> None:
    silence = 2 * setting("SWEEP_SECONDS")
    if time.monotonic() - _started > silence and LOCK.acquire(silence):
        send("summarizer.sweep")


def catch_up(source: Source, index: Index) -> None:
    """With no Celery, index what has just come due, so a quiet site's first reader finds it."""
    if not is_inline():
        return
    scheduled_or_waiting = Q(state=Entry.State.DONE) | Q(state=Entry.State.PENDING, failures__gt=0)
    try:
        process_due(source, index, SLICE_POSTS, only=scheduled_or_waiting)
    except Exception as error:
        logger.warning("Posts that are due are left to the sweep. %s", redact(repr(error)))


def _usable(index: Index, deadline: float, patient: bool) -> bool:
    """Tell whether the index answers and is whole. If it is not whole, go on rebuilding it."""
    try:
        if rebuild.is_ready(index) and not rebuild.is_under_way():
            return True
        if patient:
            rebuild.go_on_rebuilding(deadline)
        else:
            _in_background(partial(rebuild.go_on_rebuilding, math.inf))
        return rebuild.is_ready(index)
    except SearchUnavailable as error:
        logger.warning("The sweep goes on without the index. %s", error)
        return False


def _in_background(job: Callable[[], object]) -> None:
    """With no Celery, a long job gets a thread, so that it holds no web worker."""
    if in_test_run():  # A thread would outlive the test, and an in-memory database cannot wait.
        job()
        return

    def run() -> None:
        try:
            job()
        except Exception as error:
            logger.warning("The sweep will try again later. %s", redact(repr(error)))
        finally:
            connections.close_all()

    threading.Thread(target=run, daemon=True).start()


def _audit(every: list[Source], index: Index | None, batch: int, deadline: float) -> None:
    """Go on to the deadline or to the end of the site, whichever comes first."""

    def check(source: Source, step: audit.Step, after: str | None) -> str | None:
        page = step(source, index, after, batch)
        claims.mark_many(source, page.stale)
        return page.last

    steps = {
        f"{source.name} {step.__name__}": partial(check, source, step)
        for source in every
        for step in audit.STEPS
    }
    try:
        run_steps(CURSOR, steps, deadline)
    except SearchUnavailable as error:
        report_damage(error)
