"""Counts the searches that found nothing, for the status page."""

import logging
import re
from datetime import date

from django.db import DatabaseError, router, transaction
from django.db.models import F

from summarizer_plugin.index import SearchUnavailable
from summarizer_plugin.search import QueryError
from summarizer_plugin.search.parsing import printable

from ..models import MissedSearch
from .search import search

logger = logging.getLogger(__name__)

# An e-mail address or a long number may identify the reader, or someone else.
PERSONAL = re.compile(r"\S@\S|(?:\d[ -]?){7}")


def record_miss(query: str) -> None:
    words = " ".join(printable(query).lower().split())[:100]
    if not words or PERSONAL.search(words):
        return
    misses, today = MissedSearch.objects, date.today()
    try:
        with transaction.atomic(router.db_for_write(MissedSearch)):
            if misses.filter(query=words).update(count=F("count") + 1, last_day=today):
                return
            # Room is made first, so that a new query can enter a full table.
            rarest = misses.values_list("query", flat=True)[MissedSearch.MOST - 1 :]
            misses.filter(query__in=list(rarest)).delete()
            misses.bulk_create([MissedSearch(words, 1, today)], ignore_conflicts=True)
    except DatabaseError as error:
        logger.warning("A search that found nothing was not counted: %s", error)


def still_missed(most: int) -> list[MissedSearch]:
    """Return the commonest, and forget those among them that now find something."""
    missed: list[MissedSearch] = []
    for miss in MissedSearch.objects.all()[: 5 * most]:
        if _finds_something(miss.query):
            miss.delete()
        else:
            missed.append(miss)
        if len(missed) == most:
            break
    return missed


def _finds_something(query: str) -> bool:
    try:
        return bool(search(None, query)[:1])
    except (SearchUnavailable, QueryError):
        return False
