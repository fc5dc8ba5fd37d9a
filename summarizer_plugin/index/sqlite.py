"""The embedded index: one SQLite file, searched with FTS5."""

import copy
import json
import secrets
import sqlite3
import string
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from operator import itemgetter
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..statistics import Frequencies
from .base import Index, IndexedPost, Match, SearchUnavailable
from .query import FIELD_WEIGHTS, Condition, Phrase, Query

# Tokens arrive with spaces between them, so nothing else may split them.
_PUNCTUATION = string.punctuation.replace("'", "''").replace('"', '""')
TOKENIZER = f"""tokenize="ascii tokenchars '{_PUNCTUATION}'" """
# Each generation of the index has these tables, with its name as their prefix. `labels` repeats
# the short fields of `words`, so that a bonus is found without walking through every body.
SCHEMA = [
    """CREATE TABLE {g}_posts (id INTEGER PRIMARY KEY, source TEXT, key TEXT, revision INTEGER,
       live INTEGER, UNIQUE (source, key))""",
    "CREATE TABLE {g}_texts (id INTEGER PRIMARY KEY, title TEXT, text TEXT, summary TEXT)",
    "CREATE VIRTUAL TABLE {g}_words USING fts5(title, keywords, summary, body, {tokenizer})",
    "CREATE VIRTUAL TABLE {g}_labels USING fts5(title, keywords, terms, {tokenizer})",
    # FTS5 could count these, but only by walking through every post that has the term.
    "CREATE TABLE {g}_frequencies (term TEXT PRIMARY KEY, posts INTEGER) WITHOUT ROWID",
]
LABEL_FIELDS = {"title", "keywords", "terms"}
EVERY_POST = ""  # A term that counts the posts.
IN_LIST = "IN (SELECT value FROM json_each(?))"


