import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer_plugin import Summarizer
from summarizer_plugin.index.tokens import located_tokens, tokens
from summarizer_plugin.search import QueryError, parse
from summarizer_plugin.search.snippets import highlight, snippet
from summarizer_plugin.text import fold

terms = Summarizer().terms
PIECES = [*"数據据库，。<>&\"'-+#. \n\tİß", "mark", "amp", "Caching", "c++", "Node.js", "é", "👩‍💻"]
texts = st.lists(st.sampled_from(PIECES), max_size=60).map("".join)


def cut(text, query, summary=""):
    return snippet(text, summary, parse(query, terms))


@pytest.mark.parametrize(
    ("text", "query", "expected"),
    [
        ("We cached it.", "caching", "We <mark>cached</mark> it."),
        ("The cells were dying.", "die", "The cells were <mark>dying</mark>."),
        ("Go, not Django or gone.", "go", "<mark>Go</mark>, not Django or gone."),
        ("C and C++ and C#.", "c++", "C and <mark>C++</mark> and C#."),
        ("C and C++ and C#.", "c", "<mark>C</mark> and C++ and C#."),
        ("Use Node.js here.", "node", "Use <mark>Node.js</mark> here."),
        ("用Redis做緩存。", "缓存 redis", "用<mark>Redis</mark>做<mark>緩存</mark>。"),
        ("İstanbul’s café.", "cafe", "İstanbul’s <mark>café</mark>."),
        ("服务网格很好。", "服务网格", "<mark>服务网格</mark>很好。"),
        ("A red hat, a hat.", '"red hat"', "A <mark>red hat</mark>, a hat."),
        ("a <mark> & amp", "mark amp", "a &lt;<mark>mark</mark>&gt; &amp; <mark>amp</mark>"),
    ],
)
def test_matches_are_marked(text, query, expected):
    assert cut(text, query) == expected


def test_the_sentence_with_most_words_wins():
    text = "Honey\nHoney is sweet.\n" + "Filler here.\n" * 50 + "No. Clover gives pale honey. End."
    assert "<mark>Clover</mark> gives pale <mark>honey</mark>." in cut(text, "clover honey")
    assert "Filler" not in cut(text, "clover honey")


def test_a_second_sentence_shows_the_other_word():
    text = "Bees like clover.\nNothing here.\nThe moon pulls."
    assert cut(text, "moon clover") == (
        "Bees like <mark>clover</mark>. … The <mark>moon</mark> pulls."
    )


def test_the_summary_stands_in_when_the_text_has_no_match():
    assert cut("Other words.", "honey", "A <b> summary.") == "A &lt;b&gt; summary."


@pytest.mark.parametrize("filler", ["word ", "文字"])
def test_an_endless_sentence_is_cut_around_the_match(filler):
    shown = cut(filler * 50_000 + " honey " + filler * 50_000, "honey")
    assert "<mark>honey</mark>" in shown
    assert len(shown) < 450
    assert shown[0] == shown[-1] == "…"


@given(texts, texts)
def test_highlighting_only_adds_marks(text, query):
    try:
        parsed = parse(query, terms)
    except QueryError:
        return
    assert re.sub("</?mark>", "", highlight(text, parsed)) == html.escape(text)
    assert re.fullmatch(r"(?:[^<>]|<mark>[^<>]+</mark>)*", snippet(text, "<i>", parsed))


@given(texts)
def test_indexing_and_highlighting_see_the_same_tokens(text):
    assert tuple(token for token, _ in located_tokens(fold(text), 0)) == tokens(text)
