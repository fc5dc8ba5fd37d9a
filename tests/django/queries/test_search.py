"""Search as readers meet it, alike on every back end."""

import random
from datetime import date, datetime, timedelta

import pytest
from django.core.paginator import Paginator
from django.utils import timezone

from summarizer_plugin.django import QueryError, did_you_mean, related, search, suggest
from tests.host.helpers import ACME, BEES, TIDES, found, manage, post
from tests.host.models import Article, Category, Memo, Tag

pytestmark = pytest.mark.usefixtures("any_site")


def plain(body, title="Untitled", **fields):
    """A post whose summary and keywords do not affect its rank."""
    return post(body, title, summary="Mine.", keywords=["mine"], **fields)


def test_chinese():
    inside = post("我们的数据库很快。数据库需要备份。")
    across = plain("这个参数据说很重要。那个参数据说也是。别的参数据说不是。")
    whole = plain("今天下雨，我们整理了数据，然后回家吃饭睡觉，第二天继续上班。")
    traditional = post("軟體的資料需要備份。")
    post("这是一个参数，据我所知没用。")
    assert found("数据") == [whole, inside, across]
    assert found("库") == found("數據庫") == [inside]
    assert found("资料") == found("軟體") == [traditional]
    assert found("如何备份数据库")[0] == found("数据库的备份")[0] == inside
    assert "<mark>資料</mark>" in search(Article, "资料")[0].snippet


def test_english_and_names():
    cafe, plus = post("The Café was caching pages."), post("We write C++ daily.")
    sharp, node = post("We write C# daily."), post("We run Node.js daily.")
    letter = post("We write C on each node, and js too.")
    assert found("CAFE") == found("cached page") == found("ｃａｆé") == [cafe]
    assert (found("c++"), found("C#"), found("node.js")) == ([plus], [sharp], [node])
    assert found("c") == [letter]
    assert set(found("node")) == {node, letter}
    assert found("the") == [cafe]


def test_phrases_exclusions_and_synonyms(any_site):
    red, apart = plain("A red hat sits here."), plain("A hat that is red.\n\nHat sale.")
    mesh, wang = post("A service mesh retries."), post("服务网格会重试。")
    assert found('"red hat"') == found("“red hat”") == found("hat -sale") == [red]
    assert found('hat -"red hat"') == [apart]
    assert found("red hat") == [red, apart]
    any_site.SUMMARIZER["SYNONYMS"] = [["service mesh", "服务网格"]]
    assert found("服务网格") == [wang, mesh]
    assert set(found("Service Mesh")) == {mesh, wang}


def test_title_and_keywords_rank_above_the_body():
    body = plain("Honey is good. " * 40)
    keyword = post(TIDES, summary="Mine.", keywords=["honey"])
    longer = plain(TIDES, "Honey, honey and more honey")
    exact = plain(TIDES, "Honey")
    assert found("honey") == [exact, longer, keyword, body]
    hit = search(Article, "honey")[0]
    assert (hit.snippet, hit.title) == ("Mine.", "<mark>Honey</mark>")
    scores = [hit.score for hit in search(Article, "honey")]
    assert scores == sorted(scores, reverse=True)


def test_filters_order_and_querysets():
    farm = Category.objects.create(name="Farm")
    zone = timezone.get_current_timezone()
    old = post(title="Honey", published_at=datetime(2020, 1, 1, 23, 59, tzinfo=zone), category=farm)
    new = post(published_at=datetime(2021, 1, 1, tzinfo=zone), views=9)
    post(status="draft", views=9)
    assert found("honey") == [old, new]
    assert found("honey", order="date") == [new, old]
    assert found("honey", category="Farm") == found("honey", until=date(2020, 1, 1)) == [old]
    assert found("honey", since=date(2020, 1, 2), until=date.max) == [new]
    assert found("honey", Article.objects.filter(views=9)) == [new]
    assert found("honey", Article.objects.none()) == []
    with pytest.raises(ValueError, match="register"):
        search(Memo, "honey", category="Farm")


def test_across_models():
    article, memo = post(), Memo.objects.create(title="Honey", text=TIDES)
    assert found("honey", None) == found("honey", [Article, Memo]) == [memo, article]
    assert found("honey", None, order="date") == [article, memo]


