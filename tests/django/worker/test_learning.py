import pytest

from summarizer_plugin.django import accept, registration_for
from summarizer_plugin.django.worker import learning
from tests.host.helpers import BEES, TIDES, manage, post, sweep
from tests.host.models import Article, Tag

pytestmark = pytest.mark.usefixtures("site")


def report():
    return learning.learnt_for(registration_for(Article)).report


def test_a_site_learns_only_what_authors_gave_to_published_posts():
    post(BEES, summary="On bees.").tags.add(Tag.objects.create(name="apiary"))
    accept(post("Glaciers carve valleys."), ["summary"])
    post(TIDES)
    post(TIDES, summary="A secret.", status="draft").tags.add(Tag.objects.create(name="secret"))
    sweep()
    assert (report().summaries, report().tagged_posts, report().tags) == (2, 1, 1)


def test_it_learns_again_after_a_change_and_leaves_stored_summaries_alone(monkeypatch):
    post(summary="On bees.")
    post(TIDES)
    sweep()
    monkeypatch.setattr(learning, "REST_SECONDS", 0)
    monkeypatch.setattr(learning, "REST_SECONDS_A_POST", 0)
    assert learning.learn() == {}
    post(summary="On hives.")
    sweep()
    assert report().summaries == 2
    assert "to update: 0" in manage("sync", "--dry-run")
    assert "host.article: 2 summaries" in manage("learn")


def test_with_celery_a_worker_learns(queued):
    post(summary="On bees.")
    sweep()
    next(task for task in queued if task.task == "summarizer.learn").apply()
    assert report().summaries == 1
