"""Speed, each figure beside what it is compared with, in one run."""

import gc
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from summarizer_plugin import MAX_TEXT_CHARS, Summarizer
from summarizer_plugin.text.scripts import language_of

from . import peers
from .corpora import Post, print_table
from .shapes import SHAPES

RIVALS = {"blog-zh": ["sumy", "jieba_tfidf"], "blog-en": ["lede", "rapid_textrank"]}
COMMAND = [sys.executable, "-m", "summarizer_plugin"]
REPEATS = 3


def report(corpora: dict[str, list[Post]]) -> None:
    gc.freeze()  # the loaded corpora are not ours to scan; the peers run without them
    with TemporaryDirectory() as name:
        folder = Path(name)
        _posts(corpora)
        _long_texts(corpora, folder)
        _commands(corpora["blog-zh"], folder)
        _shapes(folder)


def _posts(corpora: dict[str, list[Post]]) -> None:
    rows = []
    for name, rivals in RIVALS.items():
        posts = corpora[name]
        # In turns, so that whatever else the machine is doing slows both sides.
        runs = [
            [_summarize_all(posts), *(peers.seconds(rival, posts) for rival in rivals)]
            for _ in range(REPEATS)
        ]
        best = np.min(runs, axis=0).sum(axis=1)  # each post's best time, since load comes in bursts
        ours, theirs = best[0], best[1:].sum()
        each = 1000 / len(posts)
        rows.append([name, " + ".join(rivals), ours * each, theirs * each, theirs / ours])
    print_table("CPU time a post", ["", "peers", "our ms", "their ms", "times as fast"], rows)


def _summarize_all(posts: Sequence[Post]) -> list[float]:
    summarizer, seconds = Summarizer(), []  # its word cache starts empty
    for post in posts:
        started = time.process_time()
        summarizer.summarize(post.record.body, post.record.title, format=post.record.format)
        seconds.append(time.process_time() - started)
    return seconds


def _long_texts(corpora: dict[str, list[Post]], folder: Path) -> None:
    rows = []
    for name in RIVALS:
        path = folder / name
        prose = "\n".join(map(peers.prose, corpora[name])).replace("\n", "\n\n")
        path.write_text(re.sub("[<`~{%]", "", prose), "utf-8")  # they would hide what follows
        short, long = (_one_text(str(path), size) for size in (100_000, 1_000_000))
        rows.append([name, f"{long[0]:.2f}", long[0] / short[0], long[1]])
    print_table("1,000,000 characters", ["", "seconds", "times 100,000", "peak MB"], rows)


def _shapes(folder: Path) -> None:
    real = {name: _one_text(str(folder / name), MAX_TEXT_CHARS)[0] for name in RIVALS}
    rows = []
    for name, shape in SHAPES.items():
        seconds, peak, refused = _one_text(name, MAX_TEXT_CHARS)
        like = "blog-zh" if language_of(shape(10_000)) == "zh" else "blog-en"
        rows.append([name, seconds, seconds / real[like], peak, "refused" if refused else ""])
    header = ["", "seconds", "times real text", "peak MB", ""]
    print_table(f"Hostile shapes, {MAX_TEXT_CHARS:,} characters", header, rows)


def _one_text(name: str, size: int) -> tuple[float, int, bool]:
    command = [sys.executable, "-m", "benchmarks.engine.shapes", name, str(size)]
    environment = os.environ | peers.ONE_CORE
    runs = (subprocess.check_output(command, env=environment) for _ in range(REPEATS))
    return min(tuple(json.loads(run)) for run in runs)


def _commands(posts: Sequence[Post], folder: Path) -> None:
    post, corpus = folder / "post.md", folder / "corpus.jsonl"
    post.write_text(posts[0].record.body, "utf-8")
    copies = ({**each.record.fields, "title": f"{n}"} for n, each in enumerate([*posts] * 4))
    corpus.write_text("".join(json.dumps(each) + "\n" for each in copies))
    jieba = [peers.python(), "-c", "import jieba; jieba.lcut('第一次分词')"]
    pairs = {
        "summarize, cold / import jieba and cut": ([*COMMAND, "summarize", post], jieba),
        "batch, one job / two": tuple([*COMMAND, "batch", corpus, "--jobs", n] for n in "12"),
    }
    rows = []
    for name, commands in pairs.items():
        runs = [[_wall_time(command, folder) for command in commands] for _ in range(REPEATS)]
        first, second = map(min, zip(*runs, strict=True))
        rows.append([name, *(f"{value:.2f}" for value in (first, second, first / second))])
    print_table("Commands, wall time", ["", "seconds", "seconds", "ratio"], rows)


def _wall_time(command: Sequence[str | Path], folder: Path) -> float:
    # An installed package has its bytecode, which a checkout may lack; the first run writes it.
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder)}
    started = time.perf_counter()
    subprocess.run(command, capture_output=True, check=True, env=os.environ | bytecode)
    return time.perf_counter() - started
