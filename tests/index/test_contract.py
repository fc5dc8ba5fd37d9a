"""What every back end must do, below Django."""

from datetime import UTC, datetime

import pytest
from django.utils.module_loading import import_string

from summarizer_plugin import Summarizer
from summarizer_plugin.index import (
    BACKENDS,
    ForeignIndex,
    IndexedPost,
    IndexOutdated,
    Query,
    SearchUnavailable,
    base,
)
from summarizer_plugin.index.query import Word
from summarizer_plugin.index.tokens import tokens
from tests.conftest import BACKENDS as EVERY_BACKEND

SOURCE = "default/blog.post"
summarizer = Summarizer()


@pytest.fixture(params=EVERY_BACKEND)
def open_index(request, new_index):
    options = {name.lower(): value for name, value in new_index(request.param).items()}
    backend = import_string(BACKENDS[options.pop("backend")])
    return lambda **more: backend(**options, **more)


@pytest.fixture
def index(open_index):
    return open_index()


def record(key, text, revision=1):
    vocabulary = summarizer.analyze(text).vocabulary
    return IndexedPost(key, revision, live=True, text=text, vocabulary=vocabulary)


def asking(*words, **more):
    terms = [term for word in words for term in tokens(word)]
    return Query(dict.fromkeys(terms, 1), tuple(Word(((term,),)) for term in terms), **more)


def keys(index, word, source=SOURCE, limit=None):
    return [match.key for match in index.search(source, asking(word), limit)]


def test_a_new_index_answers_everything(index):
    assert index.is_current()
    assert keys(index, "honey") == index.keys(SOURCE, None, 5) == []
    assert index.count(SOURCE) == index.frequencies(["honey"]).documents == 0
    assert index.revisions(SOURCE, ["1"]) == index.texts(SOURCE, ["1"]) == {}
    assert index.write(SOURCE, []) == index.revisions(SOURCE, []) == {}


def test_frequencies_are_exact_after_updates_and_deletes(index):
    index.write(SOURCE, [record(str(n), "honey honey 缓存 C++") for n in range(30)])
    index.write(SOURCE, [record(str(n), "clover 缓存", 2) for n in range(10)])
    index.write(SOURCE, [IndexedPost(str(n), 3) for n in range(5, 15)])
    unknown = [f"word{n}" for n in range(2500)]
    known = index.frequencies([*unknown, "honey", "clover", "缓存", "c++"])
    assert known.documents == index.count(SOURCE) == 20
    assert dict(known.counts) == {"honey": 15, "clover": 5, "缓存": 20, "c++": 15}
    assert index.frequencies([]).documents == 20


def test_an_older_revision_is_refused_and_the_rest_are_stored(index):
    index.write(SOURCE, [record("1", "new", 5), IndexedPost("2", 5)])
    late = [record("1", "old", 4), record("2", "old", 4), record("3", "old", 4)]
    assert set(index.write(SOURCE, late)) == {"1", "2"}
    assert keys(index, "old") == ["3"]
    assert index.revisions(SOURCE, ["1", "2", "3", "4"]) == {"1": 5, "2": 5, "3": 4}
    assert index.write(SOURCE, [record("1", "new", 5)]) == {}


def test_keys_are_text_and_sources_are_apart(index):
    odd = ["007", "7", "a/b c?#", "键" * 255, "键" * 254 + "盘"]
    index.write(SOURCE, [record(key, "honey") for key in odd])
    index.write("other/blog.post", [record("7", "clover")])
    assert sorted(keys(index, "honey")) == sorted(odd)
    assert keys(index, "clover") == []
    assert index.texts("other/blog.post", ["7", "007"])["7"].text == "clover"
    first = index.keys(SOURCE, None, 2)
    assert sorted(first + index.keys(SOURCE, first[-1], 9)) == sorted(odd)


def test_matches_go_past_ten_thousand(index):
    index.write(SOURCE, [IndexedPost(str(n), 1, live=True, text="honey") for n in range(10_050)])
    assert len(set(keys(index, "honey"))) == 10_050
    assert len(keys(index, "honey", limit=7)) == 7


def test_a_staged_index_is_unseen_until_promoted(index, open_index):
    index.write(SOURCE, [record("1", "old")])
    staged = index.stage()
    staged.write(SOURCE, [record("2", "new")])
    assert (keys(index, "old"), keys(index, "new")) == (["1"], [])
    index.promote(staged)
    assert (keys(open_index(), "old"), keys(open_index(), "new")) == ([], ["2"])


