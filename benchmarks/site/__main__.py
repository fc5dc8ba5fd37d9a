"""python -m benchmarks.site CORPORA [PART ...] [--posts N]"""

import argparse
import json
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from tests.live.site import postgres_database
from tests.services import OpenSearch, Postgres, Redis, free_port
from tests.services.search import Elasticsearch


class Site:
    def __init__(self, folder: str, corpus: Path, settings: dict[str, Any]) -> None:
        self.corpus = str(corpus)
        self.settings = {"folder": folder, "summarizer": {}, **settings}

    def environment(self, **changes: Any) -> dict[str, str]:
        return os.environ | {
            "DJANGO_SETTINGS_MODULE": "benchmarks.site.settings",
            "BENCH_SITE": json.dumps(self.settings | changes),
            "OPENBLAS_NUM_THREADS": "1",
            "C_FORCE_ROOT": "1",
        }

    def run(self, title: str, step: str, *arguments: object, **changes: Any) -> None:
        command = [sys.executable, "-m", "benchmarks.site.step", step]
        output = subprocess.run(
            [*command, json.dumps([self.corpus, *arguments])],
            env=self.environment(**changes),
            stdout=subprocess.PIPE,
            check=True,
        ).stdout
        for name, value in json.loads(output.splitlines()[-1]).items():
            print(f"| {title} | {name} | {value:.2f} |", flush=True)


@contextmanager
def new_site(corpus: Path, posts: int, **settings: Any) -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, corpus, settings)
        site.run("", "load", posts)
        yield site


def quality(corpus: Path, posts: int) -> None:
    for each in (corpus, corpus.with_name("blog-en.jsonl")):
        with new_site(each, 0) as site:
            site.run(each.stem, "search_quality")


def writing(corpus: Path, posts: int) -> None:
    with new_site(corpus, posts) as site:
        for step in ("sync", "saves", "editor"):
            site.run("SQLite", step)


def sqlite(corpus: Path, posts: int) -> None:
    with new_site(corpus, posts) as site:
        for step in ("sync", "size", "pages"):
            site.run("SQLite", step)
        if posts <= 10_000:
            with OpenSearch() as server:
                site.run("SQLite", "plain_opensearch", server.url)
            site.run("SQLite", "search_peers")


def servers(corpus: Path, posts: int) -> None:
    for kind in (Elasticsearch, OpenSearch):
        with kind() as server:
            index = {"BACKEND": kind.program, "URL": server.url}
            with new_site(corpus, posts, summarizer={"INDEX": index}) as site:
                for step in ("sync", "pages", "saves"):
                    site.run(kind.__name__, step)


def outages(corpus: Path, posts: int) -> None:
    with (
        new_site(corpus, 50) as site,
        Redis() as redis,
        socket.create_server(("127.0.0.1", 0)) as mute,
    ):
        celery = {"QUEUE": "celery"}
        site.run("Celery", "saves", summarizer=celery, broker=redis.url)
        for fault, port in (("down", free_port()), ("hanging", mute.getsockname()[1])):
            index = {"BACKEND": "opensearch", "URL": f"http://127.0.0.1:{port}"}
            site.run(f"index {fault}", "saves", summarizer={"INDEX": index})
            site.run(
                f"broker {fault}", "saves", summarizer=celery, broker=f"redis://127.0.0.1:{port}"
            )


def workers(corpus: Path, posts: int) -> None:
    with ExitStack() as stack:
        redis, postgres = stack.enter_context(Redis()), stack.enter_context(Postgres())
        settings = {"database": postgres_database(postgres.url), "broker": redis.url}
        site = stack.enter_context(
            new_site(corpus, posts, summarizer={"QUEUE": "celery"}, **settings)
        )
        for count in (1, 2):
            command = ["-m", "celery", "-q", "-A", "benchmarks.site.app", "worker", "-P", "solo"]
            worker = subprocess.Popen([sys.executable, *command], env=site.environment())
            stack.enter_context(worker)
            stack.callback(worker.kill)
            if count == 1:
                site.run("filling the index", "backfill")  # So that both runs below replace posts.
            site.run(f"workers: {count}", "backfill")


PARTS = {part.__name__: part for part in (quality, writing, sqlite, servers, outages, workers)}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpora", type=Path, help="a folder with blog-zh.jsonl and blog-en.jsonl")
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
parser.add_argument("--posts", type=int, default=10_000)
given = parser.parse_args()
print("| Site | Measure | Value |\n| --- | --- | --- |", flush=True)
for chosen in given.parts or PARTS:
    PARTS[chosen](given.corpora / "blog-zh.jsonl", given.posts)
