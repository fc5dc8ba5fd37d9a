"""The Django app: summaries and keywords on your models, and search over them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from summarizer_plugin.index import SearchUnavailable
from summarizer_plugin.search import MAX_QUERY_CHARS, QueryError

from .content.registry import register, registration_for, unregister
from .signals import summary_updated

if TYPE_CHECKING:
    from .content.results import prefetch_results, result_for
    from .modelforms import SummarizerFormMixin
    from .queries.related import related
    from .queries.search import search
    from .queries.suggestions import did_you_mean, suggest
    from .queries.topics import recent_topics
    from .worker.editing import accept, regenerate, retry_failed
    from .worker.instances import summarize_now

# These need models, which cannot be imported while Django is still loading apps.
_MODULES = {
    "SummarizerFormMixin": "modelforms",
    "accept": "worker.editing",
    "did_you_mean": "queries.suggestions",
    "prefetch_results": "content.results",
    "recent_topics": "queries.topics",
    "regenerate": "worker.editing",
    "related": "queries.related",
    "result_for": "content.results",
    "retry_failed": "worker.editing",
    "search": "queries.search",
    "summarize_now": "worker.instances",
    "suggest": "queries.suggestions",
}

__all__ = [
    "MAX_QUERY_CHARS",
    "QueryError",
    "SearchUnavailable",
    "SummarizerFormMixin",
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
    "summarize_now",
    "summary_updated",
    "unregister",
]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
