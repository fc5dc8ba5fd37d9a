"""A real worker, broker, database and index."""

import signal
import socket
import subprocess
import uuid

import pytest

from tests.live.site import LiveSite, postgres_database
from tests.services import RabbitMQ

pytestmark = pytest.mark.services


@pytest.fixture
def open_site(tmp_path, service_url):
    def make(broker=None, **settings):
        index = {"BACKEND": "elasticsearch", "URL": service_url("elasticsearch")}
        return LiveSite(
            tmp_path,
            postgres_database(service_url("postgres")),
            broker or service_url("redis"),
            INDEX={**index, "NAME": f"test-{uuid.uuid4().hex}"},
            **settings,
        )

    return make


def test_a_worker_does_the_job_and_beat_repairs_the_rest(open_site):
    with open_site(SWEEP_SECONDS=1) as site:
        assert site.run("print(repr(post().summary))") == "''"
        site.worker()
        site.wait_until("found('honey') and Article.objects.get().summary")
        site.run("Article.objects.update(body=TIDES)")
        site.beat()
        site.wait_until("found('moon') and Article.objects.get().summary.startswith('Tides')")


def test_the_same_on_rabbitmq_and_through_its_restart(open_site):
    with RabbitMQ() as broker, open_site(broker.url, SWEEP_SECONDS=1) as site:
        broker.kill()
        site.script("post(); print('saved', flush=True); input()", stdin=subprocess.PIPE)
        site.wait_for_log("saved")
        broker.start()
        site.worker()
        site.wait_until("found('honey') and Article.objects.get().summary")
        site.run("Article.objects.update(body=TIDES)")
        site.beat()
        site.wait_until("found('moon') and Article.objects.get().summary.startswith('Tides')")


def test_a_rebuild_finishes_under_a_time_limit(open_site):
    with open_site(SWEEP_SECONDS=2) as site:
        site.settings |= {"CELERY_TASK_SOFT_TIME_LIMIT": 2, "CELERY_TASK_TIME_LIMIT": 4}
        site.run("Article.objects.bulk_create(Article(body=BEES * 20) for _ in range(2000))")
        site.worker()
        site.beat()
        site.wait_until("rebuild.is_ready(get_index()) and len(found('honey')) == 2000", 300)


def test_requests_stand_in_for_a_missing_beat(open_site):
    with open_site(SWEEP_SECONDS=0.5) as site:
        site.run("Article.objects.bulk_create([Article(body=BEES)])")
        site.worker()
        site.wait_until("browse() and found('honey')")


def test_saves_made_while_the_broker_is_down_are_sent_when_it_is_back(open_site):
    from tests.services import Redis

    with Redis() as redis, open_site(redis.url) as site:
        redis.kill()
        script = "[post() for _ in range(10)]; print('saved', flush=True); input()"
        site.script(script, stdin=subprocess.PIPE)
        site.wait_for_log("saved")
        redis.start()
        site.worker()
        site.wait_until("len(found('honey')) == 10")


def test_a_broker_that_hangs_blocks_no_save_and_shows_no_password(open_site):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        broker = f"redis://:s3cret@127.0.0.1:{silent.getsockname()[1]}/0"
        with open_site(broker) as site:
            site.run("[post() for _ in range(10)]; manage('sync')")
            assert site.run("print(len(found('honey')))") == "10"
            assert "s3cret" not in site.log()


def test_sync_spreads_over_workers_and_survives_one_being_killed(open_site):
    with open_site() as site:
        site.run("Article.objects.bulk_create(Article(body=BEES * 20) for _ in range(3000))")
        doomed = site.worker()
        site.wait_for_log("ready.")
        sync = site.script("manage('sync')")
        site.wait_for_log("succeeded")
        site.kill(doomed)
        sync.send_signal(signal.SIGINT)
        sync.wait()
        site.run("manage('sync'); manage('status')")
        assert "summarizer.backfill" in site.log()
        assert site.run("print(Article.objects.filter(summary='').count())") == "0"
