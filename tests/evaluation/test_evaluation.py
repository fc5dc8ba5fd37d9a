import json
from functools import cache
from math import sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer_plugin import Frequencies, Ranking
from summarizer_plugin.evaluation import Example, evaluate, metrics
from summarizer_plugin.evaluation.baselines import TfIdf
from summarizer_plugin.topics import Article
from tests.methods.samples import CHINESE, ENGLISH, rank, run, write_corpus


def test_rouge_counts_chinese_by_character():
    given, wanted = metrics.tokens("貓坐在墊子上。"), metrics.tokens("猫在垫子上")
    assert metrics.rouge_n(given, wanted, 1) == 2 * 5 / (6 + 5)
    assert metrics.rouge_n(given, wanted, 2) == 2 * 3 / (5 + 4)
    assert metrics.rouge_l(given, wanted) == 2 * 5 / (6 + 5)
    assert metrics.tokens("用Redis缓存 Running caches") == ["用", "redi", "缓", "存", "run", "cach"]


def test_a_repeated_word_counts_only_as_often_as_the_reference_has_it():
    assert metrics.rouge_n(["a", "a", "a"], ["a", "b"], 1) == 2 * 1 / (3 + 2)
    assert metrics.rouge_n([], [], 2) == 0


@given(st.text("abc", max_size=12), st.text("abc", max_size=12))
def test_rouge_l_agrees_with_the_definition(one, other):
    @cache
    def longest(a, b):
        if not (a and b):
            return 0
        return (
            1 + longest(a[1:], b[1:]) if a[0] == b[0] else max(longest(a[1:], b), longest(a, b[1:]))
        )

    assert metrics.rouge_l(one, other) == 2 * longest(one, other) / max(len(one + other), 1)


def test_keywords_count_only_if_the_text_has_them():
    text, wanted = "Caching with Redis and 服务网格", ["caches", "服务网格", "Kafka", "red"]
    assert metrics.keyword_f1(["Caching", "Redis"], wanted, text) == 2 * 1 / (5 + 2)
    assert metrics.keyword_f1(["Kafka"], ["Kafka"], text) is None


def test_the_tfidf_baseline():
    scores = rank(TfIdf(), "Oak oak elm. Elm yew.", Frequencies(8, {"oak": 8, "elm": 8})).scores
    assert scores == pytest.approx([2, (2 + 1 + 2.0794) / 2], abs=1e-3)  # ln 8 = 2.0794


class FollowsTheTitle:
    def rank(self, document, context):
        return Ranking([0, 0, 1] if document.title else [1, 0, 0], max_sentences=1)


def test_every_measure_of_one_post():
    article = Article(1, "Oak elm. Ash yew. Fig plum.", title="Oak elm fig kelp")
    example = Example(article, summary="Fig plum tart. Ash yew.", keywords=("plum", "pear"))
    row, *baselines = evaluate([example], {"mine": FollowsTheTitle()}, keywords=0)
    assert [each.method for each in baselines] == ["lead-3", "tf-idf", "textrank"]
    # The summary is "Fig plum.", and "Oak elm." when the title is withheld.
    expected = {
        "rouge_1": 2 * 2 / (2 + 5),
        "rouge_2": 2 * 1 / (1 + 4),
        "rouge_l": 2 * 2 / (2 + 5),
        "title_words": 2 / 4,
        "title_pairs": 1 / 3,
        "cosine_reference": 2 / sqrt(2 * 5),
        "cosine_title_keywords": 2 / sqrt(2 * 6),
        "sentence_precision": 1,
        "sentence_recall": 1 / 2,
        "sentence_f1": 2 / 3,
        "keyword_f1": 0,
    }
    assert row.scores == pytest.approx({k: 100 * v for k, v in expected.items()}, abs=0.01)
    assert baselines[1].scores["keyword_f1"] == 0  # its five are the title's, then "ash"
    assert "keyword_f1" not in baselines[0].scores


def test_a_cluster_is_one_text():
    bodies = ["Oak trees fell. Roads closed.", "Oak trees fell. Crews cleared branches."]
    examples = [
        Example(Article(n, b, cluster="x"), summary="Oak trees fell.") for n, b in enumerate(bodies)
    ]
    row = evaluate(examples, ["digest"], max_sentences=1)[0]
    assert (row.texts, row.scores["rouge_2"]) == (1, 100)


def test_a_text_that_a_method_refuses_scores_zero():
    bodies = ["Bees hum.", "Bees hum in the clover all day long. " * 3001]
    examples = [Example(Article(n, body), summary="Bees hum.") for n, body in enumerate(bodies)]
    density, bm25 = evaluate(examples, ["density", "bm25"])[:2]
    assert (density.refused, density.scores["rouge_1"]) == (1, 50)
    assert (bm25.refused, bm25.scores["rouge_1"]) == (0, 70)


@pytest.fixture
def corpus(tmp_path):
    records = [
        {
            "id": 1,
            "body": ENGLISH,
            "summary": "A record honey harvest.",
            "keywords": "honey, hives",
        },
        {"id": 2, "body": CHINESE, "summary": "蜂蜜丰收。", "published": "someday"},
        {"id": 3, "body": "No reference."},
    ]
    return write_corpus(tmp_path, records)


def test_the_command_prints_a_table_or_json(corpus):
    heading, *lines = run("evaluate", corpus).stdout.splitlines()
    rows = json.loads(run("evaluate", corpus, "--json").stdout)
    assert heading.split()[:4] == ["method", "R-1", "R-2", "R-L"]
    assert len(rows) == 8
    for line, row in zip(lines, rows, strict=False):
        assert line.split()[:2] == [row["method"], f"{row['scores']['rouge_1']:.1f}"]
        assert row["texts"] == 2


def test_the_command_takes_methods_and_a_sample(corpus):
    options = ["--method", "density", "--method", "density,ratio=0.1", "--sample", 1, "--json"]
    rows = json.loads(run("evaluate", corpus, *options).stdout)
    assert [(r["method"], r["texts"]) for r in rows[:2]] == [
        ("density", 1),
        ("density,ratio=0.1", 1),
    ]


def test_the_command_explains_what_is_wrong(corpus, tmp_path):
    assert "must be one of bm25" in run("evaluate", corpus, "--method", "magic").stderr
    records = [{"id": 1, "body": "Bees hum."}, {"id": 2, "body": "Bees hum.", "summary": 5}]
    result = run("evaluate", write_corpus(tmp_path, records))
    assert result.exit_code == 1
    assert 'line 2: "summary" must be a string' in result.stderr
    assert 'no post has a "summary"' in result.stderr