def test_a_later_rebuild_ends_an_earlier_one(index):
    index.write(SOURCE, [record("1", "old")])
    first, _ = index.stage(), index.stage()
    with pytest.raises(SearchUnavailable, match="later rebuild"):
        first.write(SOURCE, [record("2", "new")])
    with pytest.raises(SearchUnavailable):
        index.promote(first)
    assert keys(index, "old") == ["1"]


def test_other_analysis_settings_are_noticed(open_index):
    open_index(analysis="a").write(SOURCE, [record("1", "honey")])
    changed = open_index(analysis="b")
    assert not changed.is_current()
    changed.promote(changed.stage())
    assert changed.is_current()


def test_another_format_is_refused_until_rebuilt(open_index, monkeypatch):
    open_index().write(SOURCE, [record("1", "honey")])
    monkeypatch.setattr(base, "FORMAT", base.FORMAT + 1)
    index = open_index()
    with pytest.raises(IndexOutdated):
        keys(index, "honey")
    with pytest.raises(IndexOutdated):
        index.write(SOURCE, [record("2", "honey")])
    index.promote(index.stage())
    assert keys(index, "honey") == []


def test_a_record_comes_back_whole(index):
    day = datetime(2020, 1, 2, 3, tzinfo=UTC)
    post = IndexedPost("1", 2, True, "T", "a\nb", "S", ["k"], (), "x()", ["t"], ["c"], day, "stamp")
    index.write(SOURCE, [post])
    assert index.texts(SOURCE, ["1"]) == {"1": post}


def test_a_partial_match_names_what_it_lacks(index):
    index.write(SOURCE, [record("1", "honey"), record("2", "clover honey"), record("3", "wax")])
    matches = index.search(SOURCE, asking("clover", "honey", partial=True))
    assert [(match.key, match.lacks) for match in matches] == [("2", ()), ("1", (0,))]


def test_the_lexicon_is_listed_by_prefix(index):
    index.write(SOURCE, [record("1", "honey honest"), record("2", "honey clover wax")])
    assert index.completions(["=hon", "=cl"], 9) == {"=honey": 2, "=honest": 1, "=clover": 1}
    assert index.completions(["=hon"], 1) == {"=honey": 2}
    index.write(SOURCE, [IndexedPost("1", 2)])
    assert index.completions(["=hones"], 9) == {}
    assert index.having(["wax", "honest"]) == {"wax"}


def test_a_staged_index_is_reopened_only_with_its_signature(open_index):
    assert open_index().staged() is None
    open_index().stage().write(SOURCE, [record("1", "honey")])
    assert open_index(analysis="other").staged() is None
    index = open_index()
    index.promote(index.staged())
    index.verify()
    assert (keys(index, "honey"), index.staged()) == (["1"], None)


def test_another_owner_is_refused_until_it_takes_over(open_index):
    ours, theirs = open_index(owner="a"), open_index(owner="b")
    ours.write(SOURCE, [record("1", "honey")])
    for call in (
        lambda: theirs.write(SOURCE, [record("2", "honey")]),
        lambda: keys(theirs, "honey"),
        lambda: theirs.texts(SOURCE, ["1"]),
        theirs.is_current,
        theirs.stage,
    ):
        with pytest.raises(ForeignIndex, match=r"another site.*--take-over"):
            call()
    assert keys(ours, "honey") == ["1"]
    theirs.promote(theirs.stage(take_over=True))
    assert keys(theirs, "honey") == []
    with pytest.raises(ForeignIndex):
        keys(ours, "honey")


def test_an_index_with_no_owner_goes_to_the_first_that_rebuilds_it(open_index):
    open_index().write(SOURCE, [record("1", "honey")])
    ours = open_index(owner="a")
    with pytest.raises(IndexOutdated):
        keys(ours, "honey")
    staged = ours.stage()
    with pytest.raises(ForeignIndex):
        open_index(owner="b").stage()
    ours.promote(staged)
    assert ours.is_current()


def test_another_stemmer_is_noticed(open_index, monkeypatch):
    assert open_index().is_current()
    monkeypatch.setattr(base, "text_signature", lambda: "other")
    monkeypatch.setattr(base, "token_signature", base.token_signature.__wrapped__)
    assert not open_index().is_current()


@pytest.mark.parametrize(
    "message",
    [
        "cannot reach http://admin:s3cret@host:9200/x",
        "bad URL 'admin:s3cret@host'",
        "redis://:s3cret@host/0 refused",
        "Error(url='https://admin:s3/cret@x@host')",
    ],
)
def test_credentials_are_redacted(message):
    assert "cret" not in base.redact(message)
    assert "admin" not in base.redact(message)
    assert "host" in base.redact(message)
