"""Summaries and search as a JSON API, for platforms in any language."""

from .access import Access
from .app import make_app
from .posts import Posts, open_posts_index

__all__ = ["Access", "Posts", "make_app", "open_posts_index"]
