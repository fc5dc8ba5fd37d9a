"""Dates and times in one comparable form."""

from datetime import date, datetime, time

from django.conf import settings
from django.utils import timezone

# The very first and last days overflow when they are moved to another time zone.
FIRST_DAY, LAST_DAY = date(1, 1, 3), date(9999, 12, 29)


def as_moment(value: date | None, time_of_day: time = time.min) -> datetime:
    """Give a date a time in the site's zone. No date at all comes before every other."""
    if isinstance(value, datetime):
        return value
    zone = timezone.get_default_timezone() if settings.USE_TZ else None
    return datetime.combine(min(max(value or FIRST_DAY, FIRST_DAY), LAST_DAY), time_of_day, zone)
