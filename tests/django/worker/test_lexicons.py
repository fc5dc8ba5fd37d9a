import pytest
from celery import Celery
from django.core.management import CommandError

from summarizer_plugin.django import tasks
from summarizer_plugin.django.shared import Blob
from summarizer_plugin.django.worker import lexicons
from summarizer_plugin.methods.cooccurrence import Cooccurrence
from tests.host.helpers import BEES, TIDES, manage, post, registered
from tests.host.models import Article, Category

pytestmark = pytest.mark.usefixtures("site")

NOTE = "lexicons:host.article"
# Its two sentences are alike in all but their words, so only a lexicon can tell them apart.
TIED = "Pianos need tuning. Clover gives nectar."
OPTIONS = {"method": "cooccurrence,lead=0", "max_sentences": 1}


@pytest.fixture
def nature():
    return Category.objects.create(name="Nature")


def stored():
    return Blob(NOTE).read()["lexicons"]


def test_the_command_builds_lexicons_that_another_process_uses(nature):
    with registered(**OPTIONS):
        post(BEES, category=nature)
        assert manage("lexicons") == "host.article: 1 categories, 10 words.\n"
    with registered(**OPTIONS):  # a new method, which has learnt nothing
        assert post(TIED, category=nature).summary == "Clover gives nectar."
        assert post(TIED).summary == "Pianos need tuning."


def test_drafts_and_scheduled_posts_feed_no_lexicon_and_no_vectors(nature, tmp_path):
    vectors = tmp_path / "site.txt"
    with registered(method=Cooccurrence(vectors, train=True)):
        post(f"{BEES} {BEES}", category=nature)
        post(f"{TIDES} {TIDES}", category=nature, status="draft")
        post(f"{TIDES} {TIDES}", category=nature, published_at="2999-01-01T00:00Z")
        manage("lexicons")
    assert "nectar" in stored()["Nature"]
    assert "tide" not in stored()["Nature"]
    assert "nectar" in vectors.read_text()
    assert "tides" not in vectors.read_text()


def test_a_first_sync_builds_lexicons_before_it_summarises(nature):
    with registered(**OPTIONS):
        Article.objects.bulk_create([Article(body=BEES, category=nature)])
        manage("sync")
    assert "clover" in stored()["Nature"]


def test_the_periodic_task_rebuilds_once_a_day(nature, monkeypatch):
    with registered(**OPTIONS):
        article = post(BEES, category=nature)
        tasks.lexicons()
        Article.objects.filter(pk=article.pk).update(body=TIDES)
        tasks.lexicons()
        assert "nectar" in stored()["Nature"]
        monkeypatch.setattr(lexicons, "FRESH_SECONDS", -1)
        tasks.lexicons()
    assert "tide" in stored()["Nature"]
    assert "nectar" not in stored()["Nature"]


def test_a_post_that_cannot_be_analysed_is_left_out(nature):
    with registered(**OPTIONS, format="title"):
        post(BEES, title="text", category=nature)
        post(TIDES, title="no such format", category=nature)
        manage("lexicons")
    assert "nectar" in stored()["Nature"]
    assert "tide" not in stored()["Nature"]


def test_beat_runs_the_task(queued):
    with Celery(set_as_current=False) as app:
        app.finalize()
        assert app.conf.beat_schedule["summarizer.lexicons"]["task"] in app.tasks


def test_other_methods_have_no_lexicons():
    post()
    tasks.lexicons()
    assert not Blob(NOTE).read()
    with pytest.raises(CommandError, match="cooccurrence"):
        manage("lexicons")


@pytest.mark.parametrize("method", ["cooccurrence", "density", "digest"])
def test_a_site_can_use_each_method(method):
    with registered(method=method, max_sentences=1):
        assert post(BEES).summary == "Bees gather nectar from clover and turn it into honey."


@pytest.mark.model
def test_a_site_can_use_bert():
    with registered(method="bert", max_sentences=1):
        assert post(BEES).summary == "Bees gather nectar from clover and turn it into honey."
