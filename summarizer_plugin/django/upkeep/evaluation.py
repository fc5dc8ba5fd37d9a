"""Scores the methods against the summaries and keywords that a site's authors wrote."""

from collections.abc import Iterator, Sequence
from typing import Any

from summarizer_plugin.evaluation import DEFAULT_METHODS, Example, Row, evaluate
from summarizer_plugin.topics import Article

from ..content.sources import Source
from ..worker.learning import authors_text
from ..worker.lexicons import load_lexicons

CURRENT = "(current)"
# Posts with nothing to compare with still tell which words are common on the site.
MOST_OTHER_POSTS = 1000


def evaluate_source(source: Source, methods: Sequence[str], sample: int) -> list[Row]:
    """Score the site's own method and these, on the newest `sample` posts with authors' text."""
    examples = list(_examples(source, sample))
    if not any(example.summary or example.keywords for example in examples):
        return []
    registration = source.registration
    load_lexicons(registration)
    options: dict[str, Any] = {**registration.options}
    options.pop("method", None)
    named = {name: name for name in methods or DEFAULT_METHODS}
    return evaluate(examples, {CURRENT: registration.summarizer.method, **named}, **options)


def _examples(source: Source, sample: int) -> Iterator[Example]:
    room = {True: sample, False: MOST_OTHER_POSTS}
    for post, written in authors_text(source) if source.registration.outputs else ():
        room[bool(written)] -= 1
        if room[bool(written)] >= 0:
            yield Example(
                Article(post.key, post.body, post.title, post.format),
                post.categories[0] if post.categories else None,
                written.get("summary", ""),
                tuple(written.get("keywords", ())),
            )
        if max(room.values()) <= 0:
            return
