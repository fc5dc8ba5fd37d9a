"""The Django app: summaries and keywords on your models, and search over them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from summarizer_plugin.index import MAX_QUERY_CHARS, QueryError, SearchUnavailable

from .registry import register, registration_for, unregister
from .signals import summary_updated

if TYPE_CHECKING:
    from .editing import accept, regenerate, retry_failed
    from .results import prefetch_results, result_for
    from .searching import search
    from .similar import related
    from .suggestions import did_you_mean, suggest
    from .topics import recent_topics

# These need models, which cannot be imported while Django is still loading apps.
_MODULES = {
    "accept": "editing",
    "did_you_mean": "suggestions",
    "prefetch_results": "results",
    "recent_topics": "topics",
    "regenerate": "editing",
    "related": "similar",
    "result_for": "results",
    "retry_failed": "editing",
    "search": "searching",
    "suggest": "suggestions",
}

__all__ = [
    "MAX_QUERY_CHARS",
    "QueryError",
    "SearchUnavailable",
    "accept",
    "did_you_mean",
    "prefetch_results",
    "recent_topics",
    "regenerate",
    "register",
    "registration_for",
    "related",
    "result_for",
    "retry_failed",
    "search",
    "suggest",
    "summary_updated",
    "unregister",
]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
