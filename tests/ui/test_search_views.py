from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from summarizer_plugin.django.models import MissedSearch
from tests.browser import MARKUP
from tests.host.helpers import BEES, TIDES, manage, post
from tests.host.models import Article, Category, Memo
from tests.pages import queries_of, select, texts

ENDPOINTS = ["/search/", "/search/json/", "/search/suggest/"]


def titles(client, url="/search/json/", **query):
    return [hit["title"] for hit in client.get(url, query).json()["results"]]


def test_a_hit_has_a_link_and_a_marked_snippet(client):
    bees, _ = post(title="Honey season"), post(TIDES)
    page = client.get("/search/", {"q": "honey"})
    assert texts(page, ".summarizer-count") == ["1 result"]
    assert [a.attributes["href"] for a in select(page, "h2 a")] == [bees.get_absolute_url()]
    assert texts(page, ".summarizer-hit mark") == ["Honey", "honey"]


def test_json_describes_each_hit(client):
    day = datetime(2020, 5, 6, tzinfo=UTC)
    bees = post("Wax & honey.", "Q&A", published_at=day, summary="Mine.", keywords=["hive"])
    answer = client.get("/search/json/", {"q": "honey"}).json()
    (hit,) = answer.pop("results")
    assert answer == {
        "query": "honey",
        "count": 1,
        "count_is_exact": True,
        "page": 1,
        "pages": 1,
        "corrected": None,
        "did_you_mean": None,
        "excluded": [],
        "facets": {"category": [], "tag": [], "year": [{"value": 2020, "count": 1}]},
    }
    assert hit.pop("score") > 0
    assert hit == {
        "title": "Q&A",
        "url": bees.get_absolute_url(),
        "date": "2020-05-06T00:00:00Z",
        "summary": "Mine.",
        "keywords": ["hive"],
        "missing": [],
        "snippet_is_code": False,
        "title_html": "Q&amp;A",
        "snippet_html": "Wax &amp; <mark>honey</mark>.",
    }


def test_every_registered_model_is_searched_even_one_with_no_address(client):
    post(title="Article")
    Memo.objects.create(title="Memo", text=BEES)
    page = client.get("/search/", {"q": "honey"})
    assert sorted(texts(page, "h2")) == ["Article", "Memo"]
    assert texts(page, "h2 a") == ["Article"]


def test_a_view_takes_its_own_queryset(client):
    post(title="Quiet")
    post(title="Popular", views=10)
    assert titles(client, "/popular/", q="honey") == ["Popular"]


@pytest.mark.parametrize("query", ["onerror", MARKUP, f'"></title>{MARKUP} unmatched'])
def test_markup_in_posts_and_queries_stays_text(client, query):
    post(f"Never write `{MARKUP}` in a page.", title=MARKUP)
    page = client.get("/search/", {"q": query, "page": MARKUP})
    assert not select(page, "img, script:not([src])")
    assert select(page, "[name=q]")[0].attributes["value"] == query
    assert texts(page, "h2") == ([] if "unmatched" in query else [MARKUP])


@pytest.mark.parametrize("url", ENDPOINTS)
def test_a_withdrawn_post_is_gone_while_the_index_is_stale(client, url):
    post(title="Honey secrets")
    assert "secrets" in client.get(url, {"q": "honey"}).text
    Article.objects.update(status="draft")
    assert "secrets" not in client.get(url, {"q": "honey"}).text


def test_filters_and_order(client):
    farm = Category.objects.create(name="Farm")
    post(title="Old honey", category=farm, published_at=datetime(2001, 1, 5, tzinfo=UTC))
    post(title="New", published_at=datetime(2020, 1, 5, tzinfo=UTC))
    assert titles(client, q="honey", order="relevance") == ["Old honey", "New"]
    assert titles(client, q="honey", order="date") == ["New", "Old honey"]
    assert titles(client, q="honey", category="Farm") == ["Old honey"]
    assert titles(client, q="honey", since="2020-01-05") == ["New"]
    assert titles(client, q="honey", until="2001-01-05") == ["Old honey"]


