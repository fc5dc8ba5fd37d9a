import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer_plugin import Frequencies, Summarizer
from summarizer_plugin.index import IndexedPost
from summarizer_plugin.index.tokens import count_terms, has_phrase, terms_of_phrase
from summarizer_plugin.search.marking import highlight, needles_of
from summarizer_plugin.search.parsing import Typed, parse
from summarizer_plugin.search.planning import wanted_of
from summarizer_plugin.search.snippets import snippet

summarizer = Summarizer()
PIECES = [
    *"数據据库，。<>&\"'-+#. \n\tİß",
    "mark",
    "amp",
    "Caching",
    "ying",
    "able",
    "c++",
    "Node.js",
    "é",
    "👩‍💻",
]
texts = st.lists(st.sampled_from(PIECES), max_size=60).map("".join)


def needles(query):
    return needles_of(wanted_of(parse(query, summarizer.cut), Frequencies(), []))


def cut(text, query, summary=""):
    return snippet(IndexedPost("1", 1, text=text, summary=summary), needles(query)).html


@pytest.mark.parametrize(
    ("text", "query", "expected"),
    [
        ("We cached it.", "caching", "We <mark>cached</mark> it."),
        ("The cells were dying.", "die", "The cells were <mark>dying</mark>."),
        ("Go, not Django or gone.", "go", "<mark>Go</mark>, not Django or gone."),
        ("C and C++ and C#.", "c++", "C and <mark>C++</mark> and C#."),
        ("C and C++ and C#.", "c", "<mark>C</mark> and C++ and C#."),
        ("Use Node.js here.", "node", "Use <mark>Node</mark>.js here."),
        ("A LinkedHashMap.", "hashmap", "A Linked<mark>HashMap</mark>."),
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
    assert re.sub("</?mark>", "", highlight(text, needles(query))) == html.escape(text)
    assert re.fullmatch(r"(?:[^<>]|<mark>[^<>]+</mark>)*", cut(text, query, "<i>"))


@given(texts)
def test_a_line_is_a_phrase_of_its_text(text):
    for line in text.split("\n"):
        if phrase := Typed(line, 0).phrase:
            assert has_phrase(text, phrase)
            assert count_terms(text)[0].keys() >= {*terms_of_phrase(phrase)}


def test_code_is_shown_only_where_it_matches_better():
    post = IndexedPost("1", 1, text="The loop hung.", code="try:\n    close(loop)\n    x < 1\n")
    assert snippet(post, needles("loop")) == ("The <mark>loop</mark> hung.", False)
    assert snippet(post, needles("close loop")) == (
        "<mark>close</mark>(<mark>loop</mark>)\nx &lt; 1",
        True,
    )
