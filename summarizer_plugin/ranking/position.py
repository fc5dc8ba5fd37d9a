"""How much a sentence's place in the text counts."""

import numpy as np

from ..text.document import Ints
from .base import Floats


def earliness(size: int, lead: float = 0.5) -> Floats:
    """1 / n to the power `lead`, for the nth sentence."""
    return np.arange(1.0, size + 1) ** -lead


def check_lead(lead: object) -> None:
    if not (isinstance(lead, int | float) and 0 <= lead <= 10):
        raise ValueError(f"lead must be a number from 0 to 10, not {lead!r}")


def cosine_position(blocks: Ints) -> Floats:
    """1 for the first and last sentences of the first and last paragraphs, and less between.

    `blocks` numbers each sentence's paragraph, in rising order.
    """
    _, starts, paragraph, sizes = np.unique(
        blocks, return_index=True, return_inverse=True, return_counts=True
    )
    within = np.arange(len(blocks)) - starts[paragraph]
    return _dip(paragraph, len(sizes)) * _dip(within, sizes[paragraph])


def _dip(index: Ints, count: Ints | int) -> Floats:
    return 0.9 + 0.1 * np.cos(2 * np.pi * index / np.maximum(count - 1, 1))