@pytest.mark.parametrize(
    ("url", "query", "message"),
    [
        ("/search/json/", {"q": "x" * 301}, "at most 300 characters"),
        ("/search/suggest/", {"q": "x" * 301}, "at most 300 characters"),
        ("/search/json/", {"q": "x", "since": "01/02/2026"}, "From date: Enter a valid date"),
        ("/search/json/", {"q": "x", "order": "size"}, "Order: Select a valid choice"),
        ("/memos/", {"q": "x", "order": "date"}, "cannot filter or sort"),
        ("/memos/", {"q": "x", "category": "Farm"}, "cannot filter or sort"),
    ],
)
def test_a_bad_request_is_told_why(client, url, query, message):
    response = client.get(url, query)
    assert response.status_code == 400
    assert message in response.json()["error"]


def test_too_many_words_with_synonyms_is_a_message(client, site):
    site.SUMMARIZER |= {"SYNONYMS": [["bee", *(f"word{n}" for n in range(120))]]}
    response = client.get("/search/", {"q": "bee"})
    assert response.status_code == 400
    assert texts(response, "[role=alert]") == ["That is too many words. Try a shorter search."]


def test_no_short_query_is_an_error(client):
    post()

    @settings(max_examples=60, suppress_health_check=list(HealthCheck))
    @given(st.text('honey 缓存"-*():\\\0\n%<&', max_size=20), st.text(max_size=4))
    def ask(query, other):
        for url in ENDPOINTS:
            assert (
                client.get(url, {"q": query, "page": other, "category": other}).status_code == 200
            )

    ask()


def test_pages_keep_the_query_and_one_past_the_end_is_the_last(client):
    for _ in range(12):
        post()
    first = client.get("/search/", {"q": "honey", "order": "date"})
    assert select(first, "[rel=next]")[0].attributes["href"] == "?q=honey&order=date&page=2"
    assert len(titles(client, q="honey", page="999")) == 2


@pytest.mark.parametrize("url", ENDPOINTS)
def test_queries_do_not_grow_with_the_hits(client, url):
    post(title="Honey")
    client.get(url, {"q": "honey"})
    few = queries_of(lambda: client.get(url, {"q": "honey"}))
    for _ in range(7):
        post(title="Honey")
    assert queries_of(lambda: client.get(url, {"q": "honey"})) == few


def test_a_slip_is_searched_as_meant_with_a_link_to_the_literal_search(client):
    post()
    for query in ({"q": "honey"}, {"q": ""}, {"q": "honey", "category": "None such"}):
        client.get("/search/", query)
    page = client.get("/search/", {"q": "nectr"})
    assert "Showing results for “nectar”" in page.text
    assert texts(page, "mark") == ["nectar"]
    assert not MissedSearch.objects.exists()
    literal = client.get("/search/" + select(page, ".summarizer-corrected a")[0].attributes["href"])
    assert "Nothing matches “nectr”" in literal.text
    assert select(literal, "main p a")[0].attributes["href"] == "?q=nectar"
    assert list(MissedSearch.objects.values_list("query", "count")) == [("nectr", 1)]


def test_suggestions_while_typing(client):
    bees = post(title="Beekeeping")
    assert client.get("/search/suggest/", {"q": "beek"}).json() == {
        "suggestions": [{"title": "Beekeeping", "url": bees.get_absolute_url()}]
    }


@pytest.mark.parametrize("url", ENDPOINTS)
def test_with_the_index_down_search_says_so(client, stop_index, url, caplog):
    stop_index()
    response = client.get(url, {"q": "honey"})
    assert response.status_code == 503
    assert "Search is unavailable" in response.text
    assert "Nothing matches" not in response.text
    assert "no-store" in response["Cache-Control"]
    assert "hunter2" not in response.text + caplog.text
    assert not MissedSearch.objects.exists()


def statuses(client, address, *forwarded):
    return [
        client.get("/limited/", REMOTE_ADDR=address, HTTP_X_FORWARDED_FOR=each).status_code
        for each in forwarded
    ]


