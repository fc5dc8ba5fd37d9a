"""Help with a query. Everything offered comes from posts that the reader may see."""

from dataclasses import dataclass
from typing import Any

from summarizer_plugin.search.parsing import parse_unfinished, readable
from summarizer_plugin.search.spelling import correct

from .visibility import Target, visible_rows


@dataclass(frozen=True)
class Suggestion:
    object: Any
    title: str  # Plain text.


def suggest(target: Target, typed: str, limit: int = 8) -> list[Suggestion]:
    """Return the posts whose title or keywords match what has been typed so far."""
    typed, found = readable(typed), []
    for rows in visible_rows(target) if limit > 0 else ():
        registration = rows.source.registration
        query = parse_unfinished(typed, registration.summarizer.cut)
        scores = dict(rows.scope().best(query, limit)) if query else {}
        for key, article in rows.articles(list(scores)).items():
            title = registration.title_of(article)
            found.append((scores[key], Suggestion(article, title or str(article))))
    return [suggestion for _, suggestion in sorted(found, key=lambda pair: -pair[0])[:limit]]


def did_you_mean(target: Target, query: str) -> str | None:
    """Return the query with its unknown words corrected, if that finds something."""
    return correct([each.scope() for each in visible_rows(target)], query)
