"""Whether and when a post may be shown, as its site generator would have it."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from .dates import read_date
from .records import Record, as_text, pick

_YES, _NO = {"true", "yes", "on", "1"}, {"false", "no", "off", "0"}
_PUBLIC_STATUSES = {"publish", "published", "future"}
DATED_NAME = re.compile(r"^(\d{4}-\d\d?-\d\d?)-(?=.)")  # Jekyll's 2026-03-14-title.md


@dataclass(frozen=True)
class Publication:
    draft: bool  # or private, or otherwise withheld
    protected: bool  # by a password
    date: datetime | None  # the one that readers are shown
    starts: datetime | None
    expires: datetime | None

    def is_public(self, now: datetime | None = None) -> bool:
        now = now or datetime.now(UTC)
        has_started = self.starts is None or self.starts <= now
        has_expired = self.expires is not None and self.expires <= now
        return has_started and not (self.draft or self.protected or has_expired)


def publication(record: Record, zone: tzinfo = UTC) -> Publication:
    """Raises ValueError for a date or a switch that cannot be read, so nothing is guessed."""

    def moment(*names: str) -> datetime | None:
        text = as_text(pick(record.fields, *names))
        return read_date(text, zone) if text and text.lower() not in _YES | _NO else None

    named = DATED_NAME.match(str(record.id)) if record.path else None
    date = moment("date") or (read_date(named[1], zone) if named else None)
    # Jekyll's `published` is a switch, and Hugo's a date.
    planned = moment("publishdate", "pubdate", "pubdatetime", "published")
    status = _word(record, "status")
    return Publication(
        draft=any(_switch(record, name) for name in ("draft", "private", "hidden", "headless"))
        or _is_unbuilt(record)
        or _word(record, "published") in _NO
        or (bool(status) and status not in _PUBLIC_STATUSES),
        protected=is_protected(record),
        date=date or planned,
        starts=max(filter(None, [date, planned]), default=None),
        expires=moment("expirydate", "unpublishdate"),
    )


def is_public(record: Record) -> bool:
    """A post of which that cannot be told is not."""
    try:
        return publication(record).is_public()
    except ValueError:
        return False


def is_protected(record: Record) -> bool:
    return _word(record, "password") not in ("", "false")


def undated_name(record: Record) -> str:
    return DATED_NAME.sub("", str(record.id), count=1) if record.path else str(record.id)


def _is_unbuilt(record: Record) -> bool:
    """Hugo's options for a page that is not made, or is reached only by those who know of it."""
    options = pick(record.fields, "build", "_build")
    chosen = [options.get("render"), options.get("list")] if isinstance(options, dict) else []
    return any(str(choice).lower() in ("never", "link", "false") for choice in chosen)


def _word(record: Record, name: str) -> str:
    value = pick(record.fields, name)
    return "" if value is None else str(value).strip().lower()


def _switch(record: Record, name: str) -> bool:
    word = _word(record, name)
    if word and word not in _YES | _NO:
        raise ValueError(f"{name} must be true or false, not {word!r}")
    return word in _YES
