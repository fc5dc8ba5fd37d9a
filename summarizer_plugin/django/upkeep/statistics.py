"""Document frequencies for a backfill, so that its first post is treated like its last."""

import functools
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from summarizer_plugin import Document, Frequencies

from ..conf import BATCH
from ..content.outages import raise_if_interruption
from ..content.posts import read_posts
from ..content.sources import Source
from ..shared import Blob

# Enough to tell a site's common words from its rare ones. A smaller site is counted exactly.
SAMPLE = 1000
PREFIX = "statistics:"
KEPT_SECONDS = 7 * 24 * 3600


def sample_statistics(sources: Sequence[Source]) -> Frequencies:
    """Count terms in published posts, evenly spread over the site."""
    return Frequencies.count(document.vocabulary for document in _sample(sources))


def _sample(sources: Sequence[Source]) -> Iterator[Document]:
    step = max(1.0, sum(source.published().count() for source in sources) / SAMPLE)
    for source in sources:
        pks = source.published().order_by("pk").values_list("pk", flat=True).iterator()
        keys = [str(pk) for number, pk in enumerate(pks) if number % step < 1]
        for start in range(0, len(keys), BATCH):
            for post in read_posts(source, source.articles(keys[start : start + BATCH])).values():
                try:
                    yield post.analyze()
                except Exception as error:  # Recorded when the post's own turn comes.
                    raise_if_interruption(error)


@contextmanager
def shared(statistics: Frequencies) -> Iterator[str]:
    """Keep statistics where workers can read them, under the name that this gives."""
    Blob.delete_expired(PREFIX)
    blob = Blob(PREFIX + secrets.token_hex(8))
    data = {"documents": statistics.documents, "counts": statistics.counts}
    blob.write(data, keep_seconds=KEPT_SECONDS)
    try:
        yield blob.name
    finally:
        blob.delete()


def stored_statistics(name: str) -> Frequencies | None:
    return _load(name) if Blob(name).exists() else None


@functools.lru_cache(maxsize=1)
def _load(name: str) -> Frequencies | None:
    data = Blob(name).read()
    return Frequencies(**data) if data else None
