"""Document frequencies for a backfill, so that its first post is treated like its last."""

import functools
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from summarizer_plugin import Document, Frequencies

from .conf import BATCH
from .models import SECOND, Note, now
from .posts import read_posts
from .sources import Source

# Enough to tell a site's common words from its rare ones. A smaller site is counted exactly.
SAMPLE = 1000
PREFIX = "survey:"
KEPT_SECONDS = 7 * 24 * 3600


def take_survey(sources: Sequence[Source]) -> Frequencies:
    """Count terms in published posts, evenly spread over the site."""
    return Frequencies.count(document.vocabulary for document in _sample(sources))


def _sample(sources: Sequence[Source]) -> Iterator[Document]:
    step = max(1.0, sum(source.published().count() for source in sources) / SAMPLE)
    for source in sources:
        pks = source.published().order_by("pk").values_list("pk", flat=True).iterator()
        keys = [str(pk) for number, pk in enumerate(pks) if number % step < 1]
        for start in range(0, len(keys), BATCH):
            for post in read_posts(source, source.articles(keys[start : start + BATCH])).values():
                with suppress(Exception):  # Recorded when the post's own turn comes.
                    yield post.analyze()


@contextmanager
def shared(statistics: Frequencies) -> Iterator[str]:
    """Keep a survey where workers can read it, under the name that this gives."""
    Note.objects.filter(name__startswith=PREFIX, held_until__lt=now()).delete()
    note = Note.objects.create(
        name=PREFIX + secrets.token_hex(8),
        data={"documents": statistics.documents, "counts": statistics.counts},
        held_until=now() + KEPT_SECONDS * SECOND,
    )
    try:
        yield note.name
    finally:
        note.delete()


def stored_survey(name: str) -> Frequencies | None:
    return _load(name) if Note.objects.filter(name=name).exists() else None


@functools.lru_cache(maxsize=1)
def _load(name: str) -> Frequencies | None:
    data = Note.read(name)
    return Frequencies(**data) if data else None
