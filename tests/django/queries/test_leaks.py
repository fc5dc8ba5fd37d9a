import time
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from summarizer_plugin.django import indexes, result_for
from summarizer_plugin.django.models import Entry
from tests.host.helpers import BEES, found, indexed_text, manage, post, sweep
from tests.host.models import Article, Page

pytestmark = pytest.mark.usefixtures("site")


def test_a_draft_gets_a_summary_but_never_reaches_the_index(any_site):
    article = post(status="draft")
    manage("rebuild")
    assert article.summary
    assert (indexed_text(), indexes.get_index().frequencies(["honey"]).counts) == ("", {})
    for status, expected in (("published", [article]), ("draft", [])):
        article.status = status
        article.save()
        assert found("honey") == expected
    assert indexed_text() == ""


def test_a_deleted_post_leaves_nothing(any_site):
    post().delete()
    assert (found("honey"), indexed_text(), Entry.objects.count()) == ([], "", 0)


def test_rolled_back_work_leaves_nothing():
    article = post()
    with transaction.atomic():
        post("Zanzibar is a secret.")
        Article.objects.get(pk=article.pk).delete()
        assert "Zanzibar" not in indexed_text()
        transaction.set_rollback(True)
    post("Another commit.")
    assert (found("honey"), Entry.objects.count()) == ([article], 2)
    assert "Zanzibar" not in indexed_text()


@pytest.mark.parametrize("use_tz", [True, False])
def test_a_scheduled_post_is_found_by_the_first_search_after_its_time(site, use_tz):
    site.USE_TZ = use_tz
    post(
        "Honey, but not until the end of time.",
        published_at=timezone.now().replace(year=9999, day=1),
    )
    soon = post(published_at=timezone.now() + timedelta(seconds=1.5))
    assert (found("honey"), indexed_text()) == ([], "")
    time.sleep(max(0, (soon.published_at - timezone.now()).total_seconds()) + 0.05)
    assert found("honey") == [soon]


def test_the_sweep_takes_an_unpublished_post_out_of_the_index():
    post()
    Article.objects.update(status="draft")
    sweep()
    assert indexed_text() == ""


def test_only_what_the_body_function_returns_is_used():
    page = Page.objects.create(code="a", text="Free to read. PAYWALL Zanzibar costs money.")
    assert result_for(page).summary == "Free to read."
    assert (found("free", Page), found("zanzibar", Page)) == ([page], [])


def test_a_row_that_the_default_manager_hides_is_summarised_but_not_found():
    page = Page.objects.create(code="a", text=BEES, deleted=True)
    assert result_for(page).summary
    assert found("honey", Page) == []
    assert found("honey", Page._base_manager.all()) == [page]


def test_a_hosts_test_run_does_not_use_its_real_index(site, tmp_path, monkeypatch):
    real = {"BACKEND": "sqlite", "PATH": tmp_path / "real.sqlite3"}
    monkeypatch.setitem(indexes._real_site, "index", real)
    site.SUMMARIZER = {"INDEX": real}
    article = post("Quokkas smile.")
    assert found("quokka") == [article]
    assert not real["PATH"].exists()
