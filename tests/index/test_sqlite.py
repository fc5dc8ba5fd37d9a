"""What is particular to the SQLite file."""

import multiprocessing
import random
import sqlite3
import zlib
from contextlib import closing

import pytest

from summarizer_plugin.index import IndexDamaged, IndexedPost, IndexOutdated, Query
from summarizer_plugin.index.query import Word
from summarizer_plugin.index.sqlite import SQLiteIndex, postings


@pytest.fixture
def path(tmp_path):
    return tmp_path / "search.sqlite3"


def post(key, text, revision=1):
    return IndexedPost(str(key), revision, live=True, text=text)


def keys(index, term):
    return {match.key for match in index.search("s", Query(words=(Word(((term,),)),)))}


def test_postings_follow_any_run_of_writes(path):
    index, chance, texts = SQLiteIndex(path), random.Random(1), {}
    words = [f"w{n}x" for n in range(30_000)]
    index.write("s", [IndexedPost(f"draft{n}", 1) for n in range(postings.SHARD - 20)])
    for revision, size in enumerate([3, 3, 4000, 3, 4000, 3], 1):
        batch = [
            (str(chance.randrange(40)), chance.sample(words[: size * 7], size)) for _ in range(25)
        ]
        batch += [(str(chance.randrange(40)), []) for _ in range(5)]
        index.write("s", [IndexedPost(k, revision, bool(w), text=" ".join(w)) for k, w in batch])
        texts |= batch
        for word in words[:21]:
            assert keys(index, word) == {key for key, text in texts.items() if word in text}


def test_the_file_and_its_log_have_the_given_mode(path):
    SQLiteIndex(path, mode=0o640).write("s", [post(1, "honey")])
    with closing(sqlite3.connect(path)) as other_process:
        other_process.execute("SELECT * FROM generations").fetchall()
        assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o640}
        SQLiteIndex(path).write("s", [post(2, "honey")])
        assert [file.stat().st_mode & 0o777 for file in path.parent.iterdir()] == [0o600] * 3


def test_removed_text_is_gone_from_the_file_and_its_log(path):
    index = SQLiteIndex(path)
    index.write("s", [post(n, f"Filler number{n}.") for n in range(50)])
    with closing(sqlite3.connect(path)) as other_process:  # It keeps the log from being deleted.
        (name,) = other_process.execute("SELECT name FROM generations").fetchone()
        index.write("s", [post("secret", "The password is zanzibarite.")])
        sql = f"SELECT record FROM {name}_texts ORDER BY id DESC"
        (packed,) = other_process.execute(sql).fetchall()[0]
        assert b"zanzibarite" in zlib.decompress(packed)
        index.write("s", [post("secret", "No more.", 2)])
        stored = b"".join(file.read_bytes() for file in path.parent.iterdir())
    assert b"zanzibar" not in stored
    assert packed[-30:] not in stored


def create(path, barrier):
    barrier.wait()
    SQLiteIndex(path, patient=False).count("s")


def test_processes_that_create_it_at_once_all_succeed(tmp_path):
    context = multiprocessing.get_context("fork")
    for attempt in range(10):
        arguments = (tmp_path / f"{attempt}/index", context.Barrier(3))
        processes = [context.Process(target=create, args=arguments) for _ in range(3)]
        for process in processes:
            process.start()
        assert [process.join() or process.exitcode for process in processes] == [0, 0, 0]


def test_any_zeroed_page_is_noticed_and_rebuilt(path):
    index, chance = SQLiteIndex(path), random.Random(2)
    texts = [" ".join(chance.randbytes(3).hex() for _ in range(size)) for size in (5, 1500)]
    index.write("s", [post(n, text) for n, text in enumerate(texts)])
    whole = path.read_bytes()
    for start in range(0, len(whole), 4096):
        damaged = whole[:start] + bytes(4096) + whole[start + 4096 :]
        if damaged == whole:
            continue
        path.write_bytes(damaged)
        with pytest.raises(IndexDamaged, match=path.name):
            index.verify()
        staged = index.stage()
        staged.write("s", [post(1, "honey")])
        index.promote(staged)
        index.verify()
        assert keys(index, "honey") == {"1"}


def test_an_index_of_the_first_format_is_replaced_and_leaves_no_text(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as old:
        old.executescript("""
            PRAGMA journal_mode = WAL; PRAGMA user_version = 1;
            CREATE TABLE generations (name TEXT, role TEXT, signature TEXT);
            INSERT INTO generations VALUES ('g1', 'live', '{"format": 1, "analysis": ""}');
            CREATE VIRTUAL TABLE g1_words USING fts5(body);
            INSERT INTO g1_words VALUES ('zanzibar');
        """)
    index = SQLiteIndex(path, owner="a")
    assert not index.is_current()
    with pytest.raises(IndexOutdated):
        index.count("s")
    index.promote(index.stage())
    assert index.is_current()
    assert b"zanzibar" not in path.read_bytes()
