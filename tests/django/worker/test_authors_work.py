from hashlib import sha256

import pytest
from django.db import connection, transaction
from django.db.models import F
from django.db.models.signals import post_save
from django.test.utils import CaptureQueriesContext

from summarizer_plugin import Summarizer
from summarizer_plugin.django import (
    accept,
    prefetch_results,
    regenerate,
    registration_for,
    result_for,
    summarize_now,
    summary_updated,
)
from summarizer_plugin.django.worker.jobs import Job
from tests.host.helpers import BEES, TIDES, found, manage, post, registered
from tests.host.models import Article, Category, Memo, Page, Story

pytestmark = pytest.mark.usefixtures("site")


def edit(article, **fields):
    for name, value in fields.items():
        setattr(article, name, value)
    article.save()
    article.refresh_from_db()
    return article


def test_a_save_stores_results_and_an_edit_renews_them():
    article = post()
    assert article.summary.startswith("Bees gather nectar")
    assert result_for(article).keywords == article.keywords != []
    assert edit(article, body=TIDES).summary.startswith("Tides follow")
    assert (found("honey"), found("moon")) == ([], [article])


def test_what_the_author_typed_stays_until_cleared():
    article = post(summary="Mine.")
    assert edit(article, body=TIDES, keywords=["my own"]).summary == "Mine."
    regenerate([article])
    manage("sync", "--force")
    article.refresh_from_db()
    assert (article.summary, article.keywords) == ("Mine.", ["my own"])
    assert result_for(article).summary == "Mine."
    assert edit(article, summary=" ").summary.startswith("Tides")
    assert article.keywords == ["my own"]
    assert edit(article, keywords=[]).keywords not in ([], ["my own"])


def test_an_old_form_does_not_make_a_generated_summary_the_authors():
    article = post()
    old = {"summary": f" {article.summary}\r\n", "keywords": article.keywords}
    edit(article, body="Glaciers carve valleys.")
    edit(article, body=TIDES)
    renewed = article.keywords
    assert edit(article, **old).summary.startswith("Tides")
    assert article.keywords == renewed


def test_a_stale_instance_reads_the_current_result():
    stale = post()
    edit(Article.objects.get(), body=TIDES)
    assert result_for(stale).summary.startswith("Tides")


def test_an_accepted_suggestion_stays():
    article = post()
    suggestion, keywords = article.summary, article.keywords
    with transaction.atomic():
        article.save()
        accept(article, ["summary"])
    assert edit(article, body=TIDES).summary == suggestion
    assert article.keywords != keywords


@pytest.mark.parametrize("with_signal", [True, False])
def test_text_typed_while_the_worker_runs_survives(monkeypatch, with_signal):
    summarize = Job.summarize

    def interrupted(job, statistics):
        monkeypatch.undo()
        summarize(job, statistics)
        if with_signal:
            edit(Article.objects.get(), summary="Typed meanwhile.")
        else:
            Article.objects.update(summary="Typed meanwhile.")

    monkeypatch.setattr(Job, "summarize", interrupted)
    assert post().summary == "Typed meanwhile."
    manage("sync")
    assert Article.objects.get().summary == "Typed meanwhile."
    assert Article.objects.get().keywords


def test_results_fit_their_fields():
    Page.objects.create(code="a", text=f"{BEES} {TIDES}")
    page = Page.objects.get()
    assert 0 < len(page.teaser) <= 40
    assert 0 < len(page.topics) <= 20
    assert result_for(page).keywords == page.topics.split(", ")
    assert edit(page, text="Glaciers carve valleys.").teaser == "Glaciers carve valleys."


def test_a_field_that_holds_html_gets_escaped_text():
    text = "Use List<String> & <script>alert(1)</script> with care."
    story = edit(Story(name="Generics"), text=text)
    assert story.intro == (
        "Use List&lt;String&gt; &amp; &lt;script&gt;alert(1)&lt;/script&gt; with care."
    )
    assert result_for(story).summary == text
    assert edit(story, intro=f"<p>{story.intro}</p>", text=TIDES).intro.startswith("Tides")
    with registered(Page, summary_html=True, format="text"):
        page = edit(Page(code="a"), text="Tom & Ann & Bo & Cy & Di & Ed went home.")
        assert "&amp;" in page.teaser
        assert len(page.teaser) <= 40


def test_writing_results_touches_nothing_else():
    saves, updates = [], []

    def saved(**arguments):
        saves.append(arguments["instance"].updated_at)

    def updated(sender, instance, summary, **_):
        updates.append((sender, instance.summary, summary))

    post_save.connect(saved, sender=Article)
    summary_updated.connect(updated)
    article = post()
    assert saves == [article.updated_at]
    regenerate([article])
    assert updates == [(Article, article.summary, article.summary)]


def test_a_save_that_changes_no_input_queues_nothing(queued, django_assert_num_queries):
    article = post()
    assert result_for(article) is None
    queued.pop().apply()
    article.refresh_from_db()
    edit(article, views=F("views") + 1)
    with django_assert_num_queries(1):
        article.save(update_fields=["views"])
    assert queued == []
    edit(article, status="draft")
    assert len(queued) == 1


def test_with_celery_a_save_costs_three_queries_and_no_analysis(queued, monkeypatch):
    monkeypatch.delattr(Summarizer, "analyze")
    article = Article(title="Bees", category=Category.objects.create(name="Farm"))
    for article.body in (BEES, TIDES):
        with CaptureQueriesContext(connection) as queries:
            article.save()
        assert len(queries) <= 1 + 3
    assert [task.args for task in queued] == [("default/host.article", [str(article.pk)])] * 2


def test_new_settings_put_results_out_of_date():
    article = post()
    assert "to update: 0" in manage("sync", "--dry-run")
    with registered(max_chars=30, keyword_count=2):
        assert "to update: 1" in manage("sync", "--dry-run")
        assert Article.objects.get().summary == article.summary
        manage("sync")
    article.refresh_from_db()
    assert len(article.summary) <= 30
    assert len(article.keywords) == 2


def test_a_model_without_fields_and_a_list_of_them(django_assert_num_queries):
    for text in (BEES, TIDES):
        Memo.objects.create(title=text[:4], text=text)
    with django_assert_num_queries(2):
        memos = prefetch_results(Memo.objects.order_by("title"))
        assert [result_for(memo).summary[:4] for memo in memos] == ["Bees", "Tide"]


def test_stored_digests_of_generated_values_never_change():
    outputs = registration_for(Article).outputs
    assert (
        outputs["summary"].mark("Bees 蜜蜂.") == sha256(rb'["Bees \u871c\u8702."]').hexdigest()[:16]
    )
    assert outputs["keywords"].mark("a, b") == sha256(b'[["a", "b"]]').hexdigest()[:16]


def test_the_saved_instance_has_its_results():
    assert Article.objects.create(body=BEES).summary.startswith("Bees gather")


def test_an_instance_can_have_them_before_the_worker_runs(queued):
    article = post(keywords=["mine"])
    summarize_now(article)
    assert Article.objects.get().summary == ""
    queued.pop().apply()
    assert (article.summary, article.keywords) == (Article.objects.get().summary, ["mine"])
