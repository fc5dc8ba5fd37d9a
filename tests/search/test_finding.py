"""What readers type, and what they find, alike on every back end."""

import random
from datetime import datetime

import pytest

from summarizer_plugin.search import Filters, QueryError, related, suggest

GARLIC = "Planting garlic | Garlic goes into the ground in October."
# A post, and queries that find it and no other.
KINDS = {
    "Why tests fail | Flaky tests share state.": ["Why are my tests flaky?", "flaky zeppelin"],
    "缓存雪崩 | 大量缓存同时过期。": ["缓存雪崩怎么办", "huancun", "huan cun xue beng", "緩存"],
    "颱風假的由來 | 颱風來臨時，縣市政府宣布停班停課。": ["為什麼會放颱風假？", "台风", "taifeng"],
    "We moved to Vue3.": ["vue", "vue 3", "vue3"],
    "We like Angular 17 and Svelte.": ["angular17", "svelte5"],
    "Python v3.12.1 is out.": ["3.12", "v3.12", "3.12.1", "python3.12"],
    "Node.js reads files.": ["nodejs", "node js", "NodeJS"],
    "Our nextjs site.": ["Next.js"],
    "The Wi-Fi is slow.": ["wifi", "wi fi"],
    "Add a health check.": ["healthcheck", "health-check", "HealthCheck"],
    "A ConcurrentHashMap locks buckets.": ["HashMap", "hash map", "concurrent"],
    "Set max_connections high.": ["maxConnections", "max connections", "connection"],
    "Backing up PostgreSQL.": ["postgres", "postgersql"],
    "O'Reilly prints manuals.": ["oreilly", "O’Reilly", "reilly"],
    "어제 김치찌개를 끓였습니다.": ["김치찌개"],
    "It hung.\n\n```\nRuntimeError: loop closed\n```": ["RuntimeError: loop closed"],
    "Call errors.Is here.": ["errors.Is"],
    "The Who played loudly.": ["the who"],
}


def test_each_kind_of_query_finds_its_post(shelf):
    shelf.add(*KINDS, GARLIC)
    expected = {query: [n] for n, queries in enumerate(KINDS.values()) for query in queries}
    assert {query: shelf.found(query) for query in expected} == expected


def test_a_weak_match_is_not_a_hit(shelf):
    shelf.add("How do I brew tea? I use 2 pots.", "如何修改配置？", GARLIC)
    for query in ("how do I repair a zeppelin", "如何修飞艇", "2 zeppelins", "what is it"):
        assert shelf.found(query) == [], query


def test_partial_hits_say_what_they_lack_and_never_pad_plenty(shelf):
    shelf.add("Clover | Clover is green.", "Clover gives honey.", GARLIC)
    assert {hit.post.key: hit.missing for hit in shelf.search("clover Honey")} == {
        "0": ["Honey"],
        "1": [],
    }
    shelf.add(*["Some honey tastes of clover."] * 9)
    assert sorted(shelf.found("clover honey")) == [1, *range(3, 12)]


def test_phrases_and_exclusions_are_strict(shelf):
    shelf.add("A big red hat.", "A big red bus and a red hat.", "服务网格", "服务、业务网关和网格")
    assert shelf.found('"big red hat"') == shelf.found('"big red hat" zeppelin') == [0]
    assert shelf.found('hat -"big red hat"') == shelf.found('"red bus" hat') == [1]
    assert shelf.found('"服务网格"') == [2]
    assert shelf.found("服务 -服务网格") == [3]
    assert shelf.found('"red hatt"') == []


def test_a_flag_is_not_an_exclusion(shelf):
    shelf.add("The race detector | Run `go test -race`.", "Run go test.", "A hat sale.", "A hat.")
    assert shelf.found("go test -race")[0] == 0
    assert shelf.search("go test -race").excluded == []
    assert shelf.found('go test -"race"') == [1]
    results = shelf.search("hat -sale")
    assert (results.excluded, results.without_exclusions) == (["sale"], "hat sale")


def test_a_name_outranks_a_word_with_its_stem(shelf):
    shelf.add("Fast IO makes IO cheap.", "An app for iOS.", "A window, a window.", "On Windows.")
    assert (shelf.found("ios"), shelf.found("windows")) == ([1], [3, 2])


