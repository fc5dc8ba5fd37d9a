"""What a site's own summaries and tags teach: sentence weights, and which tags to suggest."""

from .learnt import Learnt, Report

__all__ = ["Learnt", "Report"]