class SQLiteIndex(Index):
    def __init__(self, path: str | Path, **options: Any) -> None:
        super().__init__(**options)
        self.path = Path(path)
        self._staged: str | None = None

    def write(self, source: str, records: Sequence[IndexedPost]) -> dict[str, str]:
        tokens = {record.key: record.tokens() for record in records if record.live}
        refused, added, removed = {}, Counter[str](), Counter[str]()
        with self._open(write=True) as (db, g):
            for record in records:
                stored = db.execute(
                    f"""INSERT INTO {g}_posts (source, key, revision, live) VALUES (?, ?, ?, ?)
                        ON CONFLICT (source, key) DO UPDATE
                        SET revision = excluded.revision, live = excluded.live
                        WHERE revision <= excluded.revision RETURNING id""",
                    (source, record.key, record.revision, record.live),
                ).fetchone()
                if not stored:
                    refused[record.key] = "The index holds a newer revision."
                    continue
                for (terms,) in db.execute(f"SELECT terms FROM {g}_labels WHERE rowid = ?", stored):
                    removed.update({EVERY_POST, *terms.split()})
                for table in ("texts", "words", "labels"):
                    db.execute(f"DELETE FROM {g}_{table} WHERE rowid = ?", stored)
                if record.live:
                    _insert_text(db, g, stored[0], record, tokens[record.key])
                    added.update({EVERY_POST, *tokens[record.key]["terms"].split()})
            added.subtract(removed)
            _change_frequencies(db, g, added)
        return refused

    def search(self, source: str, query: Query, limit: int | None = None) -> list[Match]:
        with self._open() as (db, g):
            bonuses = _bonuses(db, g, query)
            if not query.required:
                earning = np.flatnonzero(bonuses)
                best_first = earning[np.argsort(-bonuses[earning], kind="stable")].tolist()
                rows = db.execute(
                    f"""SELECT p.id, p.key FROM json_each(?) CROSS JOIN {g}_posts p ON p.id = value
                        WHERE source = ? LIMIT ?""",
                    (json.dumps(best_first), source, -1 if limit is None else limit),
                )
                return [(key, float(bonuses[id])) for id, key in rows]
            excluded = "".join(f" NOT {_phrase(phrase)}" for phrase in query.excluded)
            weights = ", ".join(map(str, FIELD_WEIGHTS.values()))
            rows = db.execute(
                f"""SELECT id, key, bm25({g}_words, {weights})
                    FROM {g}_words CROSS JOIN {g}_posts ON id = {g}_words.rowid
                    WHERE {g}_words MATCH ? AND source = ?""",
                (f"({_expression(query.required)}){excluded}", source),
            )
            bonus = bonuses.item
            matches = [(key, bonus(id) - bm25) for id, key, bm25 in rows]  # FTS5 negates BM25.
        matches.sort(key=itemgetter(1), reverse=True)
        return matches[:limit]

    def texts(self, source: str, keys: Sequence[str]) -> dict[str, IndexedPost]:
        with self._open() as (db, g):
            rows = db.execute(
                f"""SELECT key, revision, live, title, text, summary
                    FROM {g}_posts JOIN {g}_texts USING (id) WHERE source = ? AND key {IN_LIST}""",
                (source, json.dumps(keys)),
            )
            return {row[0]: IndexedPost(*row) for row in rows}

    def frequencies(self, terms: Collection[str]) -> Frequencies:
        with self._open() as (db, g):
            sql = f"SELECT term, posts FROM {g}_frequencies WHERE term {IN_LIST}"
            counts = dict(db.execute(sql, [json.dumps([EVERY_POST, *terms])]))
        return Frequencies(counts.pop(EVERY_POST, 0), counts)

    def revisions(self, source: str, keys: Sequence[str]) -> dict[str, int]:
        with self._open() as (db, g):
            sql = f"SELECT key, revision FROM {g}_posts WHERE source = ? AND key {IN_LIST}"
            return dict(db.execute(sql, (source, json.dumps(keys))))

    def keys(self, source: str, after: str | None, limit: int) -> list[str]:
        with self._open() as (db, g):
            rows = db.execute(
                f"""SELECT key FROM {g}_posts
                    WHERE source = ? AND key {">=" if after is None else ">"} ? AND live
                    ORDER BY key LIMIT ?""",
                (source, after or "", limit),
            )
            return [key for (key,) in rows]

    def count(self, source: str) -> int:
        with self._open() as (db, g):
            sql = f"SELECT count(*) FROM {g}_posts WHERE source = ? AND live"
            return int(db.execute(sql, [source]).fetchone()[0])

    def stored_signature(self) -> Mapping[str, object]:
        with self._connect() as db:
            return self._generation(db)[1]

    def stage(self) -> Self:
        staged = copy.copy(self)
        with self._connect(write=True) as db:
            _drop(db, "staged")
            staged._staged = self._create(db, "staged")
        return staged

    def promote(self, staged: Self) -> None:
        with staged._open(write=True) as (db, g):
            db.execute("UPDATE generations SET role = 'retired' WHERE role = 'live'")
            db.execute("UPDATE generations SET role = 'live' WHERE name = ?", [g])
            _drop(db, "retired")

    @contextmanager
    def _open(self, write: bool = False) -> Iterator[tuple[sqlite3.Connection, str]]:
        """Begin a transaction, and name the generation of tables to use in it."""
        with self._connect(write) as db:
            name, signature = self._generation(db)
            self.require_format(signature)
            yield db, name

    @contextmanager
    def _connect(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        # A connection a call is safe across threads, forks and a replaced file.
        with self.translating(sqlite3.Error, OSError, write=write):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            connection = sqlite3.connect(self.path, timeout=self.timeout, isolation_level=None)
            with closing(connection) as db:
                if not db.execute("PRAGMA user_version").fetchone()[0]:
                    self._initialise(db)
                # A commit lost to a power cut shows as a stale revision, which the sweep repairs.
                db.execute("PRAGMA synchronous = NORMAL")
                with db:
                    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    yield db

    def _initialise(self, db: sqlite3.Connection) -> None:
        db.execute("PRAGMA journal_mode = WAL")
        with db:
            db.execute("BEGIN IMMEDIATE")
            if not db.execute("PRAGMA user_version").fetchone()[0]:
                db.execute("CREATE TABLE generations (name TEXT, role TEXT, signature TEXT)")
                self._create(db, "live")
                db.execute("PRAGMA user_version = 1")

    def _create(self, db: sqlite3.Connection, role: str) -> str:
        name = f"g{secrets.token_hex(4)}"
        for statement in SCHEMA:
            db.execute(statement.format(g=name, tokenizer=TOKENIZER))
        signature = json.dumps(self.signature)
        db.execute("INSERT INTO generations VALUES (?, ?, ?)", (name, role, signature))
        return name

    def _generation(self, db: sqlite3.Connection) -> tuple[str, Mapping[str, object]]:
        row = db.execute(
            "SELECT name, signature FROM generations WHERE iif(:name IS NULL, role = 'live', "
            "name = :name)",
            {"name": self._staged},
        ).fetchone()
        if not row:
            raise SearchUnavailable("A later rebuild has replaced this one.")
        return row[0], json.loads(row[1])


def _insert_text(
    db: sqlite3.Connection, g: str, id: int, record: IndexedPost, tokens: dict[str, str]
) -> None:
    db.execute(
        f"INSERT INTO {g}_texts VALUES (?, ?, ?, ?)",
        (id, record.title, record.text, record.summary),
    )
    for table, fields in (("words", FIELD_WEIGHTS), ("labels", LABEL_FIELDS)):
        db.execute(
            f"INSERT INTO {g}_{table} (rowid, {', '.join(fields)}) VALUES (?{', ?' * len(fields)})",
            (id, *(tokens[field] for field in fields)),
        )


def _change_frequencies(db: sqlite3.Connection, g: str, changes: Counter[str]) -> None:
    db.executemany(
        f"""INSERT INTO {g}_frequencies VALUES (?, ?)
            ON CONFLICT (term) DO UPDATE SET posts = posts + excluded.posts""",
        filter(itemgetter(1), changes.items()),
    )
    fewer = json.dumps(list(-changes))
    db.execute(f"DELETE FROM {g}_frequencies WHERE posts = 0 AND term {IN_LIST}", [fewer])


def _bonuses(db: sqlite3.Connection, g: str, query: Query) -> NDArray[np.float64]:
    """Return the points that each post earns, by its id."""
    (last,) = db.execute(f"SELECT max(id) FROM {g}_posts").fetchone()
    bonuses = np.zeros((last or 0) + 1)
    for condition, points in query.bonuses:
        table = f"{g}_labels" if {*condition.fields} <= LABEL_FIELDS else f"{g}_words"
        sql = f"SELECT json_group_array(rowid) FROM {table} WHERE {table} MATCH ?"
        bonuses[json.loads(db.execute(sql, [_expression(condition)]).fetchone()[0])] += points
    return bonuses


def _drop(db: sqlite3.Connection, role: str) -> None:
    names = db.execute("DELETE FROM generations WHERE role = ? RETURNING name", [role]).fetchall()
    for (name,) in names:
        # By prefix, since another format may have other tables. Virtual ones take theirs along.
        tables = db.execute(
            """SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB ?
               ORDER BY rootpage, rowid DESC""",
            [f"{name}_*"],
        )
        for (table,) in tables.fetchall():
            db.execute(f"DROP TABLE IF EXISTS {table}")


def _phrase(phrase: Phrase) -> str:
    quoted = " ".join(phrase.tokens).replace('"', '""')
    return f'"{quoted}"{"*" if phrase.prefix else ""}'


def _any(phrases: Iterable[Phrase]) -> str:
    return f"({' OR '.join(map(_phrase, phrases))})"


def _expression(condition: Condition) -> str:
    groups = " AND ".join(map(_any, condition.groups))
    if condition.fields == tuple(FIELD_WEIGHTS):
        return groups
    return f"{{{' '.join(condition.fields)}}}: ({groups})"
