from zlib import crc32

from summarizer_plugin import Summarizer
from summarizer_plugin.index import IndexedPost
from summarizer_plugin.index.sqlite import SQLiteIndex
from summarizer_plugin.search import Results, Scope


def test_a_word_that_only_shares_a_hash_finds_nothing(tmp_path):
    written, typed = "plumless", "buckeroo"
    assert crc32(written.encode()) == crc32(typed.encode())
    summarizer, index = Summarizer(), SQLiteIndex(tmp_path / "index.sqlite3")
    index.write("posts", [IndexedPost.of("1", summarizer.analyze(f"A {written} orchard."))])
    scopes = [Scope(index, "posts", summarizer)]
    assert [len(Results(scopes, word, literal=True)[:10]) for word in (written, typed)] == [1, 0]
