"""Help with a query. Everything offered comes from posts that the reader may see."""

from dataclasses import dataclass
from typing import Any, cast

from summarizer_plugin import search as core

from ..content.audience import Target
from ..content.sources import Source
from .search import search
from .visibility import RowScope, scopes_of


@dataclass(frozen=True)
class Suggestion:
    object: Any
    title: str  # Plain text.
    source: Source


def suggest(target: Target, typed: str, limit: int = 8) -> list[Suggestion]:
    """Return the posts whose title or keywords match what has been typed so far."""
    found = []
    for each in core.suggest(scopes_of(target), typed, limit):
        source = cast(RowScope, each.scope).origin
        title = source.title_of(each.object) or str(each.object)
        found.append(Suggestion(each.object, title, source))
    return found


def did_you_mean(target: Target, query: str) -> str | None:
    """Return the query with its slips corrected, if that finds something."""
    results = search(target, query)
    return results.corrected if results.corrected and results else None
