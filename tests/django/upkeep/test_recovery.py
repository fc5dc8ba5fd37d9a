"""Faults that must neither pass for health nor last."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from celery.exceptions import SoftTimeLimitExceeded
from django.core.management import CommandError
from django.db import connections

from summarizer_plugin import Summarizer
from summarizer_plugin.django import SearchUnavailable, registration_for
from summarizer_plugin.django.indexes import _real_site, get_index, in_test_run
from summarizer_plugin.django.models import Entry
from summarizer_plugin.django.shared import Lock
from summarizer_plugin.django.upkeep import rebuild
from summarizer_plugin.django.upkeep.health import health
from summarizer_plugin.django.worker.pipeline import process_due
from summarizer_plugin.methods.bm25 import BM25
from tests.host.helpers import BEES, TIDES, found, manage, post, registered, source_of, sweep
from tests.host.models import Article

pytestmark = pytest.mark.usefixtures("site")


def index_file(site):
    return Path(site.SUMMARIZER["INDEX"]["PATH"])


def test_a_lost_index_says_so_until_it_is_whole(site):
    articles = [post(), post(), post(TIDES)]
    assert len(found("honey")) == 2
    for path in index_file(site).parent.glob("*.sqlite3*"):
        path.unlink()
    articles[2].body = "Glaciers creep."
    articles[2].save()
    with pytest.raises(SearchUnavailable, match="rebuilt"):
        found("honey")
    assert not health().ok
    sweep()
    assert len(found("honey")) == 2
    assert health().ok


@pytest.mark.parametrize("action", ["sync", "rebuild", "sweep"])
def test_a_damaged_file_is_named_and_replaced(site, action):
    Article.objects.bulk_create(Article(body=f"{BEES} Hive {n}.") for n in range(60))
    manage("sync")
    with closing(sqlite3.connect(index_file(site))) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (page,) = database.execute("SELECT max(rootpage) FROM sqlite_master").fetchone()
        (size,) = database.execute("PRAGMA page_size").fetchone()
    with index_file(site).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    with pytest.raises(CommandError, match=index_file(site).name):
        manage("status")
    sweep() if action == "sweep" else manage(action)
    assert len(found("honey")) == 60
    manage("status")


def test_a_rebuild_goes_on_from_where_it_was_cut_off(any_site, monkeypatch):
    monkeypatch.setattr(rebuild, "BATCH", 2)
    for _ in range(6):
        post()
    copied, copy = [], rebuild._copy
    monkeypatch.setattr(
        rebuild, "_copy", lambda s, keys, to: (copied.extend(keys), copy(s, keys, to))
    )
    with registered(stop_words=["honey"]):
        for _ in range(60):
            if not get_index().is_current():
                rebuild.go_on_rebuilding(deadline=0)  # One page each time.
        assert get_index().is_current()
        assert copied[:6] == [str(each.pk) for each in Article.objects.order_by("pk")]
        sweep()
        assert len(found("honey")) == 6
        assert not rebuild.is_under_way()


def test_a_soft_time_limit_is_not_taken_for_the_posts_fault(queued, monkeypatch):
    def too_slow(*arguments, **options):
        raise SoftTimeLimitExceeded

    post()
    monkeypatch.setattr(Summarizer, "analyze", too_slow)
    with pytest.raises(SoftTimeLimitExceeded):
        process_due(source_of(), get_index())
    assert Entry.objects.values_list("state", "error").get() == ("pending", "")


def test_a_clock_that_ran_fast_holds_nothing_up(request, monkeypatch):
    real = time.time
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: real() + 8 * 3600)
        assert Lock("sweep").acquire(5)
        post(id=7, published_at="2020-01-01T00:00Z").delete()
        request.getfixturevalue("queued")
        waiting = post(TIDES, published_at="2020-01-01T00:00Z")
    reused = post(id=7)
    assert Lock("sweep").acquire(5)
    sweep()
    assert (found("moon"), found("honey")) == ([waiting], [reused])


def test_a_database_added_at_run_time_is_no_test_run(monkeypatch):
    names = {alias: str(each["NAME"]) for alias, each in connections.settings.items()}
    monkeypatch.setitem(_real_site, "databases", names)
    monkeypatch.setitem(connections.settings, "tenant", {"NAME": "tenant"})
    assert not in_test_run()
    monkeypatch.undo()


def test_options_that_are_dicts_put_results_out_of_date():
    def settings_with(weight):
        with registered(method=BM25({"en": {"length": weight}})):
            return registration_for(Article).settings

    assert settings_with(1) == settings_with(1) != settings_with(2)
