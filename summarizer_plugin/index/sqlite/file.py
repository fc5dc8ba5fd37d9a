"""The SQLite file: connections, permissions, damage, and the generations of tables in it."""

import copy
import json
import secrets
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from ..base import Index, IndexDamaged, SearchUnavailable, Signature

# Each generation of the index has these tables, with its name as their prefix.
SCHEMA = [
    """CREATE TABLE {g}_posts (id INTEGER PRIMARY KEY, source TEXT, key TEXT, revision INTEGER,
       live INTEGER, UNIQUE (source, key))""",
    "CREATE TABLE {g}_texts (id INTEGER PRIMARY KEY, record BLOB, vocabulary BLOB)",
    "CREATE TABLE {g}_postings (id INTEGER PRIMARY KEY, entries BLOB)",
    "CREATE TABLE {g}_shards (id INTEGER PRIMARY KEY, sources BLOB, lengths BLOB, times BLOB)",
    "CREATE TABLE {g}_lexicon (entry TEXT PRIMARY KEY, posts INTEGER) WITHOUT ROWID",
]
DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


class Unreadable(Exception):
    """Damage that SQLite itself does not raise."""


@dataclass
class Tables:
    """One generation, within a transaction."""

    db: sqlite3.Connection
    name: str
    read: dict[Any, Any] = field(default_factory=dict)  # What need not be read twice.

    def run(self, sql: str, *values: object) -> sqlite3.Cursor:
        return self.db.execute(sql.format(g=self.name), values)

    def run_many(self, sql: str, rows: Any) -> None:
        self.db.executemany(sql.format(g=self.name), rows)


