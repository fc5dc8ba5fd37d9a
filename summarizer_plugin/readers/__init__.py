"""Posts from files, folders and JSONL corpora, with their fields as people write them.

None of these modules imports `text` until it must: with NumPy, that takes longer than reading a
small site does.
"""

from .collections import Reader, read_corpus
from .files import SUFFIXES, parse_post, read_file
from .records import Record

__all__ = ["SUFFIXES", "Reader", "Record", "parse_post", "read_corpus", "read_file"]
