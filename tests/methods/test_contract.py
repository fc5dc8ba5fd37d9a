"""What every method promises, in Chinese and in English."""

import os
import pickle
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer_plugin import Ranking, Summarizer, TextTooLong, summarize
from summarizer_plugin.methods import METHODS, load_method
from tests.methods.samples import CHINESE, ENGLISH, json_lines, run, write_corpus

METHOD_CASES = [pytest.param(n, marks=[pytest.mark.model] if n == "bert" else []) for n in METHODS]
every_method = pytest.mark.parametrize("method", METHOD_CASES)
both_languages = pytest.mark.parametrize("text", [CHINESE, ENGLISH], ids=["zh", "en"])


def chosen(result):
    return [sentence.text for sentence in result.sentences if sentence.chosen]


@every_method
@both_languages
class TestOrdinaryText:
    @pytest.mark.parametrize("limit", [1, 10, 45, 120, 5000])
    def test_max_chars(self, method, text, limit):
        assert 0 < len(summarize(text, max_chars=limit, method=method).summary) <= limit

    def test_the_default_length_suits_the_language(self, method, text):
        assert 0 < len(summarize(text, method=method).summary) <= (120 if text is CHINESE else 300)

    def test_max_sentences_and_ratio(self, method, text):
        assert len(chosen(summarize(text, max_sentences=1, method=method))) == 1
        assert 1 <= len(chosen(summarize(text, max_sentences=2, method=method))) <= 2
        result = summarize(text, ratio=0.25, method=method)
        assert 1 <= len(chosen(result)) <= round(len(result.sentences) / 4)

    def test_reading_order(self, method, text):
        result = summarize(text, max_sentences=4, method=method)
        for whole, parts in (
            (text, [s.text for s in result.sentences]),
            (result.summary, chosen(result)),
        ):
            places = [whole.index(part) for part in parts]
            assert places == sorted(places)

    def test_it_finds_the_subject(self, method, text):
        summary = summarize(text, max_sentences=2, method=method).summary
        assert any(word in summary for word in ("蜂", "honey", "hive"))

    def test_a_repeated_sentence_appears_once(self, method, text):
        picked = chosen(summarize(f"{text}\n\n{text}", max_sentences=6, method=method))
        assert len(picked) == len(set(picked))

    def test_other_texts_in_between_change_nothing(self, method, text):
        summarizer = Summarizer(method=method)
        first = summarizer.summarize(text)
        summarizer.summarize("Tides follow the moon. 潮汐跟随月亮。")
        assert summarizer.summarize(text) == first


@pytest.mark.parametrize("method", [each for each in METHOD_CASES if each.values != ("classic",)])
def test_a_byline_is_no_summary(method):
    text = f"By Ada Hall · 4 minute read\n\n{ENGLISH}\n\nThanks for reading about honey and hives."
    assert "read" not in summarize(text, max_sentences=8, method=method).summary


@every_method
class TestDegenerateText:
    @pytest.mark.parametrize(
        "text", ["", " \n\t", "!!! ... ？？", "```\ncode()\n```", "# A heading"]
    )
    def test_no_prose_gives_no_summary(self, method, text):
        assert summarize(text, method=method).summary == ""

    @pytest.mark.parametrize(
        "text", ["Honey", "蜜", "It is what it is.", "Пчёлы делают мёд.", "42"]
    )
    def test_one_sentence_is_its_own_summary(self, method, text):
        assert summarize(text, method=method).summary == text

    @pytest.mark.parametrize(
        "text",
        [
            "Bees hum. " * 50,
            "It is. So it is. We are.",
            "蜂" * 5000,
            "honey " * 2000,
            "Oak. Elm. Ash.",
        ],
        ids=["copies", "stop words", "one character", "no stops", "nothing shared"],
    )
    @pytest.mark.filterwarnings("error::RuntimeWarning")
    def test_odd_shapes(self, method, text):
        result = summarize(text, max_chars=50, method=method)
        assert 0 < len(result.summary) <= 50
        assert np.isfinite([sentence.score for sentence in result.sentences]).all()

    @settings(max_examples=40)
    @given(
        parts=st.lists(
            st.sampled_from(["bee ", "蜂蜜", "the ", ". ", "。", "\n\n"]) | st.text(max_size=3)
        )
    )
    def test_any_text(self, method, parts):
        result = summarize("".join(parts), max_chars=20, method=method)
        assert len(result.summary) <= 20
        assert np.isfinite([sentence.score for sentence in result.sentences]).all()


