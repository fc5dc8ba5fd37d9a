"""Releases the summaries that 0.1.0 took for an author's because their post was a copy."""

import logging
from itertools import islice
from typing import Any

from django.db import DatabaseError, transaction

from summarizer_plugin.text import split_sentences

from ..conf import BATCH
from ..content.owners import generated_on_site, marks_of
from ..content.posts import Post, read_posts
from ..content.sources import Source, sources
from ..worker import claims

logger = logging.getLogger(__name__)


def release_after_migrating(using: str, plan: Any = None, **_: Any) -> None:
    """Not a migration, which could not call the host's own functions to read a post."""
    applied = {(step.app_label, step.name) for step, backwards in plan or () if not backwards}
    if ("summarizer", "0002_marks") not in applied:
        return
    for source in sources():
        if source.entry_database == using and source.registration.summary_field:
            try:
                with transaction.atomic(source.database):
                    release_copies(source)
            except DatabaseError as error:  # The host's own migrations may be yet to run.
                logger.warning("Copied summaries of %s stay as they are. %s", source.name, error)


def release_copies(source: Source) -> None:
    never_filled = source.entries().filter(typed__isnull=True).values_list("key", "generated")
    keys = iter([key for key, generated in never_filled.iterator() if not generated])
    while batch := list(islice(keys, BATCH)):
        posts = read_posts(source, source.articles(batch)).values()
        marks = {post.key: marks_of(source, post.stored()) for post in posts}
        generated = generated_on_site(source, [m for some in marks.values() for m in some.values()])
        for post in posts:
            if marks[post.key].get("summary") in generated and _is_of_another_text(post):
                own = sorted(generated.intersection(marks[post.key].values()))
                source.entries([post.key]).update(generated=own)
                claims.mark(source, post.key)


def _is_of_another_text(post: Post) -> bool:
    """A summary with a sentence of this post may have been accepted, and so stays."""
    try:
        text = post.analyze().text
    except Exception:
        return False
    summary = post.registration.outputs["summary"].load(post.stored()["summary"])
    return not any(sentence.rstrip("….。") in text for sentence in split_sentences(summary))
