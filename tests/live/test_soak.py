"""Random edits from several processes while things die. SOAK_OPERATIONS=2000 is the long form."""

import os
import time

import pytest

from tests.live.site import LiveSite, postgres_database
from tests.services import Elasticsearch, OpenSearch, Redis

OPERATIONS = int(os.environ.get("SOAK_OPERATIONS", 400))
SEED = int(os.environ.get("SOAK_SEED", 1))
WRITERS = 4


def start_writers(site, seconds):
    call = "from tests.live import soak; soak.write({}, {}, {})"
    seeds = range(SEED * WRITERS, (SEED + 1) * WRITERS)
    return [site.script(call.format(seed, OPERATIONS // WRITERS, seconds)) for seed in seeds]


def finish(site, writers):
    assert [writer.wait(600) for writer in writers] == [0] * WRITERS, site.log()[-5000:]
    print(site.run("from tests.live import soak; soak.settle(240)"))
    site.run("manage('status')")


def test_embedded(tmp_path):
    with LiveSite(tmp_path, SWEEP_SECONDS=1) as site:
        writers = start_writers(site, seconds=OPERATIONS / 200)
        site.wait_until("Article.objects.count() > 10")
        site.run("manage('rebuild')")
        finish(site, writers)


@pytest.mark.services
@pytest.mark.parametrize("kind", [Elasticsearch, OpenSearch])
def test_on_servers_that_are_killed(tmp_path, service_url, kind):
    database = postgres_database(service_url("postgres"))
    with Redis() as redis, kind() as server:
        index = {"BACKEND": kind.program, "URL": server.url}
        with LiveSite(tmp_path, database, redis.url, INDEX=index, SWEEP_SECONDS=2) as site:
            doomed, _, _ = site.worker(), site.worker(), site.beat()
            site.wait_for_log("ready.", times=2)
            pause = OPERATIONS / 200
            writers = start_writers(site, seconds=30 + 6 * pause)
            site.wait_for_log("summarizer.process", times=20)
            time.sleep(pause)
            site.kill(doomed)
            site.worker()
            for service in (redis, server):
                time.sleep(pause)
                service.kill()
                time.sleep(pause)
                service.start()
            site.run("manage('rebuild')")
            print("writers still going:", sum(writer.poll() is None for writer in writers))
            finish(site, writers)
