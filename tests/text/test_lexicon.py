"""The table of recent words is only a shortcut: it never changes what a word is."""

import random
import string
from concurrent.futures import ThreadPoolExecutor

from summarizer_plugin import Summarizer
from summarizer_plugin.text import stem_words
from summarizer_plugin.text.allowance import word_allowance


def made_up_words(seed, count):
    choose = random.Random(seed).choices
    return ["zq" + "".join(choose(string.ascii_lowercase, k=8)) for _ in range(count)]


def test_words_that_share_slots_keep_their_own_terms_in_every_thread():
    summarizer = Summarizer()
    texts = [made_up_words(seed, 3000) for seed in range(12)] * 2
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(summarizer.terms, map(" ".join, texts))
    assert list(found) == list(map(stem_words, texts))


def test_spaces_and_the_order_of_letters():
    longest = "z" * 100
    terms = Summarizer().terms(f"  zqab   zqba zqab {longest} {longest}z {longest}")
    assert terms == ["zqab", "zqba", "zqab", longest, longest]


def test_words_past_the_allowance_have_no_term_even_if_they_are_known():
    words = made_up_words(0, 9000)
    text, seasoned = " ".join(words), Summarizer()
    seasoned.terms(" ".join(words[-3000:]))
    expected = stem_words(words[: word_allowance(text + "\n")])
    assert seasoned.terms(text) == Summarizer().terms(text) == expected


def test_a_title_can_use_up_the_allowance():
    title = " ".join(made_up_words(0, 9000))
    assert Summarizer().summarize("Seas rise. Boats float.", title).summary.startswith("Seas rise.")
