"""Keywords."""

import numpy as np

from ..text import Document
from ..text.document import IN_TITLE
from ..text.tokens import Kind
from .base import Context


def extract_keywords(document: Document, context: Context, limit: int) -> list[str]:
    tokens = document.tokens
    kept = tokens.kind > Kind.MODIFIER
    weights = np.where(tokens.sentence == IN_TITLE, 3.0, 1.0)
    counts = np.bincount(tokens.term[kept], weights[kept], len(tokens.terms))
    idf = np.log((context.frequencies.documents + 1.1) / context.site_counts)
    keywords = []
    for term in np.argsort(-(counts**0.7) * idf, kind="stable")[:limit]:
        if counts[term]:
            word = tokens.words[tokens.word[np.argmax(tokens.term == term)]]
            start = tokens.folded.find(word)
            keywords.append(tokens.source[start : start + len(word)])
    return keywords
