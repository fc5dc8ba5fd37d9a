"""Tells an index that holds a source's posts from one that was lost, or is still being filled.

The proof is a marker in the index itself, so it goes when the index does.
"""

import time
from contextlib import suppress
from weakref import WeakKeyDictionary

from django.db.models import Count, Q

from summarizer_plugin.index import Index, IndexedPost, IndexOutdated, SearchUnavailable

from ..content.sources import Source
from ..models import Entry, now

MARKERS = "~filled"
TRUSTED_SECONDS = 2
IN_FLIGHT = 25  # So many new posts may simply be on their way to a worker.

_trusted_until: WeakKeyDictionary[Index, dict[str, float]] = WeakKeyDictionary()


def require_filled(source: Source, index: Index, *, again: bool = False) -> None:
    """Raise `IndexOutdated` if posts are missing. Ask `again` before saying that none matched."""
    trusted = _trusted_until.setdefault(index, {})
    if again or trusted.get(source.name, 0) < time.monotonic():
        trusted.pop(source.name, None)
        if not is_filled(source, index):
            raise IndexOutdated("The index lacks posts, and is being rebuilt.")
        trusted[source.name] = time.monotonic() + TRUSTED_SECONDS


def is_filled(source: Source, index: Index) -> bool:
    if index.revisions(MARKERS, [source.name]):
        return True
    new = source.entries().filter(indexed=False)
    excused = new.aggregate(
        failed=Count("pk", filter=Q(state=Entry.State.FAILED)),
        pending=Count("pk", filter=Q(state=Entry.State.PENDING)),
        scheduled=Count("pk", filter=Q(state=Entry.State.DONE, due_at__lte=now())),
    )
    missing = source.published().count() - index.count(source.name)
    if missing > excused["failed"] + excused["scheduled"] + min(excused["pending"], IN_FLIGHT):
        return False
    with suppress(SearchUnavailable):  # An index that is too busy to write can still answer.
        mark_filled(source, index)
    return True


def mark_filled(source: Source, index: Index) -> None:
    index.write(MARKERS, [IndexedPost(source.name, 1)])
