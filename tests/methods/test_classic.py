"""`classic` against the formula written out loop by loop."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer_plugin import Summarizer
from summarizer_plugin.methods.classic import classic_scores


def bm25(query, unit, units):
    average = sum(len(other) for other in units) / len(units)
    total = 0.0
    for word in query:
        if count := unit.count(word):
            found_in = sum(word in other for other in units)
            idf = math.log((len(units) - found_in + 0.5) / (found_in + 0.5))
            total += idf * count * 2.5 / (count + 1.5 * (1 - 0.75 + 0.75 * len(unit) / average))
    return total


def by_the_formula(units):
    size = len(units)
    edges = [[bm25(query, unit, units) for unit in units] for query in units]
    for i in range(size):
        edges[i][i] = 0.0
    scores = [1.0] * size
    for _ in range(200):
        updated = [0.15] * size
        for source in range(size):
            if total := sum(edges[source]):
                for target in range(size):
                    updated[target] += 0.85 * edges[source][target] / total * scores[source]
        moved = max(abs(new - old) for new, old in zip(updated, scores, strict=True))
        scores = updated
        if moved <= 0.001:
            break
    return scores


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.lists(st.sampled_from("abcdefghijkl"), max_size=4), min_size=1, max_size=10))
def test_scores_match_the_formula(units):
    # Empty units keep every IDF positive: edges of mixed sign can make the iteration diverge.
    units = units + [[] for _ in units] + [[]]
    assert classic_scores(units) == pytest.approx(by_the_formula(units))


def test_a_term_in_most_units_has_negative_idf():
    units = [["disk", "full"], ["disk", "slow", "disk"], ["disk"], ["tape"]]
    assert classic_scores(units) == pytest.approx(by_the_formula(units))


def test_units_are_clauses():
    summarizer = Summarizer(method="classic", max_sentences=2)
    result = summarizer.summarize("磁盘写满以后，备份任务失败；清理磁盘，备份恢复。天气晴朗！")
    clauses = ["磁盘写满以后", "备份任务失败", "清理磁盘", "备份恢复", "天气晴朗"]
    assert [sentence.text for sentence in result.sentences] == clauses
    expected = by_the_formula([summarizer.terms(clause) for clause in clauses])
    assert [sentence.score for sentence in result.sentences] == pytest.approx(expected)


def test_equal_scores_keep_both_units():
    result = Summarizer(method="classic", max_sentences=2).summarize("苹果成熟，苹果落地，河水上涨")
    assert result.summary == "苹果成熟。苹果落地"