@every_method
def test_every_process_gives_the_same_output(method, tmp_path):
    records = [
        {"id": n, "body": text, "category": "Bees"} for n, text in enumerate([CHINESE, ENGLISH])
    ]
    command = [sys.executable, "-m", "summarizer_plugin", "batch", write_corpus(tmp_path, records)]
    first, second = (
        subprocess.check_output(
            [*command, "--method", method], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second
    assert len(first.splitlines()) == 2


@every_method
def test_a_method_can_be_sent_to_a_worker(method):
    copy = pickle.loads(pickle.dumps(load_method(method)))
    assert summarize(ENGLISH, method=copy) == summarize(ENGLISH, method=method)


@every_method
def test_a_long_text_is_summarised_or_refused_with_the_limit(method):
    text = " ".join(f"Hive h{number} gave honey." for number in range(3001))
    if limit := {"density": "3,000", "bert": "2,000"}.get(method):
        with pytest.raises(TextTooLong, match=f"{method} .* at most {limit}, .* has 3,001"):
            summarize(text, method=method)
    else:
        assert "gave honey" in summarize(text, method=method).summary


class Shortest:
    """A third party's method, with an option and something to learn."""

    def __init__(self, sign=-1):
        self.sign, self.seen = sign, set()

    def learn(self, documents):
        self.seen = {document.title for document in documents}

    def rank(self, document, context):
        return Ranking([self.sign * len(s) + 99 * (s in self.seen) for s in document.sentences])


def test_a_third_party_adds_a_method_by_its_dotted_path(tmp_path):
    path, text = "tests.methods.test_contract.Shortest", "Bees make honey. Bees hum. Wasps sting."
    assert summarize(text, max_sentences=1, method=path).summary == "Bees hum."
    assert summarize(text, max_sentences=1, method=f"{path},sign=1").summary == "Bees make honey."
    records = [{"id": 1, "body": text}, {"id": 2, "body": "", "title": "Wasps sting."}]
    result = run("batch", write_corpus(tmp_path, records), "--method", path, "--max-sentences", 1)
    assert json_lines(result)[0]["summary"] == "Wasps sting."


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ("density,ratio=2", "ratio must be above 0"),
        ("density,ratio=null", "ratio must be above 0"),
        ("density,speed=2", "has other options.*speed"),
        ("density,fast", "NAME=VALUE"),
        ("digest,agreement=maybe", "true or false"),
        ("cooccurrence,lead=-1", "lead must be a number"),
        ("cooccurrence,train=true", "train needs vectors"),
        ("cooccurrence,vectors=missing.bin", "missing.bin is not one"),
        ("bert,pooling=max", "pooling must be one of mean, cls"),
        ("bert,edges=jaccard", "edges must be one of"),
    ],
)
def test_a_wrong_option_is_named(method, message):
    with pytest.raises(ValueError, match=message):
        Summarizer(method=method)


@pytest.mark.parametrize(
    ("method", "module", "extra"),
    [("bert", "torch", "bert"), ("cooccurrence,vectors=v.bin,train=true", "gensim", "word2vec")],
)
def test_a_missing_extra_names_the_install_command(method, module, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ValueError, match=rf'pip install "summarizer-plugin\[{extra}\]"'):
        Summarizer(method=method)
