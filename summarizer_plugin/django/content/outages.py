"""Errors that say nothing about the post at hand, and so are never recorded as its fault."""

import sys

from django.db import InterfaceError, OperationalError

# mysqlclient reports text that a column's character set lacks as an OperationalError.
MYSQL_BAD_TEXT = (1267, 1366, 3988)


def is_outage(error: BaseException) -> bool:
    is_bad_text = bool(error.args) and error.args[0] in MYSQL_BAD_TEXT
    return isinstance(error, OperationalError | InterfaceError) and not is_bad_text


def raise_if_interruption(error: BaseException) -> None:
    """Let an outage, or Celery's soft time limit, out of an `except Exception`."""
    celery = sys.modules.get("celery.exceptions")
    if is_outage(error) or (celery and isinstance(error, celery.SoftTimeLimitExceeded)):
        raise error
