"""Keeps the plugin's own writes from failing an author's request on SQLite.

A transaction that reads and then writes cannot wait for SQLite's one write lock: it fails at once
if another connection, such as the sweep's, has it. One that begins by taking the lock does wait.
"""

from collections.abc import Callable
from typing import Any

from django.db import connections


def before_request(environ: Any = None, scope: Any = None, **_: Any) -> None:
    method = (environ or {}).get("REQUEST_METHOD") or (scope or {}).get("method", "GET")
    after_request()
    if method not in ("GET", "HEAD", "OPTIONS"):
        for connection in connections.all():
            if connection.vendor == "sqlite":
                # First, since Django's own context manager removes the last.
                connection.execute_wrappers.insert(0, _begin_immediately)


def after_request(**_: Any) -> None:
    for connection in connections.all(initialized_only=True):
        if _begin_immediately in connection.execute_wrappers:
            connection.execute_wrappers.remove(_begin_immediately)


def _begin_immediately(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
    return execute("BEGIN IMMEDIATE" if sql == "BEGIN" else sql, *arguments)
