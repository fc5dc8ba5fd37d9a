"""Sends Celery tasks from a thread, so that a broker that is down or hangs delays no save."""

import atexit
import logging
import os
import threading
import time
from collections import deque
from typing import Any

from summarizer_plugin.index.base import redact

logger = logging.getLogger(__name__)

WAIT_SECONDS = 0.4
EXIT_SECONDS = 3
MOST_TASKS = 10_000  # Past it the oldest are dropped. Their posts stay pending, for the sweep.
# By kind of broker, since each refuses or misreads the others' options.
TIMEOUTS = {
    "redis": {"socket_timeout": 5, "socket_connect_timeout": 5},
    "amqp": {"read_timeout": 5, "write_timeout": 5},
}


class Sender:
    def __init__(self) -> None:
        self._reset()
        atexit.register(self._wait, EXIT_SECONDS)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        self._tasks: deque[Any] = deque(maxlen=MOST_TASKS)
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._sending = self._failing = False

    def send(self, task: Any) -> None:
        """Send a task's signature. Wait a moment for that, unless the broker is already behind."""
        if task.app.conf.task_always_eager:
            task.apply()
            return
        with self._changed:
            behind = self._sending or self._tasks
            self._tasks.append(task)
            self._changed.notify_all()
            if not self._thread:
                self._thread = threading.Thread(target=self._run, name="summarizer", daemon=True)
                self._thread.start()
        if not behind:
            self._wait(WAIT_SECONDS)

    def _wait(self, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(
                lambda: self._failing or not (self._sending or self._tasks), seconds
            )

    def _run(self) -> None:
        connection = None
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._tasks)
                task, self._sending = self._tasks.popleft(), True
            failures = 0
            while True:
                try:
                    connection = connection or _connect(task.app)
                    task.apply_async(connection=connection, retry=False)
                    break
                except Exception as error:
                    is_outage = _is_outage(error, connection)
                    connection = None
                    if not is_outage:
                        logger.error("A task is left to the sweep. %s", redact(repr(error)))
                        break
                    failures += 1
                    if failures == 2:  # The first may only be an idle connection that closed.
                        logger.warning("The broker is unavailable. %s", redact(repr(error)))
                    self._report(sending=True, failing=failures > 1)
                    time.sleep(min((failures - 1) ** 2 / 4, 10))
            self._report(sending=False, failing=False)

    def _report(self, sending: bool, failing: bool) -> None:
        with self._changed:
            self._sending, self._failing = sending, failing
            self._changed.notify_all()


def _connect(app: Any) -> Any:
    timeouts = TIMEOUTS.get(app.connection_for_write().transport.driver_type, {})
    options = {**timeouts, "max_retries": 0, **app.conf.broker_transport_options}
    return app.connection_for_write(transport_options=options)


def _is_outage(error: Exception, connection: Any) -> bool:
    """Waiting mends an outage, but not a wrong option."""
    from kombu.exceptions import OperationalError

    own = (*connection.connection_errors, *connection.channel_errors) if connection else ()
    return isinstance(error, (OperationalError, OSError, *own))


sender = Sender()


def send(task_name: str, *arguments: object) -> None:
    from celery import current_app

    # Bound here, since Celery's current app belongs to the calling thread.
    sender.send(current_app.signature(task_name, arguments))
