"""From markup to blocks, sentences, words and terms."""

from .blocks import Block, Role
from .document import Document
from .folding import fold
from .markup import FORMATS, visible_html
from .scripts import CJK, WORD
from .sentences import split_sentences
from .shortening import shorten
from .stemming import stem_words

__all__ = [
    "CJK",
    "FORMATS",
    "WORD",
    "Block",
    "Document",
    "Role",
    "fold",
    "shorten",
    "split_sentences",
    "stem_words",
    "visible_html",
]
