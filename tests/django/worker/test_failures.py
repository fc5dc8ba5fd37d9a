import json
import logging
import sqlite3
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import urllib3
from django.core.management import CommandError
from django.db import connections, transaction

from summarizer_plugin import MAX_TEXT_CHARS
from summarizer_plugin.django import SearchUnavailable, related, retry_failed
from summarizer_plugin.django.indexes import get_index
from summarizer_plugin.django.models import Entry, now
from summarizer_plugin.django.upkeep.health import health
from summarizer_plugin.django.worker import claims, pipeline
from summarizer_plugin.django.worker.jobs import Job
from tests.host.helpers import BEES, TIDES, found, indexed_text, manage, post, source_of, sweep
from tests.host.models import Article, Page, Story

pytestmark = pytest.mark.usefixtures("site")


def time_passes():
    Entry.objects.exclude(due_at=None).update(due_at=now())


@pytest.mark.parametrize("backend", ["elasticsearch", "opensearch"])
def test_with_the_index_down(site, closed_port, backend, caplog):
    caplog.set_level(logging.DEBUG)
    working = site.SUMMARIZER
    url = f"http://admin:s3cret@127.0.0.1:{closed_port}"
    site.SUMMARIZER = {"INDEX": {"BACKEND": backend, "URL": url}}
    article = post()
    assert article.summary
    assert related(article) == []
    with pytest.raises(SearchUnavailable) as unavailable:
        found("honey")
    for action in ("status", "sync"):
        with pytest.raises(CommandError) as failed:
            manage(action)
        assert "s3cret" not in f"{failed.value}{unavailable.value}{health()}{caplog.text}"
    site.SUMMARIZER = working
    time_passes()
    sweep()
    assert found("honey") == [article]
    assert health().ok


def test_an_index_that_hangs_is_waited_for_once(site, silent_server):
    url = f"http://127.0.0.1:{silent_server.getsockname()[1]}"
    site.SUMMARIZER = {"INDEX": {"BACKEND": "opensearch", "URL": url}}
    assert all(post().summary for _ in range(10))
    silent_server.setblocking(False)
    silent_server.accept()[0].close()
    with pytest.raises(BlockingIOError):
        silent_server.accept()


def test_retries_back_off(site, closed_port):
    site.SUMMARIZER = {"INDEX": {"BACKEND": "opensearch", "URL": f"http://127.0.0.1:{closed_port}"}}
    post()
    for failures, most in enumerate([4, 8, 16, 30, 30], 2):
        time_passes()
        before = now()
        pipeline.process_due(source_of(), get_index())
        entry = Entry.objects.get()
        assert entry.failures == failures
        assert before + most * 500_000 <= entry.due_at <= now() + most * 1_000_000


@pytest.fixture
def overloaded(site, new_index):
    """A proxy to the real server that answers the first bulk with 429, then refuses one item."""
    index, tricks = new_index("opensearch"), ["whole", "item"]
    refusal = {"status": 429, "error": {"type": "rejected_execution_exception", "reason": "full"}}

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            trick = tricks.pop(0) if "_bulk" in self.path and tricks else None
            if trick == "item":
                body = b"".join(body.splitlines(keepends=True)[2:])
            status, answer = 429, refusal
            if trick != "whole":
                headers = {"Content-Type": "application/json"}
                real = urllib3.request(
                    self.command, index["URL"] + self.path, body=body, headers=headers
                )
                status, answer = real.status, real.json()
            if trick == "item":
                answer["items"].insert(0, {"index": refusal})
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

        do_POST = do_PUT = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site.SUMMARIZER = {"INDEX": {**index, "URL": f"http://127.0.0.1:{server.server_port}"}}
        yield tricks
        server.shutdown()


@pytest.mark.services
def test_a_429_or_a_refused_item_is_never_dropped(overloaded, monkeypatch):
    monkeypatch.setattr(claims, "retry_at", lambda *_: 1)
    Article.objects.bulk_create(Article(title=str(n), body=BEES) for n in range(3))
    manage("sync")
    assert overloaded == []
    assert len(found("honey")) == 3


