"""Which posts have each term, and how often, packed so that NumPy can score them all at once.

Posts are numbered, and each 2,048 make a shard. A term is its 32-bit hash: 15 bits choose a row of
the shard, and the rest stand in each of its entries, so terms themselves take no room.

    entry = rest of the hash (17 bits) | post within the shard (11) | level of the count (4)
"""

import json
from collections.abc import Collection, Mapping
from itertools import pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from .file import Tables, Unreadable

Ints = NDArray[np.int64]
Small = NDArray[np.uint32]

POST_BITS, LEVEL_BITS, ROW_BITS = 11, 4, 15
SHARD = 1 << POST_BITS
REST_BITS = 32 - ROW_BITS
# The count that each level stands for. No entry has level 0, so zeroed bytes show as damage.
COUNTS = np.array([0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 23, 32, 48, 80, 160], np.float32)
_BETWEEN = np.sqrt(COUNTS[:-1] * COUNTS[1:])
# What a shard holds for each post. A post that is not live has source 0.
COLUMNS = {"sources": "<u4", "lengths": "<f4", "times": "<f8"}
IN_LIST = "IN (SELECT value FROM json_each(?))"


def hash_of(term: str) -> int:
    return crc32(term.encode())


def pack(counts: Mapping[str, int]) -> Ints:
    """Return the entries of post 0, each with the number of its row in the high half."""
    hashes = np.fromiter(map(crc32, map(str.encode, counts)), np.int64, len(counts))
    levels = _BETWEEN.searchsorted(np.fromiter(counts.values(), np.float32, len(counts)))
    return hashes << POST_BITS + LEVEL_BITS | levels


def change(tables: Tables, removed: Mapping[int, Ints], added: Mapping[int, Ints]) -> None:
    """Replace some posts' entries with others, touching only the rows that differ."""
    old, new = _together(removed), _together(added)
    old, new = _without(old, new), _without(new, old)
    gone, more = _by_row(old), _by_row(new)
    touched = sorted({*gone, *more})
    if not touched:
        return
    where, values = f"id {IN_LIST}", [json.dumps(touched)]
    first, last = touched[0] >> ROW_BITS, touched[-1] >> ROW_BITS
    # Rows that are added in order fill their pages. Rows that grow in place leave gaps.
    rewrite = len(touched) > (1 << ROW_BITS) / 2 and last - first < 2
    if rewrite:
        where, values = f"id >= {first << ROW_BITS} AND id < {last + 1 << ROW_BITS}", []
    rows = dict(tables.run(f"SELECT id, entries FROM {{g}}_postings WHERE {where}", *values))
    shrinking = [(id, rows.pop(id)) for id in gone if id in rows]
    for start in range(0, len(shrinking), 2000):
        rows |= _by_row(_without(_unpack(shrinking[start : start + 2000]), old))
    for id, entries in more.items():
        rows[id] = rows.get(id, b"") + entries
    if rewrite:
        tables.run(f"DELETE FROM {{g}}_postings WHERE {where}")
    else:
        tables.run_many("DELETE FROM {g}_postings WHERE id = ?", zip(gone.keys() - rows.keys()))
    tables.run_many("REPLACE INTO {g}_postings VALUES (?, ?)", sorted(rows.items()))