def test_tags_are_searchable():
    article, tag = post(), Tag.objects.create(name="apiculture")
    article.tags.add(tag)
    assert found("apiculture") == [article]
    article.tags.clear()
    assert found("apiculture") == []
    tag.article_set.add(article)
    assert found("apiculture") == [article]


def test_no_query_is_an_error():
    article = post()
    for query in [
        '"honey',
        "honey)",
        "(honey",
        "honey*",
        "honey\0",
        "+honey^",
        "honey AND",
        "--honey",
    ]:
        assert found(query) == [article], query
    pieces = [
        *"\"'()*:^~{}[]\\/-+%_\0\n\x7f“”「 ",
        "\ud800",
        "OR",
        "NEAR",
        "title:",
        "的",
        "数",
        "a",
    ]
    chance = random.Random(5)
    for _ in range(150):
        query = "".join(chance.choices(pieces, k=chance.randrange(8)))
        assert set(found(query)) <= {article}
        assert len(suggest(Article, query)) <= 1
    assert found("") == found("-honey") == found(" ".join(map(chr, range(0x4E00, 0x4E64)))) == []
    with pytest.raises(QueryError, match="limit is 300"):
        search(Article, "honey " * 100)


def test_paging(django_assert_max_num_queries):
    Article.objects.bulk_create(Article(title=str(n), body=BEES) for n in range(25))
    manage("sync")
    with django_assert_max_num_queries(0):
        results = search(Article, "honey")
    assert search(Article, "clover")
    with django_assert_max_num_queries(7):
        assert len(Paginator(results, 10).page(3).object_list) == 5
    assert len({hit.object for hit in [*results[:10], *results[10:]]}) == 25
    assert results[10**9 : 10**9 + 10] == []
    with pytest.raises(IndexError):
        results[25]


def test_suggestions():
    caching, mesh = post(TIDES, "Caching pages"), post(TIDES, "服務網格入門")
    for typed in ["c", "cac", "cachin", "caching", "caching pa"]:
        assert next(each.object for each in suggest(Article, typed)) == caching, typed
    assert [each.title for each in suggest(Article, "服务网")] == [mesh.title]


def test_did_you_mean():
    post("Kubernetes restarts failed containers. 服务网格带来可观察性。查询可观。", "Notes")
    assert did_you_mean(Article, "kuberntes") == "kubernetes"
    assert did_you_mean(Article, "failed contianers") == "failed containers"
    assert did_you_mean(Article, "服务网各") == "服务网格"
    assert did_you_mean(Article, "可观查性") == "可观察性"
    assert did_you_mean(Article, "zzzzzz") is did_you_mean(Article, "kubernetes") is None


def test_related():
    hive = post(BEES, "Honey from clover")
    close = post("Clover honey is pale. Bees love clover nectar.", "Clover honey")
    far = post("A hive of bees swarms in May. They take honey along.", "Swarms of bees")
    post("Cake needs flour, eggs, butter, sugar and plenty of time.", "Baking")
    post(TIDES, "Sea")
    assert related(hive) == [close, far]
    assert related(hive, 1) == [close]


def test_nothing_unpublished_shows_even_with_a_stale_index():
    shown = post(BEES, "Honey")
    hidden = [post(f"{BEES} Zanzibar secret.", f"Honey zanzibar {n}") for n in range(30)]
    rows = Article.objects.exclude(pk=shown.pk)
    rows.filter(pk__lte=hidden[9].pk).update(status="draft")
    rows.filter(pk__gt=hidden[9].pk).update(published_at=timezone.now() + timedelta(days=1))
    assert found("honey") == [each.object for each in suggest(Article, "hon", 1)] == [shown]
    assert found("zanzibar") == suggest(Article, "zanz") == related(shown) == []
    assert did_you_mean(Article, "zanzibarr") is None
    assert related(hidden[0], 1) == [shown]


def test_a_word_in_every_post_stops_being_a_top_keyword():
    article = post(ACME, "Our office")
    assert article.keywords[0].startswith("Acme")
    Article.objects.bulk_create(Article(body=f"Acme made item{n} today.") for n in range(40))
    manage("sync")
    article.body += " "
    article.save()
    article.refresh_from_db()
    assert "Acme" not in article.keywords[:3]
