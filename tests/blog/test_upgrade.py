"""Upgrading a blog that 0.1.0 wrote is `migrate`."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from .processes import environment, manage

RELEASED = Path(__file__).parent / "released"
REWRITE = """
import json
from summarizer_plugin.django import search
from summarizer_plugin.django.upkeep.sweep import run_sweep

for post in Post.objects.exclude(slug="copied"):
    post.body = "Tides follow the moon."
    post.save()
run_sweep(seconds=60, batch=50, patient=True)
print(json.dumps([dict(Post.objects.values_list("slug", "summary")), len(search(Post, "moon"))]))
"""


def test_summaries_keep_their_owners_and_the_index_rebuilds_itself(tmp_path):
    with closing(sqlite3.connect(tmp_path / "blog.sqlite3")) as database:
        database.executescript((RELEASED / "blog.sql").read_text("utf-8"))
    index = gzip.decompress((RELEASED / "index.gz").read_bytes())
    (tmp_path / "blog.search.sqlite3").write_bytes(index)
    env = environment(tmp_path)
    assert manage(env, "migrate").returncode == 0
    done = manage(env, "shell", "-v", "0", "-c", REWRITE)
    assert done.returncode == 0, done.stderr
    summaries, hits = json.loads(done.stdout)
    accepted = "Bees gather nectar from clover and turn it into honey."
    assert summaries == {
        "generated": "Tides follow the moon.",
        "typed": "My own words.",
        "accepted": accepted,
        "accepted-both": accepted,
        "copied": "Glaciers carve valleys.",
    }
    assert hits == 4
