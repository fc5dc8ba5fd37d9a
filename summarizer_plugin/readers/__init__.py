"""Posts from files, folders and JSONL corpora, with their fields as people write them."""

from .collections import Reader, read_corpus
from .files import SUFFIXES, parse_post, read_file
from .records import Record

__all__ = ["SUFFIXES", "Reader", "Record", "parse_post", "read_corpus", "read_file"]
