"""Bounds on the work that a text of some length can ask for.

A sentence or a new word costs far more than a character does. Without these, a million two-letter
sentences would take ten times as long as a book of the same size. Real writing stays well below.
"""

_SAMPLE_EVERY = 31


def allowance(text: str) -> int:
    """How many sentences are ranked: 1,000, and one for each 31 bytes, which suits Chinese too."""
    return 1000 + len(text[::_SAMPLE_EVERY].encode(errors="replace"))


def word_allowance(text: str) -> int:
    """How many distinct words get a term."""
    return 4000 + len(text) // 30
