"""Marks posts as pending, and hands pending posts to one worker at a time.

A claim gives an entry a new revision *before* its post is read. So the highest revision has read
the newest text, the index keeps the highest, and only the highest may settle the entry.

Nothing here waits for a row while it holds another, so it cannot deadlock with the host.
"""

import random
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connections, transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Greatest

from ..content.sources import Source
from ..models import CLOCK_SLACK, SECOND, Entry, now

LEASE_SECONDS = 45
MOST_DOUBLINGS = 6


def mark(source: Source, key: str, *, new: bool = False) -> None:
    """Mark one post, in one query. A `new` one forgets the results of an earlier use of its key."""
    if new:
        _insert(source, [key], summary="", keywords=None, typed={}, max_chars=None)
    elif not source.entries([key]).update(**_pending()):
        _insert(source, [key])


def mark_many(source: Source, keys: Collection[str]) -> None:
    if not keys:
        return
    known = set(source.entries(keys).values_list("key", flat=True))
    _insert(source, sorted(set(keys) - known))
    with writing(source):
        held = list(locked(source.entries(known)).values_list("key", flat=True))
        source.entries(held).update(**_pending())
    for key in known.difference(held):
        mark(source, key)


def claim(source: Source, entries: QuerySet[Entry], limit: int) -> list[Entry]:
    """Take some entries for a while. If the worker dies, they come due again."""
    with writing(source):
        found = list(locked(entries, wait=limit == 1).values_list("key", "claims")[:limit])
        if not found:
            return []
        # Work that dies twice is taken alone, so that a fatal post cannot sink others for ever.
        suspects = [pair for pair in found if pair[1] >= 2]
        found = suspects[:1] or found
        lease = LEASE_SECONDS * 2 ** min(max(claims for _, claims in found), MOST_DOUBLINGS)
        taken = source.entries(key for key, _ in found)
        taken.update(
            state=Entry.State.PENDING,
            # By the clock too, so that the index accepts a reused key or a restored database.
            revision=Greatest(F("revision") + 1, now()),
            claims=F("claims") + 1,
            due_at=now() + lease * SECOND,
            fingerprint="",
        )
        return list(taken)


def still_claimed(source: Source, claimed: Sequence[Entry]) -> set[str]:
    """Lock the entries that nobody has marked or claimed since, and return their keys."""
    revisions = {entry.key: entry.revision for entry in claimed}
    rows = locked(source.entries(revisions).filter(claims__gt=0)).values_list("key", "revision")
    return {key for key, revision in rows if revisions[key] == revision}


def outrank(source: Source, claimed: Sequence[Entry], indexed: Mapping[str, int]) -> None:
    """Let the next attempt pass a revision in the index that was made by a clock that ran fast."""
    for entry in claimed:
        if indexed.get(entry.key, 0) > max(entry.revision, now() + CLOCK_SLACK):
            current = source.entries([entry.key]).filter(revision=entry.revision)
            current.update(revision=indexed[entry.key], **_pending())


def revive(source: Source) -> None:
    """Bring forward the work that a clock that ran fast put off."""
    pending = source.entries().filter(state=Entry.State.PENDING)
    longest_lease = LEASE_SECONDS * 2**MOST_DOUBLINGS * SECOND
    early = Q(marked_at__gt=now() + CLOCK_SLACK) | Q(due_at__gt=now() + longest_lease + CLOCK_SLACK)
    mark_many(source, list(pending.filter(early).values_list("key", flat=True)))


def save_all(source: Source, entries: Sequence[Entry], fields: Collection[str]) -> None:
    """Insert entries, or update these fields of the ones that exist."""
    names_target = connections[source.entry_database].features.supports_update_conflicts_with_target
    source.entries().bulk_create(
        entries,
        update_conflicts=True,
        update_fields=fields,
        unique_fields=["id"] if names_target else None,
    )


def retry_at(failures: int, longest_seconds: int) -> int:
    seconds = min(2 ** min(failures, 20), longest_seconds) * random.uniform(0.5, 1)
    return now() + int(seconds * SECOND)


@contextmanager
def writing(source: Source) -> Iterator[None]:
    with transaction.atomic(source.entry_database):
        if connections[source.entry_database].vendor == "sqlite":
            # SQLite waits for its one write lock only if the transaction has not yet read.
            source.entries([""]).update(claims=F("claims"))
        yield


def locked(rows: QuerySet, wait: bool = False) -> QuerySet:
    features = connections[rows.db].features
    return rows.select_for_update(
        skip_locked=not wait and features.has_select_for_update_skip_locked,
        no_key=features.has_select_for_no_key_update,
    )


def _pending() -> dict[str, Any]:
    return {
        "state": Entry.State.PENDING,
        "marked_at": now(),
        "due_at": now(),
        "claims": 0,
        "failures": 0,
        "fingerprint": "",
    }


def _insert(source: Source, keys: Sequence[str], **more: Any) -> None:
    values = _pending() | more
    entries = [
        Entry(source.entry_id(key), source.label, key, **{"typed": {}, **values}) for key in keys
    ]
    save_all(source, entries, list(values))
