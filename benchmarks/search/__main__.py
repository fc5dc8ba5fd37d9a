"""python -m benchmarks.search CORPORA [SYSTEM ...]

A set is find-*.json, with `posts` (a list, or the name of a corpus) and `questions`. Each question
has a `query`, `relevant` (a post's id to its grade) and `answers`.
"""

import argparse
import json
import math
import os
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import mean
from typing import Any

from summarizer_plugin.search import related
from tests.services.search import Elasticsearch, OpenSearch

from .systems import Ask, ours, plain_opensearch, records_of, scope_of

SERVERS = {"elasticsearch": Elasticsearch, "opensearch": OpenSearch}
SYSTEMS = ["sqlite", *SERVERS, "plain-opensearch"]


def read_lines(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def gain(grades: Sequence[float]) -> float:
    return sum(grade / math.log2(rank) for rank, grade in enumerate(grades[:10], 2))


def score(ask: Ask, questions: list[dict[str, Any]], room: int) -> str:
    """Return nDCG@10, and the share of questions whose answer is in a right post's snippet."""
    gains, answered = [], []
    for question in questions:
        hits, grades = ask(question["query"]), question["relevant"]
        ideal = gain(sorted(grades.values(), reverse=True))
        gains.append(gain([grades.get(id, 0) for id, _ in hits]) / ideal)
        if question["answers"]:
            shown = "".join("".join(text[:room] for id, text in hits if id in grades).split())
            answered.append(any("".join(each.split()) in shown for each in question["answers"]))
    return " / ".join(f"{100 * mean(values):.1f}" for values in (gains, answered) if values)


def score_related(corpus: Path, place: str, backend: str) -> str:
    """Return the share of five places that go to a post of the same site with a tag in common."""
    sites, shares = defaultdict(list), []
    for post in read_lines(corpus):
        sites[post["site"]].append(post)
    for posts in sites.values():
        tags = {post["id"]: {*map(str.lower, post["keywords"])} for post in posts}
        uses = Counter(tag for own in tags.values() for tag in own)
        telling = {tag for tag, count in uses.items() if 1 < count <= len(posts) / 4}
        records = records_of(posts)
        scope = scope_of(records, place, backend)
        for record in records:
            if own := tags[record.key] & telling:
                found = related([scope], record)
                shares.append(sum(bool(own & tags[each.post.key]) for each in found) / 5)
    return f"{100 * mean(shares):.1f}"


@contextmanager
def place_for(backend: str) -> Iterator[str]:
    if backend == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            yield folder
    elif running := os.environ.get(f"TEST_{backend.upper()}_URL"):
        yield running
    else:
        with SERVERS[backend]() as server:
            yield server.url


def run(corpora: Path, system: str) -> Iterator[tuple[str, str]]:
    backend = system.removeprefix("plain-")
    with place_for(backend) as place:
        for path in sorted(corpora.glob("find-*.json")):
            given, chinese = json.loads(path.read_text("utf-8")), "-zh-" in path.name
            posts = given["posts"]
            posts = read_lines(corpora / posts) if isinstance(posts, str) else posts
            if system == backend:
                ask = ours(scope_of(records_of(posts), place, backend))
            else:
                ask = plain_opensearch(posts, place, chinese)
            yield path.stem, score(ask, given["questions"], 160 if chinese else 320)
        for name in ("blog-zh", "blog-en") if system == backend else ():
            yield f"related, {name}", score_related(corpora / f"{name}.jsonl", place, backend)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("systems", nargs="*", help=f"any of {', '.join(SYSTEMS)}; all by default")
    arguments = parser.parse_args()
    print("| System | Set | Score |\n| --- | --- | --- |", flush=True)
    for chosen in arguments.systems or SYSTEMS:
        for name, value in run(arguments.corpora, chosen):
            print(f"| {chosen} | {name} | {value} |", flush=True)
