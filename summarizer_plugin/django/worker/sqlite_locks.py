"""Keeps the plugin's own writes from failing an author's transaction on SQLite.

A transaction that reads and then writes cannot wait for SQLite's one write lock: it fails at once
if another connection, such as the sweep's, has it. One that begins by taking the lock does wait.
"""

import threading
from collections.abc import Callable
from typing import Any

from django.core.signals import request_finished, request_started
from django.db import router
from django.db.backends.signals import connection_created

from ..models import Entry

# Under ASGI too, a request's receivers and its queries share a thread, but not a context.
_request = threading.local()


def connect() -> None:
    connection_created.connect(_watch)
    request_started.connect(_started)
    request_finished.connect(_finished)


def _watch(connection: Any, **_: Any) -> None:
    is_ours = connection.vendor == "sqlite" and connection.alias == router.db_for_write(Entry)
    if is_ours and _begin_immediately not in connection.execute_wrappers:
        # First, since Django's own context manager removes the last.
        connection.execute_wrappers.insert(0, _begin_immediately)


def _started(environ: Any = None, scope: Any = None, **_: Any) -> None:
    method = (environ or {}).get("REQUEST_METHOD") or (scope or {}).get("method")
    _request.only_reads = method in ("GET", "HEAD", "OPTIONS")


def _finished(**_: Any) -> None:
    _request.only_reads = False


def _begin_immediately(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
    # Under ATOMIC_REQUESTS, readers would otherwise queue for the lock.
    if sql == "BEGIN" and not getattr(_request, "only_reads", False):
        sql = "BEGIN IMMEDIATE"
    return execute(sql, *arguments)
