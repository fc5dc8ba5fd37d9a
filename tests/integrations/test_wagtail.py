import json

import pytest
from django.contrib.sites.models import Site as DjangoSite
from django.utils import translation
from wagtail.models import Locale, Page, PageViewRestriction, Site

from summarizer_plugin.django import search
from summarizer_plugin.django.content import registry
from summarizer_plugin.django.content.links import link_to

from .conftest import BEES, CHINESE, TIDES
from .models import BlogPage


@pytest.fixture
def home():
    Locale.objects.create(language_code="en")
    home = Page.add_root(title="Root").add_child(instance=Page(title="Home"))
    Site.objects.create(hostname="one.test", root_page=home, is_default_site=True)
    return home


def stream(text):
    return json.dumps([{"type": "paragraph", "value": f"<p>{text}</p>"}])


def page(parent, title="Hive", text=BEES):
    made = parent.add_child(instance=BlogPage(title=title, body=stream(text)))
    return BlogPage.objects.get(pk=made.pk)


def publish(made, text):
    made.body = stream(text)
    made.save_revision().publish()
    return BlogPage.objects.get(pk=made.pk)


def titles(query):
    return [hit.object.title for hit in search(BlogPage, query)]


def test_a_restricted_page_its_children_and_its_aliases_are_never_shown(home):
    closed = page(home, "Closed")
    page(closed, "Child")
    page(closed.create_alias(update_slug="alias"), "Under the alias")
    page(home, "Open")
    assert len(titles("bees")) == 5
    PageViewRestriction.objects.create(page=closed, restriction_type="password", password="x")
    assert titles("bees") == ["Open"]


@pytest.mark.parametrize("lazy", [False, True])
def test_published_may_be_a_queryset(home, lazy, monkeypatch):
    def rows():
        return BlogPage.objects.live().public().exclude(title="Out")

    monkeypatch.setattr(registry, "_registry", {})
    registry.register(BlogPage, body="body", title="title", published=rows if lazy else rows())
    page(home, "In"), page(home, "Out")
    assert titles("bees") == ["In"]


def test_a_hit_links_to_its_page(home):
    assert link_to(page(home)).url == "/hive/"


def test_a_stream_gives_its_readers_text(home):
    callout = {
        "wording": "Wax <b> melts.",
        "alignment": "fullwidth",
        "link": "https://example.com/",
    }
    blocks = {"heading": "Spring", "points": ["Smoke calms them."], "callout": callout}
    made = page(home)
    made.body = json.dumps([{"type": name, "value": value} for name, value in blocks.items()])
    made.save()
    registration = registry.registration_for(BlogPage)
    document = registration.summarizer.analyze(registration.body_of(made), format="html")
    assert document.text == "Spring\nSmoke calms them.\nWax <b> melts."


def test_copies_translations_and_aliases_follow_their_own_text(home):
    original = page(home)
    assert original.search_description == BEES
    assert publish(original.copy(update_attrs={"slug": "copy"}), TIDES).search_description == TIDES
    chinese = Locale.objects.create(language_code="zh-hans")
    translated = original.copy_for_translation(chinese, copy_parents=True)
    assert publish(translated, CHINESE).search_description == CHINESE
    alias = original.create_alias(update_slug="alias")
    publish(original, "Glaciers carve valleys.")
    assert BlogPage.objects.get(pk=alias.pk).search_description == "Glaciers carve valleys."


def test_readers_get_their_own_locale_first(home):
    english = page(home, "Redis", "Redis keeps Redis keys in memory.")
    chinese = Locale.objects.create(language_code="zh-hans")
    translated = english.copy_for_translation(chinese, copy_parents=True)
    translated.title = "缓存"
    publish(translated, "我们用 Redis。")
    assert titles("redis") == ["Redis", "缓存"]
    with translation.override("zh-hans"):
        assert titles("redis") == ["缓存", "Redis"]


def test_the_views_see_one_wagtail_site(home, client):
    other = home.add_sibling(instance=Page(title="Other"))
    Site.objects.create(hostname="two.test", root_page=other)
    DjangoSite.objects.create(domain="two.test")
    page(home, "One"), page(other, "Two")
    answer = client.get("/search/json/?q=bees", headers={"host": "two.test"}).json()
    assert [each["title"] for each in answer["results"]] == ["Two"]
