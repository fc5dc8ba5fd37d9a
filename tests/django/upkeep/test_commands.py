import pytest
from django.core.management import CommandError

from summarizer_plugin import Summarizer
from summarizer_plugin.django import SearchUnavailable
from summarizer_plugin.django.indexes import get_index
from summarizer_plugin.django.models import Entry
from summarizer_plugin.django.upkeep import rebuild, sync
from summarizer_plugin.index import base
from tests.host.helpers import (
    ACME,
    BEES,
    TIDES,
    found,
    indexed_text,
    manage,
    post,
    registered,
    sweep,
)
from tests.host.models import Article

pytestmark = pytest.mark.usefixtures("site")


def fill(count, body=BEES):
    Article.objects.bulk_create(Article(title="A", body=body) for _ in range(count))
    return list(Article.objects.order_by("pk"))[-count:]


def interrupt(*_, **__):
    raise KeyboardInterrupt


def test_sync_reports_and_then_has_nothing_to_do(monkeypatch):
    fill(5)
    with pytest.raises(CommandError, match="Run sync"):
        manage("status")
    assert manage("sync", "--dry-run") == "Posts to update: 5.\n"
    assert not Entry.objects.exists()
    assert manage("sync", "--batch-size", "2") == "Posts updated: 5.\n"
    assert "5 posts, 5 published, 5 indexed, 0 pending, 0 failed" in manage("status")
    assert manage("sync", "--force") == "Posts updated: 5.\n"
    monkeypatch.delattr(Summarizer, "analyze")
    assert manage("sync") == "Posts updated: 0.\n"
    assert manage("sync", "--verbosity", "0") == ""


def test_the_first_post_of_a_first_sync_is_treated_like_the_last():
    (first,), _, (last,) = fill(1, ACME), fill(40, "Acme is here."), fill(1, ACME)
    manage("sync", "--batch-size", "1")
    first.refresh_from_db()
    assert first.keywords == Article.objects.get(pk=last.pk).keywords
    assert "Acme" not in first.keywords[:3]


def test_sync_resumes_after_an_interrupt(monkeypatch):
    fill(6)
    process_due = sync.process_due

    def one_batch(*arguments, **options):
        monkeypatch.setattr(sync, "process_due", interrupt)
        return process_due(*arguments, **options)

    monkeypatch.setattr(sync, "process_due", one_batch)
    with pytest.raises(CommandError, match="Interrupted"):
        manage("sync", "--batch-size", "2")
    monkeypatch.undo()
    assert manage("sync") == "Posts updated: 4.\n"
    assert len(found("honey")) == 6


def test_search_answers_and_edits_survive_during_a_rebuild(any_site, monkeypatch):
    edited, deleted, withdrawn, last_moment = (post() for _ in range(4))
    index = get_index()
    promote = index.promote

    def meanwhile(_):
        if deleted.pk:
            assert len(found("honey")) == 4
            edited.body, withdrawn.status = TIDES, "draft"
            edited.save()
            withdrawn.save()
            deleted.delete()
            post("Quokkas smile.")

    def just_before_the_swap(staged):
        last_moment.body = "Glaciers creep."
        last_moment.save()
        promote(staged)

    monkeypatch.setattr(index, "promote", just_before_the_swap)
    rebuild.rebuild(meanwhile)
    assert (found("moon"), len(found("quokka"))) == ([edited], 1)
    sweep()
    assert found("glacier") == [last_moment]
    assert "honey" not in indexed_text()
    manage("status")


def test_an_interrupted_rebuild_harms_nothing(any_site):
    article = post()
    with pytest.raises(KeyboardInterrupt):
        rebuild.rebuild(interrupt)
    assert found("honey") == [article]
    assert "Posts updated: 0" in manage("rebuild")
    assert found("honey") == [article]


def test_a_rebuild_whose_posts_are_refused_is_not_swapped_in(monkeypatch):
    article, index = post(), get_index()
    staged = index.stage()
    staged.write = lambda source, records: {record.key: "Disk full." for record in records}
    monkeypatch.setattr(index, "stage", lambda: staged)
    monkeypatch.setattr(rebuild, "RETRY_SECONDS", (0, 0))
    with pytest.raises(CommandError, match="Disk full"):
        manage("rebuild")
    assert found("honey") == [article]


def test_a_rebuild_does_not_index_the_summary_of_an_earlier_draft():
    post("Zanzibar is a secret.", status="draft")
    Article.objects.update(body=BEES, status="published")
    rebuild.rebuild()
    assert "honey" in indexed_text()
    assert found("zanzibar") == []


def test_new_analysis_settings_lead_to_a_rebuild(any_site, queued):
    article = post()
    manage("sync")
    with registered(stop_words=["honey"]):
        with pytest.raises(CommandError, match="needs a rebuild"):
            manage("status")
        assert found("honey") == [article]
        sweep()
        assert get_index().frequencies(["honey", "clover"]).counts == {"clover": 1}
        assert "honey" not in Article.objects.get().keywords
        manage("status")


def test_another_format_is_unavailable_until_sync(site, monkeypatch):
    article = post()
    monkeypatch.setattr(base, "FORMAT", base.FORMAT + 1)
    site.SUMMARIZER = {"INDEX": {"PATH": site.SUMMARIZER["INDEX"]["PATH"] + "/"}}
    with pytest.raises(SearchUnavailable, match="rebuilt"):
        found("honey")
    manage("sync")
    assert found("honey") == [article]
