"""The search index: one interface, with SQLite, Elasticsearch and OpenSearch behind it."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from .base import ForeignIndex, Index, IndexDamaged, IndexOutdated, SearchUnavailable, redact
from .posts import IndexedPost
from .query import Match, Query

BACKENDS = {
    "sqlite": "summarizer_plugin.index.sqlite.SQLiteIndex",
    "elasticsearch": "summarizer_plugin.index.elasticsearch.ElasticsearchIndex",
    "opensearch": "summarizer_plugin.index.elasticsearch.OpenSearchIndex",
}

__all__ = [
    "BACKENDS",
    "ForeignIndex",
    "Index",
    "IndexDamaged",
    "IndexOutdated",
    "IndexedPost",
    "Match",
    "Query",
    "SearchUnavailable",
    "backend_class",
    "open_index",
]


def backend_class(name: str) -> type[Index]:
    """Accept a name in `BACKENDS` or a dotted path."""
    try:
        return resolve_name(BACKENDS.get(name, name))
    except (ImportError, AttributeError, ValueError) as error:
        raise ImportError(f"There is no index back end {redact(name)!r}.") from error


def open_index(settings: Mapping[str, Any], **shared: Any) -> Index:
    """Open `settings["BACKEND"]`, with the other settings as its arguments, in lower case."""
    arguments = {name.lower(): value for name, value in settings.items() if name != "BACKEND"}
    return backend_class(settings["BACKEND"])(**arguments, **shared)
