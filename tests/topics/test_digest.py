import tracemalloc
from datetime import date
from math import e, exp, sqrt

import numpy as np
import pytest

from summarizer_plugin import TextTooLong
from summarizer_plugin.methods.digest import Digest, incidence, recency, subtopics, usual_length
from summarizer_plugin.ranking.position import cosine_position
from summarizer_plugin.ranking.reports import Report
from summarizer_plugin.readers import Record, read_file
from summarizer_plugin.readers.dates import days_since_1970
from summarizer_plugin.topics import Article, Topic, digest, stories
from summarizer_plugin.topics.heat import heat
from tests.methods.samples import FIXTURES, context_of, json_lines, run, write_corpus

FERRY = "The new electric ferry entered service on Wednesday after two years of trials."
TIDES = "Tides follow the pull of the moon on the ocean."


def report(text, day=None, title=""):
    return Report.of(context_of(text, title=title), day)


def test_position_dips_in_the_middle_of_the_text_and_of_a_paragraph():
    found = cosine_position(np.array([0, 0, 0, 4, 4, 4, 7]))
    assert found == pytest.approx([1, 0.8, 1, 0.8, 0.64, 0.8, 1])


def test_recency():
    assert recency([10, 12, 14, None]) == pytest.approx([0, exp(-0.5) - 1 / e, 1 - 1 / e, 0])
    assert recency([None, None]).tolist() == [0, 0]


def test_the_papers_score():
    reports = [report("Oak elm. Ash yew.", 0, title="Oak"), report("Oak elm.", 5)]
    expected = [1 + 1 / sqrt(2), 1 / sqrt(2), 1 + (1 - 1 / e)]
    assert Digest(agreement=False).rank_topic(reports).scores == pytest.approx(expected)


def test_the_score_with_agreement():
    scores = Digest().rank_topic([report("Oak elm. Ash yew."), report("Oak fig.")]).scores
    # Two terms and one pair each. Both articles open with "oak"; the rest is unconfirmed.
    first, second = 2 + 0.3 + 3 * 0.3, (0.3 + 0.3 + 3 * 0.3) * sqrt(1 / sqrt(2))
    assert scores == pytest.approx([1, second / first, 1])


def test_the_length_filter():
    assert usual_length(np.array([10, 19, 20, 40, 40, 80, 81, 100, 30])).tolist() == [
        *[False, True, True, True, True, True, False, False, True]
    ]
    assert usual_length(np.array([50, 60, 70, 2000])).tolist() == [True, True, True, False]


def test_subtopics_and_their_top_fifth():
    groups = [
        f"{words} {name}{n}."
        for name, words in (("a", "Oak elm ash"), ("b", "Cod eel ray"))
        for n in range(10)
    ]
    one = report(" ".join(groups))
    assert subtopics(incidence([one])[0], np.arange(20)).tolist() == [0] * 10 + [10] * 10
    assert np.flatnonzero(Digest().rank_topic([one], 0.2).eligible).tolist() == [0, 1, 10, 11]


def test_a_budget_is_filled_across_subtopics_before_it_returns_to_one():
    stopped = "A charger fault stopped the new electric ferry on Wednesday."
    articles = [Article(1, f"{FERRY} {stopped} {TIDES}")]
    assert digest(articles, max_sentences=2)[0].summary == f"{FERRY} {TIDES}"
    assert digest(articles)[0].summary == articles[0].body


def test_heat():
    found = heat(["a", "a", "b", "b", "c"], [30.5, 30.5, 30.5, 0.5, None], [0, 5, 10, 0, 0])
    assert found == pytest.approx([0.6, 0.65, 0.4, 0.0045, 0.0045])


def test_the_sample_posts_fall_into_their_stories():
    articles = [Article.of(read_file(path)) for path in sorted(FIXTURES.glob("*.md"))]
    topics = digest(articles)
    assert sorted(topic.articles for topic in topics if len(topic.articles) > 1) == [
        ["ferry-goes-electric", "ferry-charger-fault"],
        ["library-night-opens", "library-night-first-week", "library-night-bus"],
    ]
    assert sum(len(topic.articles) for topic in topics) == len(articles)
    for topic in topics:
        assert 0 < len(topic.summary) <= 600
        for notice in ("sample post", "本文为示例", "minute read", "subscribe"):
            assert notice not in topic.summary


