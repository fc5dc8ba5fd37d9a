"""Publication dates, however they are spelt. An ambiguous one is refused."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, tzinfo

_DAY = 86_400
_CHINESE = re.compile(r"(\d{4}) ?年 ?(\d+) ?月 ?(\d+) ?[日号號] ?(?:(?:星期|[周週]).)?")
# Beside an offset, a zone's name adds nothing, and the parser would read GMT+8 as POSIX does: −8.
_NAME_BY_OFFSET = re.compile(r"(?:GMT|UTC)(?=[+-]\d)|(?<=[+-]\d{4}) [A-Z]{3,4}$")
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:$|[T ])")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\.\d+)?|(\d{10})\d{3}")  # seconds or milliseconds
_MAIL_ZONES = {"EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "CDT": -5}


def read_date(written: date | str, zone: tzinfo = UTC) -> datetime:
    """A day stands for its first moment, and a time without a zone is in `zone`."""
    if not isinstance(written, date):
        written = _parse(unicodedata.normalize("NFKC", str(written)).strip())
    moment = written if isinstance(written, datetime) else datetime.combine(written, time())
    return moment.replace(tzinfo=moment.tzinfo or zone)


def days_since_1970(written: date | str) -> float:
    """
    >>> days_since_1970("1970年1月3日 12:00")
    2.5
    """
    return read_date(written).timestamp() / _DAY


def _parse(text: str) -> datetime:
    if _ISO.match(text):
        with suppress(ValueError):
            return datetime.fromisoformat(text)  # a hundred times as fast
    from dateutil import parser

    if unix := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(unix[1] or unix[2]), UTC)
    spelt = _NAME_BY_OFFSET.sub("", _CHINESE.sub(r"\1-\2-\3 ", text))
    year_first = spelt[:4].isdigit()  # nobody writes year, day, month
    try:
        # Read it two ways. What the text leaves open, a missing part included, then differs.
        one = parser.parse(spelt, default=datetime(2000, 1, 1), tzinfos=_offset)
        other = parser.parse(
            spelt, default=datetime(2004, 3, 3), tzinfos=_offset, dayfirst=not year_first
        )
        one.utcoffset()  # the parser lets an impossible one through
    except (ValueError, OverflowError):
        problem = "is not a date, or has an unclear time zone"
    else:
        if one == other:
            return one
        problem = "could be more than one day"
    raise ValueError(
        f"cannot read the date {text!r}: it {problem}; write it as 2026-01-31 or 2026-01-31T09:00Z"
    )


def _offset(name: str | None, seconds: int | None) -> int | None:
    """Zones as feeds name them. CST is not one: it is both Chinese and American."""
    if name is None or seconds is not None:
        return seconds
    if name not in _MAIL_ZONES:
        raise ValueError(name)
    return _MAIL_ZONES[name] * 3600
