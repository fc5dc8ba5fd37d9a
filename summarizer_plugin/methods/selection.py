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
_LEAST_FILL = 0.2  # a summary shorter than this share of its budget takes even weak sentences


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
    lengths = np.fromiter(map(len, units), np.intp, len(units))
    eligible = ranking.eligible
    free = eligible.copy() if eligible is not None and eligible.any() else np.ones(len(units), bool)
    overlap = np.zeros(len(units))
    refused = np.zeros(len(units), bool)
    chosen: dict[int, str] = {}
    budget = room = max_chars or math.inf
    floor = 0.0 if max_sentences or lengths.sum() <= budget else ranking.floor
    most = max_sentences or ranking.max_sentences or len(units)
    while len(chosen) < most:
        merit = np.where(free & ~refused, relevance - ranking.diversity * overlap, -np.inf)
        best = int(merit.argmax())
        if merit[best] == -np.inf:
            break
        if ranking.objection and ranking.objection(best, best - 1 in chosen):
            refused[best] = True
            continue
        free[best] = False
        if (folded := fold(units[best])) in chosen.values():
            continue
        chosen[best] = folded
        refused[best + 1 : best + 2] = False  # it may have wanted only this sentence before it
        room -= len(units[best]) + len(_separator(units[best]))
        free &= lengths <= room
        if floor and room < budget * (1 - _LEAST_FILL):
            free &= relevance >= floor * relevance[next(iter(chosen))]
        if ranking.similarity and free.any():
            overlap = np.maximum(overlap, ranking.similarity(best))
            free &= overlap < _NEAR_COPY
    return sorted(chosen) or [int(relevance.argmax())]


def join(units: Sequence[str], max_chars: int | None = None) -> str:
    """Make one text of sentences, no longer than `max_chars`."""
    text = "".join([unit + _separator(unit) for unit in units[:-1]] + list(units[-1:]))
    return shorten(text, max_chars) if max_chars else text


def _separator(unit: str) -> str:
    """What must follow a unit so that the next one does not run into it."""
    if unit[-1].isalnum() or unit[-1] in ")）》":
        return "。" if has_cjk(unit) else ". "
    return "" if is_wide(unit.rstrip("”’")[-1:]) else " "