def test_a_topic_is_named_for_what_its_posts_share_and_says_a_fact_once():
    topics = digest(Article.of(read_file(path)) for path in sorted(FIXTURES.glob("*.md")))
    by_first = {topic.articles[0]: topic for topic in topics}
    assert by_first["library-night-opens"].title == "图书馆、夜间开放"
    assert by_first["library-night-opens"].summary.count("延长到") == 1
    assert "ferry" in by_first["ferry-goes-electric"].title.lower()
    assert by_first["flaky-tests"].title == "Where our flaky tests came from"


def test_one_companys_posts_on_different_subjects_stay_apart():
    about = "Fernhill customers trust the Fernhill platform, and the Fernhill team helps partners. "
    subjects = {
        "Invoices in euros": "Invoices can now be issued in euros, with tax shown on each line.",
        "Meet our gardener": "Our gardener grew up on a farm and keeps three goats.",
        "Faster photo uploads": "Photo uploads are resized in the browser before they are sent.",
        "The Lisbon office": "An office opens in Lisbon, a short walk from the river.",
    }
    articles = [Article(title, f"{text} {about}", title) for title, text in subjects.items()]
    assert len(digest(articles)) == len(articles)


def test_a_collection_of_one_story_is_one_topic():
    articles = [Article.of(read_file(path)) for path in FIXTURES.glob("library-*.md")]
    assert len(digest(articles)) == 1


@pytest.mark.parametrize(
    ("first", "second", "fact"),
    [
        (FERRY, FERRY, "entered service"),
        (
            FERRY,
            "On Wednesday the electric ferry entered service, after long trials.",
            "entered service",
        ),
        (
            FERRY,
            f"{FERRY[:-1]}, the harbour office told reporters at the north pier.",
            "entered service",
        ),
        ("河湾图书馆从本周起试行夜间开放。", "本周起，河灣圖書館開始試行夜間開放。", "夜"),
    ],
)
def test_near_duplicates_appear_once(first, second, fact):
    bodies = [f"{first} Fares stay the same.", f"{second} Boats leave every half hour."]
    (topic,) = digest([Article(n, body, cluster="x") for n, body in enumerate(bodies)], ratio=1)
    assert topic.summary.count(fact) == 1


@pytest.mark.parametrize("format", ["auto", "text"])
def test_wire_quotation_marks_are_not_taken_for_code(format):
    body = "The mayor called the talks ``useless'' on Monday. ``We will wait,'' she said."
    (topic,) = digest([Article(1, body, format=format)])
    assert (
        topic.summary == "The mayor called the talks “useless” on Monday. “We will wait,” she said."
    )


def test_sentences_follow_their_dates():
    articles = [
        Article("later", "The charger failed on Friday.", published=date(2026, 9, 18), cluster=0),
        Article("earlier", FERRY, published="2026-09-16T08:00+08:00", cluster=0),
    ]
    summary = f"{FERRY} The charger failed on Friday."
    assert digest(articles) == [Topic(0, summary, ["earlier", "later"])]


def test_named_clusters_stay_and_the_rest_are_found():
    articles = [
        Article(1, FERRY, cluster="topic-1"),
        Article(2, TIDES),
        Article(3, TIDES),
        Article(4, ""),
    ]
    assert digest(articles) == [
        Topic("topic-2", TIDES, [2, 3]),
        Topic("topic-1", FERRY, [1]),
        Topic("topic-3", "", [4]),
    ]
    assert digest([]) == []
    assert digest([Article(1, ""), Article(2, "!")])[1] == Topic("topic-2", "", [2])


def test_a_line_that_many_topics_share_is_left_out():
    footer = "Riverbend Gazette serves the valley."
    articles = [Article(n, f"{footer} Hive h{n} swarmed yesterday.", cluster=n) for n in range(3)]
    assert digest(articles)[0].summary == "Hive h0 swarmed yesterday."


