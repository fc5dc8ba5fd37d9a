import json
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import requests

from .sites import SUMMARIZER, cost, posts, write_site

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


main()