def test_slips(shelf):
    shelf.add(*["Kubernetes restarts containers in a year."] * 4, categories=["Ops"])
    shelf.add("I forgot kubernates.", "服务熔断 | 熔断防止故障扩散。", "金融级架构，金融级系统。")
    shelf.add("分布式事务很难。", "新鲜事物很多。", *["缓存很快。"] * 4, "换存很快。")
    meant = {
        "kuberntes": "kubernetes",
        "kubernates": "kubernetes",
        "kuberneets contaners": "kubernetes containers",
        "kubrenetis": "kubernetes",
        "融断": "熔断",
        "融断怎么配置": "熔断怎么配置",
        "分布式事物": "分布式事务",
        "事物": None,
        "换存": "缓存",
        "bear": None,  # A word, though not the site's.
    }
    assert {query: shelf.search(query).corrected for query in meant} == meant
    assert shelf.found("kubernates")[-1] == 4
    assert shelf.found("kubernates", literal=True) == [4]
    assert len(shelf.found("kuberntes", Filters(category="ops"))) == 4


def test_facets_and_filters(shelf):
    shelf.add("Honey.", "Honey wax.", categories=["Farm"], tags=["Bees"], date=datetime(2020, 5, 1))
    shelf.add(
        "Honey.", categories=["farm"], tags=["bees", "BEES", "Food"], date=datetime(2021, 1, 1)
    )
    shelf.add("Honey.", GARLIC)
    assert shelf.search("honey").facets() == {
        "category": [("Farm", 3)],
        "tag": [("Bees", 3), ("Food", 1)],
        "year": [(2021, 1), (2020, 2)],
    }
    assert shelf.found("", Filters(tag="bees")) == [2, 0, 1]
    assert shelf.found("honey", Filters(until=datetime(2020, 5, 1)), order="date") == [0, 1]
    assert shelf.found("wax honey", Filters(tag="food")) == [2]
    assert shelf.found("") == shelf.found("garlic", Filters(category="Farm")) == []


@pytest.mark.parametrize(
    "title", ["Hiring for accessibility", "什么是服务网格？", "Node.js 資料庫入門"]
)
def test_a_suggestion_stays_at_every_keystroke(shelf, title):
    shelf.add("A good blog post | Words.", f"{title} | Words.")
    for end in range(1, len(title) + 1):
        assert title in [each.post.title for each in suggest(shelf.scopes, title[:end])], end
    assert suggest(shelf.scopes, "postgres") == []


def test_pinyin_is_suggested_as_it_is_typed(shelf):
    shelf.add("重构指南 | 先写测试。", GARLIC)
    for typed in ("chong", "chongg", "chonggou", "chonggouzh", "chong gou zhinan"):
        assert [each.post.key for each in suggest(shelf.scopes, typed)] == ["0"], typed


def test_related_posts_are_related_or_absent(shelf):
    shelf.add(
        "Celery retries | A Celery task may run twice. Give the worker time, and keep a record.",
        "Celery queues | Give each Celery task a queue, and each queue a worker.",
        "Pour-over coffee | Grind the beans, wet the filter and give the coffee time to bloom.",
        GARLIC,
    )
    keys = [[each.post.key for each in related(shelf.scopes, post)] for post in shelf.posts]
    assert keys == [["1"], ["0"], [], []]


def test_the_longest_queries_are_answered_or_refused(shelf):
    shelf.add("缓存", GARLIC)
    chance = random.Random(3)
    han = "".join(chr(chance.randrange(0x4E00, 0x9000)) for _ in range(290))
    words = "分布式系统缓存数据库服务网格负载均衡器" * 15
    latin = " ".join("".join(chance.choices("abcdefg", k=3)) + "2" for _ in range(55))
    for query in (f'"{han}"', han[:120], words[:250], latin, "-".join("ab" * 75)):
        assert set(shelf.found(query)) <= {0}
        assert len(suggest(shelf.scopes, query)) <= 1
    with pytest.raises(QueryError, match="100 words"):
        shelf.search(" ".join(han[:140]))
