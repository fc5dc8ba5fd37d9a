"""Sites of any size, made from corpora, and the cost of a command."""

import json
import os
import subprocess
import sys
import time
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from summarizer_plugin.readers import read_corpus

SUMMARIZER = [sys.executable, "-m", "summarizer_plugin"]


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


def cost(*command):
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"failed: {command}")
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - start, cpu, usage.ru_maxrss / 1024)


def posts(corpora, count):
    """Every fourth keeps its author's summary. A repeat differs, so that no cache knows it."""
    records = [record for corpus in corpora for record in read_corpus(corpus)]
    Random(0).shuffle(records)
    for number, record in enumerate(islice(cycle(records), count)):
        post = {"title": record.title, "body": f"{record.body}\n\n{number}"}
        if number % 4 == 0 and record.fields.get("summary"):
            post["summary"] = record.fields["summary"]
        yield post


def write_site(folder, posts):
    """A Hugo site, and the same posts as posts.jsonl."""
    (folder / "content").mkdir(parents=True)
    (folder / "hugo.toml").touch()
    with (folder / "posts.jsonl").open("w") as corpus:
        for number, post in enumerate(posts):
            print(json.dumps({"id": number, **post}), file=corpus)
            fields = {"title": post["title"], "description": post.get("summary", "")}
            head = "".join(f"{k}: {json.dumps(v, ensure_ascii=False)}\n" for k, v in fields.items())
            text = f"---\n{head}date: 2020-01-01T09:00:00Z\ndraft: false\n---\n{post['body']}\n"
            (folder / f"content/{number}.md").write_text(text, "utf-8")
