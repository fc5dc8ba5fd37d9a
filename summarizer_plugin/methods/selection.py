"""Choose ranked sentences within the limits, and join them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import check_count
from ..text import fold, shorten
from ..text.scripts import has_cjk, is_wide
from .base import Ranking

DEFAULT_CHARS = {"zh": 120, "en": 300}
_NEAR_COPY = 0.9


@dataclass(frozen=True)
class Limits:
    """How long a summary may be. Every limit that is set applies."""

    max_chars: int | None = None
    max_sentences: int | None = None
    ratio: float | None = None  # of the number of sentences

    def __post_init__(self) -> None:
        for name in ("max_chars", "max_sentences"):
            if getattr(self, name) is not None:
                check_count(name, getattr(self, name))
        ratio = self.ratio
        is_number = isinstance(ratio, int | float) and not isinstance(ratio, bool)
        if ratio is not None and not (is_number and 0 < ratio <= 1):
            raise ValueError(f"ratio must be above 0 and at most 1, not {ratio!r}")

    def characters(self, language: str) -> int | None:
        if self.max_chars or self.max_sentences or self.ratio:
            return self.max_chars
        return DEFAULT_CHARS[language]

    def sentences(self, total: int) -> int | None:
        by_ratio = self.ratio and max(1, round(self.ratio * total))
        return min((int(limit) for limit in (self.max_sentences, by_ratio) if limit), default=None)


def select(
    units: Sequence[str], ranking: Ranking, max_chars: int | None, max_sentences: int | None
) -> list[int]:
    """The indexes of the chosen units in reading order, by maximal marginal relevance.

    The best unit is always taken: if it does not fit, `join` cuts it.
    """
    scores = np.asarray(ranking.scores, np.float64)
    relevance = scores / (np.abs(scores).max() or 1)
    lengths = np.array([len(unit) for unit in units])
    eligible = ranking.eligible
    free = eligible.copy() if eligible is not None and eligible.any() else np.ones(len(units), bool)
    overlap = np.zeros(len(units))
    chosen: dict[str, int] = {}
    room = max_chars or math.inf
    while free.any() and len(chosen) < (max_sentences or ranking.max_sentences or len(units)):
        best = int(np.where(free, relevance - ranking.diversity * overlap, -np.inf).argmax())
        free[best] = False
        if chosen.setdefault(fold(units[best]), best) != best:
            continue
        room -= len(units[best]) + len(_separator(units[best]))
        free &= lengths <= room
        if ranking.similarity:
            overlap = np.maximum(overlap, ranking.similarity(best))
            free &= overlap < _NEAR_COPY
    return sorted(chosen.values())


def join(units: Sequence[str], max_chars: int | None = None) -> str:
    """Make one text of sentences, no longer than `max_chars`."""
    text = "".join([unit + _separator(unit) for unit in units[:-1]] + list(units[-1:]))
    return shorten(text, max_chars) if max_chars else text


def _separator(unit: str) -> str:
    """What must follow a unit so that the next one does not run into it."""
    if unit[-1].isalnum() or unit[-1] in ")）》":
        return "。" if has_cjk(unit) else ". "
    return "" if is_wide(unit.rstrip("”’")[-1:]) else " "
