"""Whatever a page shows is true of the row as it is now, whatever the index still holds."""

import sqlite3
from contextlib import closing

import pytest
from django.utils import timezone

from summarizer_plugin.django import did_you_mean, related, search, suggest
from summarizer_plugin.django.models import Entry
from summarizer_plugin.index import IndexOutdated
from tests.host.helpers import BEES, TIDES, found, indexed_text, manage, post
from tests.host.models import Article, Category, Memo, Tag

pytestmark = pytest.mark.usefixtures("site")

SECRET = "The hive password is zanzibarite, and honey needs it."


def by_update(site, article):
    Article.objects.filter(pk=article.pk).update(title="Honey", body=BEES)


def while_locked(site, article):
    with closing(sqlite3.connect(site.SUMMARIZER["INDEX"]["PATH"])) as other_process:
        other_process.execute("BEGIN IMMEDIATE")
        article.title, article.body = "Honey", BEES
        article.save()


def by_restoring(site, article):
    Entry.objects.all().delete()
    Article.objects.filter(pk=article.pk).update(title="Honey", body=BEES, summary="", keywords=[])


@pytest.mark.parametrize("remove", [by_update, while_locked, by_restoring])
def test_removed_text_shows_nowhere(site, client, remove):
    site.ROOT_URLCONF = "tests.ui.urls"
    article = post(SECRET, "Honey and zanzibarite")
    assert "zanzibarite" in article.summary
    remove(site, article)
    assert search(Article, "zanzibarite").count() == 0
    assert suggest(Article, "zanz") == []
    assert did_you_mean(Article, "zanzibaritte") is None
    for url in ("/search/", "/search/json/", "/search/suggest/"):
        text = client.get(url, {"q": "honey"}).text
        assert "Honey" in text
        assert "zanzibarite" not in text
    assert [hit.missing for hit in search(Article, "honey zanzibarite")] == [["zanzibarite"]]
    assert "zanzibarite" in indexed_text()


def test_a_summary_that_was_changed_is_not_shown():
    post(TIDES, "Honey", summary="The password is zanzibarite.")
    Article.objects.update(summary="Mine.")
    assert [hit.snippet for hit in search(Article, "honey")] == ["Mine."]


def test_a_post_that_was_rewritten_is_no_longer_related():
    one, other = post(title="Honey"), post(title="Clover honey")
    assert related(one) == [other]
    Article.objects.filter(pk=other.pk).update(title="Sea", body=TIDES)
    assert related(one) == related(other) == []


def test_facets_and_filters_count_only_what_is_published_now(any_site):
    farm, bees, wax = Category.objects.create(name="Farm"), *map(new_tag, ["Bees", "Wax"])
    articles = [post(category=farm) for _ in range(14)]
    for article in articles:
        article.tags.add(bees, wax)
    Article.objects.filter(pk=articles[-1].pk).update(status="draft")
    Article.objects.filter(pk=articles[-2].pk).update(category=None)
    Memo.objects.create(title="Honey", text=BEES)
    assert search([Article.objects.filter(tags=bees), Memo], "honey").facets() == {
        "category": [("Farm", 12)],
        "tag": [("Bees", 13), ("Wax", 13)],
        "year": [(timezone.localtime().year, 13)],
    }
    assert len(found("", None, category="FARM", tag="wax", year=timezone.localtime().year)) == 12


def new_tag(name):
    return Tag.objects.create(name=name)


def test_a_lost_index_never_says_that_nothing_matches(site, client, new_index):
    site.ROOT_URLCONF = "tests.ui.urls"
    post()
    site.SUMMARIZER = {"INDEX": new_index("sqlite")}
    with pytest.raises(IndexOutdated):
        found("honey")
    for url in ("/search/", "/search/json/", "/search/suggest/"):
        response = client.get(url, {"q": "honey"})
        assert (response.status_code, "being rebuilt" in response.text) == (503, True)
    manage("sync")
    assert len(found("honey")) == 1
