"""What a site's processes share through its database: locks, cursors and blobs."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from .models import CLOCK_SLACK, SECOND, Note, now


@dataclass(frozen=True)
class _Named:
    name: str

    def _row(self) -> QuerySet[Note]:
        return Note.objects.filter(name=self.name)

    def _set(self, **values: Any) -> None:
        # Not update_or_create: on SQLite, a transaction that reads first cannot wait for a lock.
        if not self._row().update(**values):
            Note.objects.bulk_create([Note(name=self.name, **values)], ignore_conflicts=True)

    def _data(self) -> dict[str, Any]:
        return self._row().values_list("data", flat=True).first() or {}


class Lock(_Named):
    """Held for a time, so that a process that dies cannot keep it."""

    def acquire(self, seconds: float) -> bool:
        if not self._row().exists():
            Note.objects.bulk_create([Note(name=self.name)], ignore_conflicts=True)
        # Held for longer than anyone asks, it was taken by a clock that has since been set back.
        free = Q(held_until__lte=now()) | Q(held_until__gt=_after(seconds) + CLOCK_SLACK)
        row = self._row().filter(free)
        # Looking first saves a write lock, which on SQLite is the whole database's.
        return row.exists() and bool(row.update(held_until=_after(seconds)))

    def extend(self, seconds: float) -> None:
        self._row().update(held_until=_after(seconds))

    def release(self) -> None:
        self.extend(0)


class Cursor(_Named):
    """How far a long job has come: its step, and the last key that it took there."""

    def read(self) -> tuple[str | None, str | None]:
        data = self._data()
        return data.get("step"), data.get("after")

    def move(self, step: str | None, after: str | None = None) -> None:
        self._set(data={"step": step, "after": after})


class Blob(_Named):
    """Some JSON, such as what was learnt from the site. An absent one is empty."""

    def read(self) -> dict[str, Any]:
        return self._data()

    def version(self) -> int | None:
        """Return a number that changes with each write, without fetching the data."""
        return self._row().values_list("held_until", flat=True).first()

    def exists(self) -> bool:
        return self._row().exists()

    def write(self, data: dict[str, Any], *, keep_seconds: float = 0) -> None:
        self._set(data=data, held_until=_after(keep_seconds))

    def delete(self) -> None:
        self._row().delete()

    @staticmethod
    def delete_expired(prefix: str) -> None:
        Note.objects.filter(name__startswith=prefix, held_until__lt=now()).delete()


def _after(seconds: float) -> int:
    return now() + int(seconds * SECOND)
