"""Fills in summaries and keywords where the posts are: a folder, a search index or WordPress."""

from .base import BadFields, Change, Fields, Platform, PlatformError, Post, Problem
from .filling import Filled, fill
from .targets import open_platform

__all__ = [
    "BadFields",
    "Change",
    "Fields",
    "Filled",
    "Platform",
    "PlatformError",
    "Post",
    "Problem",
    "fill",
    "open_platform",
]
