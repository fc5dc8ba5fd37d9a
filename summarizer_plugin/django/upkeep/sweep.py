"""The periodic sweep: overdue work first, then the next stretch of the audit."""

import logging
import threading
import time
from typing import Any

from django.db import close_old_connections, connections
from django.db.models import Q

from summarizer_plugin.index import Index, SearchUnavailable
from summarizer_plugin.index.base import redact

from ..conf import is_inline, setting
from ..content.sources import Source, sources
from ..indexes import get_index, in_test_run
from ..models import Entry
from ..shared import Cursor, Lock
from ..worker import claims
from ..worker.broker import send
from ..worker.pipeline import process_due
from . import audit
from .rebuild import rebuild_once

logger = logging.getLogger(__name__)

# A slice holds a web worker, though no reader, so it is short.
SLICE_SECONDS = 0.25
SLICE_POSTS = 25
SLICES_A_SWEEP = 6
LOCK, CURSOR = Lock("sweep"), Cursor("audit")
_started = _next_slice = time.monotonic()


def run_sweep(*, seconds: float, batch: int, patient: bool) -> None:
    """Sweep for about this long, from where the last sweep stopped."""
    deadline = time.monotonic() + seconds
    index, every = get_index(patient=patient), sources()
    usable = _usable(index)
    # While the index is down, posts that only wait for it would be summarised again for nothing.
    only = None if usable else Q(failures=0)

    def work() -> None:
        for source in every:
            while process_due(source, index, batch, only=only) and time.monotonic() < deadline:
                pass

    work()
    _audit(every, index if usable else None, batch, deadline)
    work()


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


def _usable(index: Index) -> bool:
    """Tell whether the index answers and is current. If it is outdated, start a rebuild."""
    try:
        if index.is_current():
            return True
    except SearchUnavailable:
        return False
    if is_inline():
        threading.Thread(target=_rebuild_in_background, daemon=True).start()
        return False
    return rebuild_once()


def _rebuild_in_background() -> None:
    try:
        rebuild_once()
    except Exception as error:
        logger.warning("The rebuild will be tried again. %s", redact(repr(error)))
    finally:
        connections.close_all()


def _audit(every: list[Source], index: Index | None, batch: int, deadline: float) -> None:
    """Go on to the deadline or to the end of the site, whichever comes first."""
    steps = {f"{each.name} {step.__name__}": (each, step) for each in every for step in audit.STEPS}
    names, (name, after) = list(steps), CURSOR.read()
    position, after = (names.index(name), after) if name in names else (0, None)
    while position < len(names):
        source, step = steps[names[position]]
        try:
            page = step(source, index, after, batch)
        except SearchUnavailable:
            break
        claims.mark_many(source, page.stale)
        position, after = (position, page.seen[-1]) if page.seen else (position + 1, None)
        if time.monotonic() > deadline:
            break
    CURSOR.move(names[position] if position < len(names) else None, after)
