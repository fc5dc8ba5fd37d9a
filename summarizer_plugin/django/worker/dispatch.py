"""Starts the work on marked posts once the author's transaction has committed."""

import logging
from collections.abc import Iterable
from functools import partial
from weakref import WeakKeyDictionary

from django.db import connections, transaction

from summarizer_plugin.index.base import redact

from ..conf import BATCH, is_inline
from ..content.sources import Source
from ..indexes import get_index
from .broker import send
from .pipeline import process_keys

logger = logging.getLogger(__name__)

# By connection. The first callback of a commit takes them all, so a cascade is one batch.
_waiting: WeakKeyDictionary[object, dict[Source, set[str]]] = WeakKeyDictionary()


def run_on_commit(source: Source, keys: Iterable[str]) -> None:
    connection = connections[source.database]
    _waiting.setdefault(connection, {}).setdefault(source, set()).update(keys)
    if connection.in_atomic_block or connection.get_autocommit():
        transaction.on_commit(partial(_run_waiting, connection), source.database)
    else:
        del _waiting[connection]  # Django cannot tell of a manual commit, so the sweep takes them.


def _run_waiting(connection: object) -> None:
    for source, keys in _waiting.pop(connection, {}).items():
        try:
            if is_inline():
                process_keys(source, sorted(keys), get_index(patient=False))
            else:
                _wake_workers(source, sorted(keys))
        except Exception as error:
            logger.error("Work on %s is left to the sweep. %s", source.name, redact(repr(error)))


def _wake_workers(source: Source, keys: list[str]) -> None:
    for start in range(0, len(keys), BATCH):
        send("summarizer.process", source.name, keys[start : start + BATCH])
