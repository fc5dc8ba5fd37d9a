"""Other packages' results on the same posts."""

import json
import os
import subprocess
import sys
import venv
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path

from summarizer_plugin.ranking.selection import join
from summarizer_plugin.text.blocks import PROSE

from .corpora import Output, Post

HERE = Path(__file__).parent
REQUIREMENTS = HERE.parent / "requirements.txt"
ENVIRONMENT = HERE.parent.parent / ".venv-peers"
ONE_CORE = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "RAYON_NUM_THREADS": "1"}


@cache
def python() -> Path:
    """The peers' interpreter, installed on first use."""
    path, stamp = ENVIRONMENT / "bin" / "python", ENVIRONMENT / "requirements.txt"
    if not stamp.exists() or stamp.read_text() != REQUIREMENTS.read_text():
        print(f"Installing the peers in {ENVIRONMENT}", file=sys.stderr)
        venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=True)
        subprocess.run([path, "-m", "pip", "install", "-q", "-r", REQUIREMENTS], check=True)
        stamp.write_text(REQUIREMENTS.read_text())
    return path


def outputs(name: str, posts: Sequence[Post]) -> dict[Post, Output]:
    """Saved beside the peers, because some take minutes."""
    request = _request(posts)
    key = sha256((name + request + (HERE / "peer_worker.py").read_text()).encode()).hexdigest()
    saved = python().parent.parent / f"{key}.json"
    if not saved.exists():
        saved.write_text(json.dumps(_run(name, posts[0].language, request)))
    results = zip(posts, json.loads(saved.read_text()), strict=True)
    return {post: (_pack(ranked, post), keywords) for post, (ranked, keywords, _) in results}


def seconds(name: str, posts: Sequence[Post]) -> list[float]:
    """The CPU time of each post, measured now."""
    return [spent for _, _, spent in _run(name, posts[0].language, _request(posts))]


def prose(post: Post) -> str:
    return "\n".join(block.text for block in post.document.blocks if block.role in PROSE)


def _request(posts: Sequence[Post]) -> str:
    return "\n".join(
        json.dumps(
            {
                "title": post.record.title,
                "prose": prose(post),
                "sentences": post.document.sentences,
                "budget": post.budget,
            }
        )
        for post in posts
    )


def _run(name: str, language: str, request: str) -> list[tuple[list[str], list[str], float]]:
    done = subprocess.run(
        [python(), "-P", HERE / "peer_worker.py", name, language],
        input=request,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        env=os.environ | ONE_CORE,
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def _pack(ranked: list[str], post: Post) -> str:
    """As many of a peer's best sentences as fit the budget, in reading order."""
    chosen: list[str] = []
    for sentence in filter(None, dict.fromkeys(ranked)):
        if len(join([*chosen, sentence])) <= post.budget:
            chosen.append(sentence)
    return join(sorted(chosen, key=post.document.text.find)) or "".join(ranked[:1])
