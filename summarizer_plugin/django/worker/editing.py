"""What an editor can ask for."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import Model

from ..conf import BATCH, is_inline
from ..content.sources import Source, sources
from ..models import Entry
from . import claims
from .dispatch import run_on_commit


def regenerate(articles: Iterable[Model]) -> int:
    """Summarise and index posts again, and return their number. What authors typed stays."""
    keys = defaultdict(list)
    for article in articles:
        source = Source.of_article(article)
        keys[source].append(source.registration.key_of(article))
    return sum(_queue(source, some) for source, some in keys.items())


def retry_failed() -> int:
    """Try every post that has an error again now, and return their number."""
    return sum(
        _queue(source, list(source.entries().exclude(error="").values_list("key", flat=True)))
        for source in sources()
    )


def accept(article: Model, parts: Collection[str] = ("summary", "keywords")) -> None:
    """Make what a saved post's fields hold the author's, even if the plugin wrote it.

    Call it in the transaction that saves the post.
    """
    source = Source.of_article(article)
    key, outputs = source.registration.key_of(article), source.registration.outputs
    marks = {o.mark(getattr(article, o.name)) for part, o in outputs.items() if part in parts}
    with claims.writing(source):
        claims.mark(source, key)  # Voids the claim of a worker that read the old ownership.
        entry: Entry = source.entries([key]).get()
        source.entries([key]).update(generated=[m for m in entry.generated if m not in marks])
    run_on_commit(source, [key])


def _queue(source: Source, keys: list[str]) -> int:
    claims.mark_many(source, keys)
    # With no worker, a person waits for this, so the sweep takes all but the first batch.
    run_on_commit(source, keys[:BATCH] if is_inline() else keys)
    return len(keys)
