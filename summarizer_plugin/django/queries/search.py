"""`search()`: ranked, published posts with snippets."""

from datetime import date, time

from django.utils.safestring import SafeString

from summarizer_plugin import search as core
from summarizer_plugin.index.query import seconds

from ..content.audience import Target
from ..content.dates import as_moment
from .visibility import scopes_of


class Results(core.Results):
    """Lazy, and sliceable like a queryset, so `Paginator` takes it."""

    ordered = True
    _html = SafeString


def search(
    target: Target,
    query: str,
    *,
    category: str | None = None,
    tag: str | None = None,
    year: int | None = None,
    since: date | None = None,
    until: date | None = None,
    order: str = "relevance",
    literal: bool = False,
) -> Results:
    """Search a model, a queryset, a list of those, or with None every registered model.

    `since` and `until` are inclusive. An over-long query raises `QueryError`.
    """
    scopes = scopes_of(target)
    needs = {"category": category, "tags": tag, "date": year or since or until or order == "date"}
    for option, is_needed in needs.items():
        if is_needed and scopes and not any(getattr(each.registration, option) for each in scopes):
            raise ValueError(f"To filter or sort in that way, pass {option}= to register().")
    starts = [as_moment(day) for day in (since, year and date(year, 1, 1)) if day]
    ends = [as_moment(day, time.max) for day in (until, year and date(year, 12, 31)) if day]
    first, last = max(starts, key=seconds, default=None), min(ends, key=seconds, default=None)
    return Results(scopes, query or "", core.Filters(category, tag, first, last), order, literal)