def test_each_address_has_its_own_rate_limit(client):
    assert statuses(client, "203.0.113.1", "", "", "") == [200, 200, 429]
    assert client.get("/limited/", REMOTE_ADDR="203.0.113.1")["Retry-After"] == "60"
    assert statuses(client, "203.0.113.2", "") == [200]


@pytest.mark.parametrize(
    ("proxy", "chain"),
    [
        ("127.0.0.1", "{}"),
        ("", "{}:5123"),
        ("10.0.0.2", "{}, 172.17.0.1"),
        ("198.51.100.9", "{}"),
        ("127.0.0.1", "{}, 198.51.100.9"),
    ],
)
def test_behind_a_proxy_one_reader_cannot_shut_out_the_rest(client, proxy, chain):
    greedy, other = chain.format("203.0.113.1"), chain.format("203.0.113.2")
    assert statuses(client, proxy, *[greedy] * 25, other) == [200, 200, *[429] * 23, 200]


def test_a_proxy_that_hides_its_readers_is_not_limited(client):
    assert statuses(client, "127.0.0.1", "", "", "") == [200] * 3


def test_made_up_addresses_buy_a_limited_allowance(client):
    assert statuses(client, "203.0.113.1", *(f"192.0.2.{n}" for n in range(21)))[-2:] == [200, 429]


def test_search_outlives_a_broken_cache(client, site):
    backend = "django.core.cache.backends.db.DatabaseCache"
    site.CACHES = {"default": {"BACKEND": backend, "LOCATION": "no_such_table"}}
    post()
    assert titles(client, q="honey") == ["A post"]


def test_a_site_supplies_its_own_frame(client, templates):
    (templates / "summarizer").mkdir()
    frame = "<header>Ours</header>{% block content %}{% endblock %}"
    (templates / "summarizer/base.html").write_text(frame)
    post()
    page = client.get("/search/", {"q": "honey"})
    assert texts(page, "header, h2") == ["Ours", "A post"]


def test_the_page_speaks_chinese(client):
    post()
    page = client.get("/search/", {"q": "honey"}, headers={"accept-language": "zh-CN"})
    assert texts(page, "h1, .summarizer-count") == ["搜索", "共 1 条结果"]


def follow(client, page, selector, number=0):
    return client.get("/search/" + select(page, selector)[number].attributes["href"])


def test_a_facet_narrows_the_search_and_an_empty_result_offers_to_clear_it(client):
    farm = Category.objects.create(name="Farm")
    post(title="Old", category=farm, published_at=datetime(2001, 1, 5, tzinfo=UTC))
    post(title="New", published_at=datetime(2020, 1, 5, tzinfo=UTC))
    post(TIDES)
    page = client.get("/search/", {"q": "honey"})
    assert texts(page, ".summarizer-facets a") == ["Farm 1", "2020 1", "2001 1"]
    assert texts(follow(client, page, ".summarizer-facets a", 1), "h2") == ["New"]
    assert titles(client, category="farm") == ["Old"]
    empty = client.get("/search/", {"q": "moon", "category": "Farm"})
    assert texts(empty, ".summarizer-chosen li") == ["Category: Farm Clear"]
    assert texts(follow(client, empty, "main > p a"), "h2") == ["A post"]


def test_the_page_names_what_it_left_out_and_what_a_hit_lacks(client):
    post()
    post("It hung.\n\n```\nhoney = <jar>\n```", "Code")
    page = client.get("/search/", {"q": "honey zeppelin -clover"})
    assert texts(page, ".summarizer-excluded") == ["Left out, posts with: clover Include them"]
    assert texts(page, "pre code, .summarizer-missing s") == ["honey = <jar>", "zeppelin"]
    assert "A post" in texts(follow(client, page, ".summarizer-excluded a"), "h2")


def test_a_page_stops_counting(client, monkeypatch):
    monkeypatch.setattr("summarizer_plugin.search.results.COUNTED", 11)
    Article.objects.bulk_create(Article(body=BEES) for _ in range(13))
    manage("sync")
    assert texts(client.get("/search/?q=honey"), ".summarizer-count") == ["11+ results"]
    answer = client.get("/search/json/?q=honey").json()
    assert (answer["count"], answer["count_is_exact"]) == (11, False)
