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
from django.db import DEFAULT_DB_ALIAS, connections, router
from django.db.migrations.recorder import MigrationRecorder

from summarizer_plugin.hashing import short_hash
from summarizer_plugin.index import Index, IndexDamaged, open_index

from .conf import setting
from .content.registry import registrations
from .models import Entry
from .shared import Cursor

REBUILDING, DAMAGED = Cursor("rebuilding"), "damaged"

_real_site: dict[str, Any] = {}
_open: dict[bool, tuple[object, Index]] = {}


def remember_real_site() -> None:
    """Note the databases and index as the project starts, before a test runner swaps any."""
    _real_site.update(databases=_database_names(), index=copy.copy(setting("INDEX")))


def in_test_run() -> bool:
    """A database that is added while the site runs is no sign of one."""
    names = _database_names()
    return any(names.get(alias, real) != real for alias, real in _real_site["databases"].items())


def get_index(*, patient: bool = True) -> Index:
    """Return the index. One that is not patient gives up quickly, for a person is waiting."""
    options = index_settings()
    analysis = short_hash(sorted({(each.label, each.analysis) for each in registrations()}))
    identity = (options, analysis, os.getpid())  # A forked process must not share sockets.
    if patient not in _open or _open[patient][0] != identity:
        _open[patient] = (
            identity,
            open_index({"OWNER": _owner(), **options}, analysis=analysis, patient=patient),
        )
    return _open[patient][1]


def report_damage(error: Exception) -> None:
    """Have the sweep rebuild an index whose damage shows only in some of its pages."""
    if isinstance(error, IndexDamaged) and REBUILDING.read()[0] is None:
        REBUILDING.move(DAMAGED)


def index_settings() -> dict[str, Any]:
    given = setting("INDEX")
    if in_test_run() and given in (_real_site["index"], {}):
        return {"BACKEND": "sqlite", "PATH": _scratch_path(os.getpid())}
    options = {"BACKEND": "sqlite", **given}
    if options["BACKEND"] == "sqlite" and not options.get("PATH"):
        # Its name is made from the database's, so whichever database has that name owns it.
        options = {**options, "PATH": _default_path(), "OWNER": "default"}
    if options["BACKEND"] == "sqlite" and (mode := _database_mode()):
        options.setdefault("MODE", mode)
    return options


def _owner() -> str:
    """Tell this site from others, and from a copy of its database under another name."""
    if in_test_run():
        return "tests"
    recorder = MigrationRecorder(connections[router.db_for_write(Entry)])
    installs = recorder.migration_qs.filter(app="summarizer", name="0001_initial")
    installed = installs.values_list("applied", flat=True).first() if recorder.has_table() else None
    # Only the part of that time which no time zone changes.
    return short_hash(_address(), installed and (installed.second, installed.microsecond))


def _database_mode() -> int | None:
    """Return who may read and write an SQLite database. Its index is no more open."""
    database = connections[DEFAULT_DB_ALIAS]
    path = Path(database.settings_dict["NAME"] or "")
    return path.stat().st_mode & 0o666 if database.vendor == "sqlite" and path.is_file() else None


def _default_path() -> Path:
    database: Any = connections[DEFAULT_DB_ALIAS]
    if database.vendor == "sqlite":
        if database.is_in_memory_db():
            return _scratch_path(os.getpid())
        path = Path(database.settings_dict["NAME"])
        return path.with_name(path.name.removesuffix(".sqlite3") + ".search.sqlite3")
    # Never the working directory alone: a worker may start in another.
    module = sys.modules.get(settings.SETTINGS_MODULE or "")
    beside_settings = Path(getattr(module, "__file__", "settings")).resolve().parent
    return Path(getattr(settings, "BASE_DIR", beside_settings)) / f"search-{_address()}.sqlite3"


def _address() -> str:
    """Tell the default database from others, however the same server is spelt."""
    database = connections[DEFAULT_DB_ALIAS]
    name, host, port = (
        str(database.settings_dict.get(key) or "") for key in ("NAME", "HOST", "PORT")
    )
    if database.vendor == "sqlite":
        name = str(Path(name).resolve())
    host = "" if host in ("localhost", "127.0.0.1", "::1") else host.lower()
    port = "" if port in ("3306", "5432") else port
    service = database.settings_dict["OPTIONS"].get("service")  # PostgreSQL's named connections
    return short_hash(database.vendor, name, host, port, service)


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