def test_a_late_worker_changes_nothing(any_site, queued, monkeypatch):
    article = post()
    summarize = Job.summarize

    def overtaken(job, statistics):
        monkeypatch.setattr(Job, "summarize", summarize)
        article.body = TIDES
        article.save()
        queued.pop().apply()
        summarize(job, statistics)

    monkeypatch.setattr(Job, "summarize", overtaken)
    first = queued.pop()
    first.apply()
    first.apply()
    assert Article.objects.get().summary.startswith("Tides")
    assert (found("honey"), found("moon")) == ([], [article])
    assert Entry.objects.get().state == "done"


def test_work_that_died_is_taken_again_and_then_alone(queued):
    for _ in range(3):
        post()
    source = source_of()
    assert [len(claims.claim(source, source.entries(), 10)) for _ in range(3)] == [3, 3, 1]
    sweep()
    assert found("honey") == []
    time_passes()
    sweep()
    assert len(found("honey")) == 3


def test_one_bad_post_blocks_no_other():
    Page.objects.bulk_create([Page(code="bad", text="RAISE"), Page(code="good", text=BEES)])
    with transaction.atomic():
        refused = Story.objects.create(name="A", text="Forbidden fruit is sweet.")
        Story.objects.create(name="B", text=BEES)
    output = manage("sync")
    assert "host.page:bad is failed: RuntimeError: no such block" in output
    assert f"host.story:{refused.pk} is failed: IntegrityError" in output
    assert len(found("honey", None)) == 2
    with pytest.raises(CommandError, match="Some posts failed"):
        manage("status")
    Page.objects.update(text=BEES)
    Story.objects.update(text=BEES)
    assert retry_failed() == 2
    assert len(found("honey", None)) == 4
    manage("status")


def test_a_post_over_the_limit_is_saved_and_the_status_says_why():
    article = post(title="Zanzibar")
    article.body = "x" * (MAX_TEXT_CHARS + 1)
    article.save()
    assert Article.objects.get().summary == ""
    assert found("zanzibar") == [article]
    assert "honey" not in indexed_text()
    (failure,) = (entry for row in health().sources for entry in row.failures)
    assert f"limit is {MAX_TEXT_CHARS:,}" in failure.error


def test_search_answers_while_the_index_file_is_locked_for_writing(site):
    article = post()
    with closing(sqlite3.connect(site.SUMMARIZER["INDEX"]["PATH"])) as other_process:
        other_process.execute("BEGIN IMMEDIATE")
        assert post(TIDES).summary
        assert found("honey") == [article]
    manage("sync")
    assert len(found("moon")) == 1


def test_a_damaged_index_file_is_reported(site):
    with open(site.SUMMARIZER["INDEX"]["PATH"], "w") as file:  # noqa: PTH123
        file.write("not a database" * 100)
    assert post().summary
    with pytest.raises(CommandError, match="not a database"):
        manage("status")


@pytest.mark.services
def test_a_batch_passes_over_a_locked_post_and_then_waits_for_it(service_url):
    service_url("postgres")
    held, *others = Article.objects.bulk_create(Article(body=BEES) for _ in range(3))
    locked, failures = threading.Event(), []

    def author():
        with transaction.atomic():
            Article.objects.filter(pk=held.pk).update(summary="Mine.")
            locked.set()
            while Article.objects.filter(summary="").exists():
                threading.Event().wait(0.05)
            # In the other order from the worker's: this would deadlock if it still held them.
            for other in reversed(others):
                failures.append(Article.objects.filter(pk=other.pk).update(views=1) != 1)
        connections.close_all()

    thread = threading.Thread(target=author, daemon=True)
    thread.start()
    locked.wait()
    manage("sync")
    thread.join()
    assert failures == [False, False]
    assert Article.objects.get(pk=held.pk).summary == "Mine."
    assert len(found("honey")) == 3
