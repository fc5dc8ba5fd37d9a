"""Opens the index that the settings name, or a scratch one during the host's own tests."""

import atexit
import copy
import functools
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections

from summarizer_plugin.hashing import short_hash
from summarizer_plugin.index import Index, open_index

from .conf import setting
from .content.registry import registrations

_real_site: dict[str, Any] = {}
_open: dict[bool, tuple[object, Index]] = {}


def remember_real_site() -> None:
    """Note the databases and index as the project starts, before a test runner swaps any."""
    _real_site.update(databases=_database_names(), index=copy.copy(setting("INDEX")))


def in_test_run() -> bool:
    return bool(_database_names() != _real_site["databases"])


def get_index(*, patient: bool = True) -> Index:
    """Return the index. One that is not patient gives up quickly, for a person is waiting."""
    options = index_settings()
    analysis = short_hash(sorted({registration.analysis for registration in registrations()}))
    identity = (options, analysis, os.getpid())  # A forked process must not share sockets.
    if patient not in _open or _open[patient][0] != identity:
        _open[patient] = identity, open_index(options, analysis=analysis, patient=patient)
    return _open[patient][1]


def index_settings() -> dict[str, Any]:
    given = setting("INDEX")
    if in_test_run() and given in (_real_site["index"], {}):
        return {"BACKEND": "sqlite", "PATH": _scratch_path(os.getpid())}
    options = {"BACKEND": "sqlite", **given}
    if options["BACKEND"] == "sqlite" and not options.get("PATH"):
        options["PATH"] = _default_path()
    return options


def _default_path() -> Path:
    database: Any = connections[DEFAULT_DB_ALIAS]
    if database.vendor == "sqlite":
        if database.is_in_memory_db():
            return _scratch_path(os.getpid())
        return Path(database.settings_dict["NAME"]).with_suffix(".search.sqlite3")
    # Never the working directory alone: a worker may start in another.
    module = sys.modules.get(settings.SETTINGS_MODULE or "")
    beside_settings = Path(getattr(module, "__file__", "settings")).resolve().parent
    return Path(getattr(settings, "BASE_DIR", beside_settings)) / "search.sqlite3"


@functools.cache
def _scratch_path(process: int) -> Path:
    folder = tempfile.mkdtemp(prefix="summarizer-")

    @atexit.register
    def remove() -> None:
        if process == os.getpid():  # A forked child inherits this handler.
            shutil.rmtree(folder, ignore_errors=True)

    return Path(folder) / "search.sqlite3"


def _database_names() -> dict[str, str]:
    return {alias: str(each.get("NAME")) for alias, each in connections.settings.items()}
