from datetime import timedelta

import pytest
from django.utils import timezone

from summarizer_plugin import Summarizer
from summarizer_plugin.django import recent_topics
from tests.host.helpers import BEES, TIDES, post
from tests.host.models import Article, Memo, Page

pytestmark = pytest.mark.usefixtures("site")

MORE_BEES = "Bees gather nectar from clover in June. The honey of one hive fills forty jars."


def ago(days, body=BEES, **fields):
    return post(body, title="", published_at=timezone.now() - timedelta(days), **fields)


def groups(*arguments, **options):
    return [topic.articles for topic in recent_topics(*arguments or [Article], **options)]


def test_posts_on_one_story_share_a_topic_and_the_hottest_is_first():
    second, tides, first = ago(1, MORE_BEES), ago(9, TIDES), ago(2)
    assert groups() == [[first, second], [tides]]
    assert recent_topics(Article)[1].summary == TIDES
    assert len(recent_topics(Article, max_chars=30)[1].summary) <= 30


def test_recent_counts_back_from_the_newest_post():
    old, newest = ago(140, TIDES), ago(100)
    assert groups() == [[newest]]
    assert groups(days=50) == [[newest], [old]]
    assert groups(days=50, limit=1) == [[newest]]


def test_drafts_scheduled_and_withdrawn_posts_never_appear():
    public, withdrawn = ago(1), ago(1, MORE_BEES)
    ago(1, f"{BEES} Secret plans.", status="draft")
    ago(-1, f"{BEES} Secret plans.")
    assert groups() == [[public, withdrawn]]
    Article.objects.filter(pk=withdrawn.pk).update(status="draft")
    (topic,) = recent_topics(Article.objects.all())
    assert (topic.summary, topic.articles) == (BEES, [public])


def test_the_digest_is_cached_until_a_post_changes(monkeypatch):
    article = ago(1)
    before = recent_topics(Article)
    with monkeypatch.context() as patch:
        patch.delattr(Summarizer, "analyze")
        assert recent_topics(Article) == before
    Article.objects.update(body=TIDES)
    assert [(t.summary, t.articles) for t in recent_topics(Article)] == [(TIDES, [article])]


def test_a_queryset_narrows_it_and_comments_break_a_tie():
    moment = timezone.now()
    bees, tides = post(BEES, "", published_at=moment), post(TIDES, "", published_at=moment, views=9)
    assert groups(comments=lambda article: article.views) == [[tides], [bees]]
    assert groups(Article.objects.filter(views=0)) == [[bees]]


def test_models_without_dates_and_with_a_paywall():
    assert groups(Memo) == []
    Page.objects.create(code="a", text=f"{BEES} PAYWALL {TIDES}")
    Page.objects.create(code="b", text="RAISE")
    assert [topic.summary for topic in recent_topics(Page)] == [BEES]
