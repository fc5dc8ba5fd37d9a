"""Answering a reader: ranked hits, corrections, facets, suggestions and related posts."""

from .filters import Facet, Filters
from .listing import Offer
from .parsing import MAX_QUERY_CHARS, QueryError
from .related import related
from .results import Hit, Results
from .scope import Scope
from .suggestions import suggest

__all__ = [
    "MAX_QUERY_CHARS",
    "Facet",
    "Filters",
    "Hit",
    "Offer",
    "QueryError",
    "Results",
    "Scope",
    "related",
    "suggest",
]
