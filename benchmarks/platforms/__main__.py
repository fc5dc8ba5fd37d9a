import json
import os
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import click
import requests

from .sites import SUMMARIZER, cost, posts, write_site

TOKEN = os.urandom(16).hex()
ENGINE = """
import json, sys
from summarizer_plugin import Summarizer
summarizer = Summarizer()
for post in map(json.loads, open(sys.argv[1])):
    summarizer.summarize(post["body"], post["title"], format="markdown")
"""
corpora = click.argument("corpora", nargs=-1, required=True, type=click.Path(exists=True))
count = click.option("--posts", "count", default=200, show_default=True)


def show(name, spent):
    print(f"{name:<22}{spent.seconds:8.2f} s{spent.cpu:8.2f} s CPU{spent.megabytes:6.0f} MB")


@click.group()
def main():
    """Each command runs in a process of its own, so its start is counted."""


@main.command()
@corpora
@count
def folder(corpora, count):
    """`fill` on a Hugo site, beside the engine alone."""
    with TemporaryDirectory() as name:
        site = Path(name)
        write_site(site, posts(corpora, count))
        show("engine alone", cost(sys.executable, "-c", ENGINE, site / "posts.jsonl"))
        show("batch", cost(*SUMMARIZER, "batch", site / "posts.jsonl"))
        show("fill", cost(*SUMMARIZER, "fill", site))
        show("fill again", cost(*SUMMARIZER, "fill", site))
        with (site / "content/1.md").open("a") as file:
            file.write("\nOne more sentence.\n")
        show("fill after one edit", cost(*SUMMARIZER, "fill", site))


@main.command()
@corpora
@count
@click.option("--url", required=True, help="An index that is not there yet. It is deleted after.")
def index(corpora, count, url):
    """`fill` on an Elasticsearch or OpenSearch index."""
    requests.put(url).raise_for_status()
    try:
        documents = posts(corpora, count)
        while batch := list(islice(documents, 200)):
            lines = "".join(f'{{"index": {{}}}}\n{json.dumps(post)}\n' for post in batch)
            headers = {"Content-Type": "application/x-ndjson"}
            requests.post(f"{url}/_bulk", lines, headers=headers).raise_for_status()
        requests.post(f"{url}/_refresh")
        show("fill", cost(*SUMMARIZER, "fill", url))
        show("fill again", cost(*SUMMARIZER, "fill", url))
    finally:
        requests.delete(url)


@main.command()
@corpora
@count
def search(corpora, count):
    """`search` and `serve` on a Hugo site. The queries are the first words of titles."""
    with TemporaryDirectory() as name:
        site = Path(name) / "site"
        write_site(site, posts(corpora, count))
        os.environ |= {"XDG_CACHE_HOME": name, "XDG_DATA_HOME": name, "SUMMARIZER_TOKEN": TOKEN}
        sample = list(posts(corpora, 100))
        queries = [" ".join(post["title"].split()[:2])[:16] for post in sample]
        show("first search", cost(*SUMMARIZER, "search", site, queries[0]))
        show("search again", cost(*SUMMARIZER, "search", site, queries[1]))
        command = [*SUMMARIZER, "serve", site, "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = server.stdout.readline().split()[2].rstrip(",")
                latency("GET", [(f"{url}/search", {"q": q}, None) for q in queries])
                latency("GET", [(f"{url}/suggest", {"q": q[:5]}, None) for q in queries])
                ids = [{"id": f"content/{number}.md"} for number in range(100)]
                latency("GET", [(f"{url}/related", id, None) for id in ids])
                latency("POST", [(f"{url}/summarize", None, {"text": p["body"]}) for p in sample])
                latency("PUT", [(f"{url}/posts/{n}", None, p) for n, p in enumerate(sample)])
            finally:
                server.terminate()


def latency(method, calls):
    times = []
    with requests.Session() as session:
        session.headers["Authorization"] = f"Bearer {TOKEN}"
        for url, query, body in calls:
            start = time.perf_counter()
            session.request(method, url, params=query, json=body).raise_for_status()
            times.append(1000 * (time.perf_counter() - start))
    cuts = quantiles(times, n=20)
    print(f"{method + ' /' + url.split('/')[3]:<22}{cuts[9]:8.0f} ms median{cuts[18]:6.0f} ms p95")


main()
