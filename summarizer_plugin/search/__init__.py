"""Answering a reader: queries, ranking, snippets, spelling and related posts, on any index."""

from .parsing import MAX_QUERY_CHARS, QueryError, parse
from .scope import Scope

__all__ = ["MAX_QUERY_CHARS", "QueryError", "Scope", "parse"]
