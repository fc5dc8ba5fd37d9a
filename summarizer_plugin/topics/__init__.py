"""Digests: many articles in, their topics out, each with one summary."""

from .articles import Article
from .digesting import Topic, digest

__all__ = ["Article", "Topic", "digest"]
