"""Choose ranked sentences within the limits, and join them."""

import heapq
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..errors import check_count, check_ratio
from ..text import fold, shorten
from ..text.scripts import has_cjk, is_wide
from ..text.segmenters import Cut, default_cut
from .base import NOTICE, Ranking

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
        if self.ratio is not None:
            check_ratio(self.ratio)

    def characters(self, language: str) -> int | None:
        if self.max_chars or self.max_sentences or self.ratio:
            return self.max_chars
        return DEFAULT_CHARS[language]

    def sentences(self, total: int) -> int | None:
        by_ratio = self.ratio and max(1, round(self.ratio * total))
        return min((int(limit) for limit in (self.max_sentences, by_ratio) if limit), default=None)


def floor_for(floor: float, max_chars: int | None, language: str) -> float:
    """Whoever gives more room wants it used: the floor falls to 0 at twice the default length."""
    default = DEFAULT_CHARS[language]
    if max_chars is None or max_chars <= default:
        return floor
    extra_room = (max_chars - default) / default
    return floor * max(0, 1 - extra_room)


def choose(units: Sequence[str], ranking: Ranking, limits: Limits, language: str) -> list[int]:
    """`select`, for one post."""
    budget = limits.characters(language)
    ranking = replace(ranking, floor=floor_for(ranking.floor, budget, language))
    return select(units, ranking, budget, limits.sentences(len(units)))


def select(
    units: Sequence[str], ranking: Ranking, max_chars: int | None, max_sentences: int | None
) -> list[int]:
    """The indexes of the chosen units in reading order, by maximal marginal relevance.

    The best unit is always taken: if it does not fit, `join` cuts it.
    """
    summary = _Draft(units, ranking, max_chars or math.inf, max_sentences or ranking.max_sentences)
    candidates = np.arange(len(units))
    if ranking.eligible is not None and ranking.eligible.any():
        candidates = candidates[ranking.eligible]
    floor = 0.0 if max_sentences or sum(map(len, units)) <= summary.budget else ranking.floor
    refused = summary.fill(candidates.tolist(), floor, ranking.objection)
    if max_sentences or not summary.chosen:
        summary.fill([index for index in refused if refused[index] != NOTICE], floor, None)
    return sorted(summary.chosen) or [int(summary.relevance.argmax())]


class _Draft:
    """A summary while its sentences are being chosen."""

    def __init__(
        self, units: Sequence[str], ranking: Ranking, budget: float, max_sentences: int | None
    ) -> None:
        scores = np.asarray(ranking.scores, np.float64)
        self.units, self.ranking = units, ranking
        self.budget = self.room = budget
        self.most = max_sentences or len(units)
        self.relevance = scores / (np.abs(scores).max() or 1)
        self.overlap = np.zeros(len(units))  # with the nearest chosen sentence
        self.chosen: set[int] = set()
        self.said: set[str] = set()

    def fill(
        self, candidates: list[int], floor: float, objection: Callable[[int, bool], str] | None
    ) -> dict[int, str]:
        """Add the best candidates while there is room. Returns the objections that were raised."""
        # Merit only ever falls, so an entry needs checking only when it reaches the top.
        queue = list(zip((-self.relevance[candidates]).tolist(), candidates, strict=True))
        heapq.heapify(queue)
        refused: dict[int, str] = {}
        bar = -math.inf
        while queue and len(self.chosen) < self.most:
            key, best = heapq.heappop(queue)
            if -key < bar and self.room < self.budget * (1 - _LEAST_FILL):
                break
            if self.chosen and len(self.units[best]) > self.room:
                continue
            if (merit := self._merit(best)) < -key:
                heapq.heappush(queue, (-merit, best))
            elif objection and (reason := objection(best, best - 1 in self.chosen)):
                refused[best] = reason
            elif self._add(best):
                bar = max(bar, floor * merit) if floor else bar
                if refused.pop(best + 1, ""):  # it may have lacked only this sentence before it
                    heapq.heappush(queue, (-self._merit(best + 1), best + 1))
        return refused

    def _merit(self, index: int) -> float:
        return self.relevance[index] - self.ranking.diversity * self.overlap[index]

    def _add(self, index: int) -> bool:
        text = self.units[index]
        if fold(text) in self.said or self.overlap[index] >= _NEAR_COPY:
            return False
        self.chosen.add(index)
        self.said.add(fold(text))
        self.room -= len(text) + len(_separator(text))
        if self.ranking.similarity and len(self.chosen) <= _MOST_COMPARED:
            self.overlap = np.maximum(self.overlap, self.ranking.similarity(index))
        return True


def join(units: Sequence[str], max_chars: int | None = None, cut: Cut = default_cut) -> str:
    """Make one text of sentences, no longer than `max_chars`."""
    text = "".join([unit + _separator(unit) for unit in units[:-1]] + list(units[-1:]))
    return shorten(text, max_chars, cut) if max_chars else text


def _separator(unit: str) -> str:
    """What must follow a unit so that the next one does not run into it."""
    if unit[-1].isalnum() or unit[-1] in ")）》":
        return "。" if has_cjk(unit) else ". "
    return "" if is_wide(unit.rstrip("”’")[-1:]) else " "
