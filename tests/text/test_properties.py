"""What must hold for any text at all."""

import math
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer_plugin import Summarizer
from summarizer_plugin.text import FORMATS, WORD, fold, shorten, split_sentences

WORDS = "Tide|tides|the|However|this post|C#|node.js|3.5|it's|café|ＡＢ|İ|ß|潮水|資料庫|本文|的"
MARKUP = "\n\n|. |<p>|</p>|<br>|<!--|{{|}}|```|](|&#0;|&#xFDD0;|&#10;|&nbsp;|<b>|</b>"
MARKS = " .,:!?。，：！“”（）《》()\"'*_`#>|-\n\t\r\u3000\u200d\u0301\ud800👩"
PIECES = [*WORDS.split("|"), "约翰·李", "タワー", "강", *MARKUP.split("|"), *MARKS]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join)
seeded = settings(derandomize=True, deadline=None, max_examples=200)
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
SUMMARIZERS = [Summarizer(), Summarizer(method="classic", dictionary=["this post", "潮水的"])]


def test_folding_keeps_every_position_and_is_final():
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    folded = fold(everything)
    assert len(folded) == len(everything)
    assert fold(folded) == folded


def test_folded_words():
    text = fold("Ｃ＋＋, C#, Node.js 3.5; Ærøskøbing's Crème 資料 हिन्दी Йод end.Start")
    expected = ["c++", "c#", "node.js", "3.5", "æroskobing", "s", "creme", "हिन्दी", "йод"]
    assert WORD.findall(text) == [*expected, "end", "start"]


@seeded
@given(texts)
def test_splitting_loses_only_spaces(text):
    assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())


@seeded
@given(texts, st.integers(1, 30))
def test_shortening_gives_a_marked_prefix(text, limit):
    short = shorten(text, limit)
    assert len(short) <= limit
    assert short == text or (short.endswith("…") and text.startswith(short[:-1]))


@seeded
@given(texts, texts, st.sampled_from(FORMATS), st.integers(1, 80), st.sampled_from(SUMMARIZERS))
def test_any_text_is_summarised_within_the_limit(text, title, format, limit, summarizer):
    document = summarizer.analyze(text, title=title, format=format)
    result = summarizer.summarize_document(document, max_chars=limit)
    assert len(result.summary) <= limit
    assert bool(result.summary) == bool(result.sentences)
    assert all(
        math.isfinite(each.score) and each.text in document.text for each in result.sentences
    )
    assert len(set(result.keywords)) == len(result.keywords) <= 5
    assert all(word in f"{document.title}\n{document.text}" for word in result.keywords)
    assert all(term.split() == [term] and len(term) <= 100 for term in document.vocabulary)
    assert unicodedata.is_normalized("NFC", document.text)


@seeded
@given(texts)
def test_a_byte_order_mark_and_line_ends_change_nothing(text):
    text = text.replace("\r", "")
    summarize = SUMMARIZERS[0].summarize
    assert summarize("\ufeff" + text.replace("\n", "\r\n")) == summarize(text)
