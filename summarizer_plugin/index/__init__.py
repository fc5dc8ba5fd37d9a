"""The search index: one interface, with SQLite, Elasticsearch and OpenSearch behind it."""

from .base import Index, IndexOutdated, Match, Record, SearchUnavailable
from .query import MAX_QUERY_CHARS, Query, QueryError, parse

BACKENDS = {
    "sqlite": "summarizer_plugin.index.sqlite.SQLiteIndex",
    "elasticsearch": "summarizer_plugin.index.elasticsearch.ElasticsearchIndex",
    "opensearch": "summarizer_plugin.index.elasticsearch.OpenSearchIndex",
}

__all__ = [
    "BACKENDS",
    "MAX_QUERY_CHARS",
    "Index",
    "IndexOutdated",
    "Match",
    "Query",
    "QueryError",
    "Record",
    "SearchUnavailable",
    "parse",
]