class SQLiteFile(Index):
    def __init__(self, path: str | Path, mode: int = 0o600, **options: Any) -> None:
        super().__init__(**options)
        self.path = Path(path)
        self.mode = mode & 0o666 | 0o600
        self._staged: str | None = None
        self._session = threading.local()

    def __str__(self) -> str:
        return f"The index {self.path}"

    def stored_signature(self) -> Signature:
        with self._connect() as db:
            return self._generation(db)[1]

    def stage(self, take_over: bool = False) -> Self:
        try:
            self._require_ours(take_over)
            with self._connect() as db:
                check_pages(db)
        except IndexDamaged:
            self._start_afresh()
        with self._connect(write=True) as db:
            _drop(db, "staged")
            return self._view(self._create(db, "staged"))

    def staged(self) -> Self | None:
        with self._connect() as db:
            rows = db.execute("SELECT name, signature FROM generations WHERE role = 'staged'")
            names = [name for name, signature in rows if json.loads(signature) == self.signature]
        return self._view(names[0]) if names else None

    def promote(self, staged: Self) -> None:
        with staged._open(write=True) as tables:
            tables.run("UPDATE generations SET role = 'retired' WHERE role = 'live'")
            tables.run("UPDATE generations SET role = 'live' WHERE name = ?", tables.name)
            _drop(tables.db, "retired")
        # Gives back the old generation's room. The index is whole even if this cannot run.
        with suppress(sqlite3.OperationalError), closing(self._connection()) as db:
            db.execute("VACUUM")
            _empty_log(db)

    @contextmanager
    def reading(self) -> Iterator[None]:
        session = vars(self._session)
        if session:
            yield
            return
        with ExitStack() as session["stack"]:
            try:
                yield
            finally:
                session.clear()

    def explain(self, error: Exception) -> SearchUnavailable:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in DAMAGE or isinstance(error, Unreadable | zlib.error):
            return IndexDamaged(f"{self} is damaged, and must be rebuilt: {error}")
        return super().explain(error)

    @contextmanager
    def _open(self, write: bool = False) -> Iterator[Tables]:
        """Begin a transaction on this generation's tables, or go on with that of `reading`."""
        session = vars(self._session)
        if write or not session:
            with self._connect(write) as db:
                yield self._tables(db)
            return
        with self._translating(write):
            if "tables" not in session:
                db = session["stack"].enter_context(closing(self._connection()))
                db.execute("BEGIN")
                session["tables"] = self._tables(db)
            yield session["tables"]

    @contextmanager
    def _connect(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        # No connection is kept, which is safe across threads, forks and a replaced file.
        with self._translating(write), closing(self._connection()) as db:
            if write:
                self._restrict()
                # A commit lost to a power cut shows as a stale revision, which the sweep repairs.
                db.execute("PRAGMA synchronous = NORMAL")
                db.execute("PRAGMA secure_delete = ON")
                db.execute("PRAGMA cache_size = -65536")
            with db:
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield db
            if write:
                _empty_log(db)

    def _translating(self, write: bool) -> Any:
        return self.translating(sqlite3.Error, OSError, zlib.error, Unreadable, write=write)

    def _connection(self, signature: Signature | None = None) -> sqlite3.Connection:
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(self.path, timeout=self.timeout, isolation_level=None)
        try:
            if not db.execute("PRAGMA user_version").fetchone()[0]:
                self._initialise(db, signature)
        except BaseException:
            db.close()
            raise
        return db

    def _initialise(self, db: sqlite3.Connection, signature: Signature | None) -> None:
        with suppress(PermissionError):
            self.path.chmod(self.mode)  # The log takes its mode from the file.
        deadline = time.monotonic() + self.timeout
        while True:
            try:
                db.execute("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:  # This statement does not wait for a lock.
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)
        with db:
            db.execute("BEGIN IMMEDIATE")
            if not db.execute("PRAGMA user_version").fetchone()[0]:
                db.execute("CREATE TABLE generations (name TEXT, role TEXT, signature TEXT)")
                self._create(db, "live", signature)
                db.execute("PRAGMA user_version = 1")

    def _files(self) -> list[Path]:
        return [Path(f"{self.path}{suffix}") for suffix in ("-wal", "-shm", "")]

    def _restrict(self) -> None:
        for file in self._files():
            with suppress(FileNotFoundError, PermissionError):
                if (mode := file.stat().st_mode & 0o777) & ~self.mode:
                    file.chmod(mode & self.mode)

    def _start_afresh(self) -> None:
        with self._translating(write=True):
            for file in self._files():
                file.unlink(missing_ok=True)
            # With no format, so that readers are told of the rebuild.
            self._connection({"owner": self.signature["owner"]}).close()

    def _require_ours(self, take_over: bool) -> None:
        with self._connect() as db:
            for (signature,) in db.execute("SELECT signature FROM generations").fetchall():
                if not take_over:
                    self.require_owner(json.loads(signature))

    def _create(self, db: sqlite3.Connection, role: str, signature: Signature | None = None) -> str:
        name = f"g{secrets.token_hex(4)}"
        for statement in SCHEMA:
            db.execute(statement.format(g=name))
        row = (name, role, json.dumps(signature or self.signature))
        db.execute("INSERT INTO generations VALUES (?, ?, ?)", row)
        return name

    def _view(self, generation: str) -> Self:
        staged = copy.copy(self)
        staged._staged, staged._session = generation, threading.local()
        return staged

    def _tables(self, db: sqlite3.Connection) -> Tables:
        name, signature = self._generation(db)
        self.require_usable(signature)
        return Tables(db, name)

    def _generation(self, db: sqlite3.Connection) -> tuple[str, Signature]:
        row = db.execute(
            """SELECT name, signature FROM generations
               WHERE name = :name OR (:name IS NULL AND role = 'live')""",
            {"name": self._staged},
        ).fetchone()
        if not row and self._staged:
            raise SearchUnavailable(f"{self}: a later rebuild has replaced this one.")
        if not row:
            raise Unreadable("it has no tables in use")
        return row[0], json.loads(row[1])


def check_pages(db: sqlite3.Connection) -> None:
    (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Unreadable(" ".join(verdict.split()))


def _empty_log(db: sqlite3.Connection) -> None:
    """The log holds pages as they were. If a reader is still in it, the last to leave does this."""
    db.execute("PRAGMA busy_timeout = 100")
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _drop(db: sqlite3.Connection, role: str) -> None:
    names = db.execute("SELECT name FROM generations WHERE role = ?", [role]).fetchall()
    db.execute("DELETE FROM generations WHERE role = ?", [role])
    for (name,) in names:
        # By prefix, since another format may have other tables. Virtual ones take theirs along.
        tables = db.execute(
            """SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB ?
               ORDER BY rootpage, rowid DESC""",
            [f"{name}_*"],
        )
        for (table,) in tables.fetchall():
            db.execute(f"DROP TABLE IF EXISTS {table}")
