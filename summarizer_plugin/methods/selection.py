"""Choose ranked sentences within the limits, and join them."""

import heapq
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
_MOST_COMPARED = 200  # each comparison reads the whole text, so this keeps long extracts linear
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
    allowed = np.arange(len(units))
    if ranking.eligible is not None and ranking.eligible.any():
        allowed = allowed[ranking.eligible]
    # Merit only ever falls, so an entry needs checking only when it reaches the top.
    queue = list(zip((-relevance[allowed]).tolist(), allowed.tolist(), strict=True))
    heapq.heapify(queue)
    overlap = np.zeros(len(units))
    chosen: set[int] = set()
    refused: dict[int, float] = {}
    said: set[str] = set()
    budget = room = max_chars or math.inf
    floor = 0.0 if max_sentences or sum(map(len, units)) <= budget else ranking.floor
    bar = -math.inf
    while queue and len(chosen) < (max_sentences or ranking.max_sentences or len(units)):
        key, best = heapq.heappop(queue)
        if -key < bar and room < budget * (1 - _LEAST_FILL):
            break
        if (chosen and len(units[best]) > room) or overlap[best] >= _NEAR_COPY:
            continue
        if (merit := relevance[best] - ranking.diversity * overlap[best]) < -key:
            heapq.heappush(queue, (-merit, best))
        elif ranking.objection and ranking.objection(best, best - 1 in chosen):
            refused[best] = key
        elif (folded := fold(units[best])) not in said:
            if floor and not chosen:
                bar = floor * merit
            chosen.add(best)
            said.add(folded)
            room -= len(units[best]) + len(_separator(units[best]))
            if best + 1 in refused:  # it may have lacked only this sentence before it
                heapq.heappush(queue, (refused.pop(best + 1), best + 1))
            if ranking.similarity and len(chosen) <= _MOST_COMPARED:
                overlap = np.maximum(overlap, ranking.similarity(best))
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