def test_a_recurring_notice_is_no_story():
    articles = [Article(n, f"Alpha{n} beta{n} gamma{n}.") for n in range(30)]
    articles += [Article(f"wall{n}", "Members can read the whole story.") for n in range(3)]
    assert len(digest(articles)) == 33
    assert len(digest(articles[-3:])) == 1


def test_too_many_articles_are_refused_unless_they_name_their_topics(monkeypatch):
    monkeypatch.setattr(stories, "MAX_ARTICLES", 2)
    with pytest.raises(TextTooLong, match="at most 2, not 3"):
        digest(Article(n, TIDES) for n in range(3))
    assert len(digest(Article(n, TIDES, cluster=1) for n in range(3))) == 1


@pytest.mark.parametrize(("story_count", "name"), [(1, "one huge topic"), (250, None)])
def test_memory_stays_bounded_on_5000_articles(story_count, name):
    def article(number):
        words = " ".join(f"s{number % story_count}w{word}" for word in range(8))
        return Article(
            number, f"Crews {words} n{number}. Later x{number} met y{number}.", cluster=name
        )

    digest([article(0)])  # dictionaries and tables load once, whatever the number of articles
    tracemalloc.start()
    try:
        topics = digest(map(article, range(5000)))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(topics) == story_count
    assert peak < 100e6  # one matrix of all pairs of articles would take 200 MB


@pytest.mark.parametrize(
    "spelling",
    [
        *["2026-03-04", "2026/3/4", "2026.03.04", "20260304", "2026-03-04T08:00:00+08:00"],
        *[
            "2026年3月4日",
            "２０２６年３月４日 00:00",
            "4 March 2026",
            "Mar 4th, 2026",
            "04-Mar-2026",
        ],
        *["Tue, 03 Mar 2026 19:00:00 EST", "Wed, 04 Mar 2026 00:00:00 GMT"],
        *["2026-03-04 08:00 GMT+8", "2026-03-04 08:00:00 +0800 CST", "2026年3月4日 星期三"],
        *["1772582400", "1772582400000"],
    ],
)
def test_spellings_of_one_date(spelling):
    assert days_since_1970(spelling) == (date(2026, 3, 4) - date(1970, 1, 1)).days


def test_day_and_month_in_either_order_when_only_one_can_be_meant():
    assert days_since_1970("25/03/2026") == days_since_1970("3/25/2026") == 20537


@pytest.mark.parametrize(
    "spelling",
    [
        "03/04/2026",
        "March 2026",
        "4 March",
        "yesterday",
        "2026-02-30",
        "2026-03-04 08:00 CST",
        "46085",
    ],
)
def test_an_unclear_date_is_refused(spelling):
    with pytest.raises(ValueError, match=r"published.*write it as 2026-01-31"):
        Article(1, FERRY, published=spelling)


@pytest.mark.parametrize(("given", "count"), [("12", 12), (12.0, 12), (None, 0), (float("nan"), 0)])
def test_spellings_of_a_comment_count(given, count):
    assert Article.of(Record(1, FERRY, fields={"comments": given})).comments == count


def test_the_command_reports_bad_lines_and_digests_the_rest(tmp_path):
    records = [
        {"id": "a", "body": TIDES, "comments": "2"},
        {"id": "b", "body": FERRY, "comments": ["First!", "Nice.", "Why?"]},
        {"id": "c", "body": FERRY, "published": "03/04/2026"},
        {"id": "d", "body": FERRY, "comments": "many"},
        {"id": "e", "body": FERRY, "cluster": [1]},
        "{",
        {"id": "f", "body": "<div>" * 100_000, "format": "html"},
    ]
    result = run("digest", write_corpus(tmp_path, records), "--max-chars", 50)
    assert json_lines(result) == [
        {
            "id": "topic-1",
            "summary": "The new electric ferry entered service on…",
            "articles": ["b"],
            "title": "Ferry",
        },
        {"id": "topic-2", "summary": TIDES, "articles": ["a"], "title": "Moon, ocean"},
    ]
    assert result.exit_code == 1
    causes = ['3: "published"', '4: "comments"', '5: "cluster"', "6: not JSON", "7: "]
    for line, cause in zip(result.stderr.splitlines(), causes, strict=True):
        assert f"line {cause}" in line
