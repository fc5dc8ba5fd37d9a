"""The embedded index: one SQLite file."""

import json
import zlib
from collections import Counter
from collections.abc import Collection, Sequence
from operator import itemgetter

from ...statistics import Frequencies
from ..posts import IndexedPost
from ..query import Match, Query, seconds
from . import matching, postings
from .file import SQLiteFile, Tables, check_pages
from .postings import IN_LIST

EVERY_POST = ""  # A lexicon entry that counts the posts.
LONG_FIELDS = ("text", "code")


class SQLiteIndex(SQLiteFile):
    def write(self, source: str, records: Sequence[IndexedPost]) -> dict[str, str]:
        # The slow part comes before the lock is taken.
        prepared = [_Prepared(record) if record.live else None for record in records]
        refused, lexicon, columns = {}, Counter[str](), {}
        removed: dict[int, postings.Ints] = {}
        added: dict[int, postings.Ints] = {}
        with self._open(write=True) as tables:
            for record, new in zip(records, prepared, strict=True):
                stored = tables.run(
                    """INSERT INTO {g}_posts (source, key, revision, live) VALUES (?, ?, ?, ?)
                       ON CONFLICT (source, key) DO UPDATE
                       SET revision = excluded.revision, live = excluded.live
                       WHERE revision <= excluded.revision""",
                    *(source, record.key, record.revision, record.live),
                )
                if not stored.rowcount:
                    refused[record.key] = "The index holds a newer revision."
                    continue
                sql = "SELECT id FROM {g}_posts WHERE source = ? AND key = ?"
                (id,) = tables.run(sql, source, record.key).fetchone()
                sql = "SELECT record, vocabulary FROM {g}_texts WHERE id = ?"
                if blobs := tables.run(sql, id).fetchone():
                    tables.run("DELETE FROM {g}_texts WHERE id = ?", id)
                    old = new if new and blobs == new.blobs else _Prepared(_load("", 0, *blobs))
                    lexicon.subtract(old.lexicon)
                    if id not in added:  # Else this batch has the key twice.
                        removed[id] = old.entries
                added.pop(id, None)
                columns[id] = (0, 0.0, 0.0)
                if new:
                    tables.run("INSERT INTO {g}_texts VALUES (?, ?, ?)", id, *new.blobs)
                    lexicon.update(new.lexicon)
                    added[id] = new.entries
                    columns[id] = (matching.source_number(source), new.length, seconds(record.date))
            postings.change(tables, removed, added)
            postings.set_columns(tables, columns)
            _change_lexicon(tables, lexicon)
        return refused

    def search(self, source: str, query: Query, limit: int | None = None) -> list[Match]:
        with self._open() as tables:

            def record(id: int) -> IndexedPost:
                sql = "SELECT record FROM {g}_texts WHERE id = ?"
                return _load("", 0, *tables.run(sql, id).fetchone())

            return matching.matches(tables, source, query, limit, record)

    def texts(self, source: str, keys: Sequence[str]) -> dict[str, IndexedPost]:
        with self._open() as tables:
            sql = f"""SELECT key, revision, record FROM {{g}}_posts JOIN {{g}}_texts USING (id)
                      WHERE source = ? AND key {IN_LIST}"""
            return {row[0]: _load(*row) for row in tables.run(sql, source, json.dumps(keys))}

    def frequencies(self, terms: Collection[str]) -> Frequencies:
        with self._open() as tables:
            sql = f"SELECT entry, posts FROM {{g}}_lexicon WHERE entry {IN_LIST}"
            counts = dict(tables.run(sql, json.dumps([EVERY_POST, *terms])))
        return Frequencies(counts.pop(EVERY_POST, 0), counts)

    def having(self, terms: Collection[str]) -> set[str]:
        with self._open() as tables:
            found = postings.read(tables, terms)
            return {term for term in terms if len(found[term][0])}

    def completions(self, prefixes: Collection[str], limit: int) -> dict[str, int]:
        with self._open() as tables:
            sql = """SELECT DISTINCT entry, posts FROM json_each(?) CROSS JOIN {g}_lexicon
                     ON entry >= value AND entry < value || char(1114111)
                     ORDER BY posts DESC, entry LIMIT ?"""
            return dict(tables.run(sql, json.dumps(list(prefixes)), limit))

    def revisions(self, source: str, keys: Sequence[str]) -> dict[str, int]:
        with self._open() as tables:
            sql = f"SELECT key, revision FROM {{g}}_posts WHERE source = ? AND key {IN_LIST}"
            return dict(tables.run(sql, source, json.dumps(keys)))

    def keys(self, source: str, after: str | None, limit: int) -> list[str]:
        with self._open() as tables:
            sql = f"""SELECT key FROM {{g}}_posts
                      WHERE source = ? AND key {">=" if after is None else ">"} ? AND live
                      ORDER BY key LIMIT ?"""
            return [key for (key,) in tables.run(sql, source, after or "", limit)]

    def count(self, source: str) -> int:
        with self._open() as tables:
            sql = "SELECT count(*) FROM {g}_posts WHERE source = ? AND live"
            return int(tables.run(sql, source).fetchone()[0])

    def verify(self) -> None:
        with self._open() as tables:
            check_pages(tables.db)
            # SQLite does not look inside a long value.
            postings.check(tables)
            for blobs in tables.run("SELECT record, vocabulary FROM {g}_texts"):
                _load("", 0, *blobs)


class _Prepared:
    """All that is stored of a live post."""

    def __init__(self, record: IndexedPost) -> None:
        counts, labels, lexicon = record.make_terms()
        self.length = float(counts.total())
        self.entries = postings.pack(dict.fromkeys(labels, 1) | counts)
        self.lexicon = [EVERY_POST, *lexicon]
        stored = record.dump()
        # Long texts stay out of the JSON, which is slow to read.
        text, code = map(stored.pop, LONG_FIELDS)
        head = json.dumps([stored, len(text)], ensure_ascii=False)
        self.blobs = (_squeeze(f"{head}\n{text}{code}"), _squeeze("\n".join(record.vocabulary)))


def _load(key: str, revision: int, record: bytes, vocabulary: bytes | None = None) -> IndexedPost:
    head, _, texts = _expand(record).partition("\n")
    stored, length = json.loads(head)
    stored |= {"text": texts[:length], "code": texts[length:]}
    if vocabulary:
        stored["vocabulary"] = list(filter(None, _expand(vocabulary).split("\n")))
    return IndexedPost.load(key, revision, stored)


def _squeeze(text: str) -> bytes:
    return zlib.compress(text.encode(errors="surrogatepass"))


def _expand(blob: bytes) -> str:
    return zlib.decompress(blob).decode(errors="surrogatepass")


def _change_lexicon(tables: Tables, changes: Counter[str]) -> None:
    tables.run_many(
        """INSERT INTO {g}_lexicon VALUES (?, ?)
           ON CONFLICT (entry) DO UPDATE SET posts = posts + excluded.posts""",
        sorted(filter(itemgetter(1), changes.items())),
    )
    sql = f"DELETE FROM {{g}}_lexicon WHERE posts <= 0 AND entry {IN_LIST}"
    tables.run(sql, json.dumps(list(-changes)))
