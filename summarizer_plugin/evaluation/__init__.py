"""Compare methods against the summaries and keywords that authors wrote."""

from .comparison import DEFAULT_METHODS, Row, evaluate
from .examples import Example
from .table import format_table

__all__ = ["DEFAULT_METHODS", "Example", "Row", "evaluate", "format_table"]
