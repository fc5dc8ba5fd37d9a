"""Help with a query. Everything offered comes from posts that the reader may see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from summarizer_plugin.index import Index, Query, QueryError
from summarizer_plugin.index.query import RUN_OR_WORD, parse_unfinished, readable, words_of
from summarizer_plugin.index.spelling import closest, nearby_queries
from summarizer_plugin.text import fold

from .indexes import get_index
from .scopes import Scope, Target, scopes_of
from .searching import query_for

MOST_WORDS = 6
POSTS_A_WORD = 25


@dataclass(frozen=True)
class Suggestion:
    object: Any
    title: str  # Plain text.


def suggest(target: Target, typed: str, limit: int = 8) -> list[Suggestion]:
    """Return the posts whose title or keywords match what has been typed so far."""
    query, found = parse_unfinished(typed), []
    for scope in scopes_of(target) if query and limit > 0 else ():
        scores = dict(scope.best(get_index(patient=False), query, limit))
        for key, article in scope.articles(list(scores)).items():
            title = scope.source.registration.title_of(article)
            found.append((scores[key], Suggestion(article, title or str(article))))
    return [suggestion for _, suggestion in sorted(found, key=lambda pair: -pair[0])[:limit]]


def did_you_mean(target: Target, query: str) -> str | None:
    """Return the query with its unknown words corrected, if that finds something."""
    query = readable(query)
    scopes, index, words = scopes_of(target), get_index(patient=False), words_of(query)
    if len(words) > MOST_WORDS:
        return None

    def finds(text: str) -> bool:
        queries = ((scope, query_for(scope, text)) for scope in scopes)
        try:
            return any(parsed and scope.best(index, parsed, 1) for scope, parsed in queries)
        except QueryError:
            return False

    def corrected(pieces: list[str]) -> str | None:
        text, at = query, 0
        for piece in pieces:
            at = fold(text).index(piece, at)
            better = piece if len(piece) < 2 or finds(piece) else _correction(piece, scopes, index)
            if not better:
                return None
            if better != piece:
                text = text[:at] + better + text[at + len(piece) :]
            at += len(better)
        return text if text != query and finds(text) else None

    # Whole runs of Chinese first, since a slip misleads the segmenter.
    runs = [run or word for run, word in RUN_OR_WORD.findall(fold(query))]
    return corrected(runs) or (corrected(words) if words != runs else None)


def _correction(word: str, scopes: Sequence[Scope], index: Index) -> str | None:
    texts = (text for query in nearby_queries(word) for text in _texts(query, scopes, index))
    return closest(word, texts)


def _texts(query: Query, scopes: Sequence[Scope], index: Index) -> Iterator[str]:
    for scope in scopes:
        keys = [key for key, _ in scope.best(index, query, POSTS_A_WORD)]
        for record in index.texts(scope.source.name, keys).values():
            yield f"{record.title}\n{record.text}"
