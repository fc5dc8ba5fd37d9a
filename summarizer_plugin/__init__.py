"""Summaries and keywords for Chinese and English blog posts."""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import MAX_TEXT_CHARS, MissingExtra, TextTooLong
from .statistics import Frequencies, Statistics

if TYPE_CHECKING:
    from .learning import Learnt
    from .methods import Context, Method, Ranking
    from .result import Result, Sentence
    from .summarizer import Summarizer, summarize
    from .text import Document
    from .text.versions import ANALYSIS_VERSION
else:

    def __getattr__(name: str) -> object:
        """The engine is imported on first use, so a command that needs none starts at once."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        modules = (".summarizer", ".methods", ".text.versions")
        found = (import_module(module, __name__) for module in modules)
        return next(getattr(module, name) for module in found if hasattr(module, name))


__all__ = [
    "ANALYSIS_VERSION",
    "MAX_TEXT_CHARS",
    "Context",
    "Document",
    "Frequencies",
    "Learnt",
    "Method",
    "MissingExtra",
    "Ranking",
    "Result",
    "Sentence",
    "Statistics",
    "Summarizer",
    "TextTooLong",
    "summarize",
]