def read(tables: Tables, terms: Collection[str]) -> dict[str, tuple[Small, Small]]:
    """Return, for each term, the posts that have it and the level of its count in each."""
    known = tables.read.setdefault("postings", {})
    new = [term for term in terms if term not in known]
    if not new:
        return known
    # One row for each term and shard, in that order. All are then unpacked together.
    sql = """SELECT ifnull(entries, x'') FROM json_each(?) LEFT JOIN {g}_postings p
             ON p.id = value"""
    hashes = np.array(list(map(hash_of, new)), np.uint32)
    shards = np.arange(len(column(tables, "sources")) >> POST_BITS, dtype=np.uint32)
    ids = (hashes >> REST_BITS)[:, None] | shards << ROW_BITS
    blobs = [blob for (blob,) in tables.run(sql, str(ids.ravel().tolist()))]
    sizes = np.fromiter(map(len, blobs), np.int64, len(blobs)) >> 2
    # Against the rest of its term's hash, an entry of that term leaves only post and level.
    wanted = (hashes << POST_BITS + LEVEL_BITS).repeat(len(shards))
    entries = np.frombuffer(b"".join(blobs), "<u4") ^ wanted.repeat(sizes)
    places = np.flatnonzero(entries < SHARD << LEVEL_BITS)
    ends = np.r_[0, places.searchsorted(sizes.cumsum())]
    entries = entries.take(places)
    posts = entries >> LEVEL_BITS | np.tile(shards << POST_BITS, len(new)).repeat(np.diff(ends))
    levels = entries & (1 << LEVEL_BITS) - 1
    bounds = ends[np.arange(len(new) + 1) * len(shards)].tolist()
    for term, (start, end) in zip(new, pairwise(bounds), strict=True):
        known[term] = posts[start:end], levels[start:end]
    return known


def column(tables: Tables, name: str) -> NDArray:
    """Return one of `COLUMNS`, by post number."""
    if name not in tables.read:
        blobs = tables.run(f"SELECT {name} FROM {{g}}_shards ORDER BY id")
        tables.read[name] = np.frombuffer(b"".join(blob for (blob,) in blobs), COLUMNS[name])
    return tables.read[name]


def set_columns(tables: Tables, values: Mapping[int, tuple[int, float, float]]) -> None:
    for shard in sorted({post >> POST_BITS for post in values}):
        sql = "SELECT sources, lengths, times FROM {g}_shards WHERE id = ?"
        columns = [np.zeros(SHARD, kind) for kind in COLUMNS.values()]
        for each, blob in zip(columns, tables.run(sql, shard).fetchone() or (), strict=False):
            each[:] = np.frombuffer(blob, each.dtype)
        for post, row in values.items():
            if post >> POST_BITS == shard:
                for each, value in zip(columns, row, strict=True):
                    each[post % SHARD] = value
        blobs = [each.tobytes() for each in columns]
        tables.run("REPLACE INTO {g}_shards VALUES (?, ?, ?, ?)", shard, *blobs)


def check(tables: Tables) -> None:
    rows = tables.run("SELECT id, entries FROM {g}_postings")
    while some := rows.fetchmany(5000):
        if not _unpack(some).astype(np.uint32).all():
            raise Unreadable("some postings are blank")


def _unpack(rows: list[tuple[int, bytes]]) -> Ints:
    ids = np.array([id for id, _ in rows], np.int64).repeat([len(blob) >> 2 for _, blob in rows])
    return ids << 32 | np.frombuffer(b"".join([blob for _, blob in rows]), "<u4")


def _together(posts: Mapping[int, Ints]) -> Ints:
    """Return the posts' entries in order, each with its post's shard and number."""
    numbered = (
        entries | post >> POST_BITS << 32 + ROW_BITS | post % SHARD << LEVEL_BITS
        for post, entries in posts.items()
    )
    return np.sort(np.concatenate([np.empty(0, np.int64), *numbered]))


def _by_row(entries: Ints) -> dict[int, bytes]:
    """The entries of one row must stand together."""
    ids, data = entries >> 32, entries.astype("<u4").tobytes()
    starts = np.flatnonzero(np.diff(ids, prepend=-1))
    blobs = (data[start:end] for start, end in pairwise([*(4 * starts).tolist(), len(data)]))
    return dict(zip(ids[starts].tolist(), blobs, strict=True))


def _without(values: Ints, ordered: Ints) -> Ints:
    if not len(ordered):
        return values
    return values[ordered.take(ordered.searchsorted(values), mode="clip") != values]
