"""Summaries and keywords for Chinese and English blog posts."""

from .errors import MAX_TEXT_CHARS, MissingExtra, TextTooLong
from .learning import Learnt
from .methods import Context, Method, Ranking
from .result import Result, Sentence
from .statistics import Frequencies, Statistics
from .summarizer import Summarizer, summarize
from .text import Document
from .text.versions import ANALYSIS_VERSION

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
