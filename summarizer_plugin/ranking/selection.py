"""Choose ranked sentences within the limits, and join them."""

import heapq
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..errors import check_count, check_ratio
from ..text import fold, shorten
from ..text.document import Ints
from ..text.scripts import has_cjk, is_wide
from ..text.segmenters import Cut, default_cut
from .base import NOTICE, Objection, Ranking

DEFAULT_CHARS = {"zh": 120, "en": 300}
_NEAR_COPY = 0.9
_MOST_COMPARED = 200  # each comparison reads the whole text, so this keeps long extracts linear
_MOST_TRIED = 200  # sentences, beyond those that a summary has room for
_SHORTEST_REPEAT = 24  # bytes; a shorter sentence can lie inside another by chance
_CUT_SHORT = 0.75  # a whole sentence is better than a slightly better one that ends in "…"
_LETTERS = re.compile(r"\w+")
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
    if (floor := floor_for(ranking.floor, budget, language)) != ranking.floor:
        ranking = replace(ranking, floor=floor)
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
    vetoed = summary.fill(candidates, floor, strict=True)
    if max_sentences or not summary.chosen:
        spare = [index for index, reason in vetoed.items() if reason != NOTICE]
        summary.fill(np.array(spare, np.intp), floor, strict=False)
    chosen = sorted(summary.chosen) or [int(summary.scores.argmax())]
    if floor and len(chosen) > 1 and units[chosen[-1]].endswith(("?", "？")):
        del chosen[-1]  # its answer was not chosen
    return chosen


class _Draft:
    """A summary while its sentences are being chosen."""

    def __init__(
        self, units: Sequence[str], ranking: Ranking, budget: float, max_sentences: int | None
    ) -> None:
        scores = np.asarray(ranking.scores, np.float64)
        self.units, self.ranking = units, ranking
        self.budget = self.room = budget
        self.most = max_sentences or len(units)
        self.scores = scores / (np.abs(scores).max() or 1)
        self.chosen: list[int] = []
        self.taken: set[int] = set()
        self.said: set[str] = set()
        self._overlap, self._compared = np.zeros(len(units)), 0

    def fill(self, candidates: Ints, floor: float, strict: bool) -> dict[int, str]:
        """Add the best candidates while there is room. Returns the vetoes that were raised."""
        # A score is the most that a merit can be, so an entry needs checking only at the top.
        order = candidates[np.argsort(-self.scores[candidates], kind="stable")]
        order = order[
            : _MOST_TRIED + (self.most if self.budget == math.inf else int(self.budget) // 10)
        ]
        queue = list(zip((-self.scores[order]).tolist(), order.tolist(), strict=True))
        allowed, vetoed, bar = set(order.tolist()), {}, -math.inf
        while queue and len(self.chosen) < self.most:
            key, best = heapq.heappop(queue)
            if -key < bar and self.room < self.budget * (1 - _LEAST_FILL):
                break
            if best in self.taken or (self.chosen and len(self.units[best]) > self.room):
                continue
            reason, factor = self._objection(best) if strict else ("", 1.0)
            if not factor:
                vetoed[best] = reason
            elif (merit := self._merit(best, factor)) < -key:
                heapq.heappush(queue, (-merit, best))
            elif (merit >= bar or factor == 1) and self._add(best):  # no doubtful padding
                bar = max(bar, floor * merit) if floor else bar
                if best + 1 in allowed:  # it may have lacked only this sentence before it
                    heapq.heappush(queue, (-self.scores.item(best + 1), best + 1))
        return vetoed

    def _objection(self, index: int) -> Objection:
        objection = self.ranking.objection
        return objection(index, index - 1 in self.taken) if objection else Objection("", 1.0)

    def _merit(self, index: int, factor: float) -> float:
        score = self.scores.item(index)
        if len(self.units[index]) > self.budget and self.ranking.objection:
            factor *= _CUT_SHORT
        return min(score, score * factor) - self.ranking.diversity * self._overlap_of(index)

    def _overlap_of(self, index: int) -> float:
        """With the nearest chosen sentence."""
        if similarity := self.ranking.similarity:
            for chosen in self.chosen[self._compared : _MOST_COMPARED]:
                self._overlap = np.maximum(self._overlap, similarity(chosen))
            self._compared = len(self.chosen)
        return self._overlap.item(index)

    def _add(self, index: int) -> bool:
        text = self.units[index]
        letters = "".join(_LETTERS.findall(fold(text)))
        repeats = len(self.said) < _MOST_COMPARED and any(_repeats(letters, s) for s in self.said)
        if repeats or letters in self.said or self._overlap_of(index) >= _NEAR_COPY:
            return False
        self.chosen.append(index)
        self.taken.add(index)
        self.said.add(letters)
        self.room -= len(text) + len(_separator(text))
        return True


def _repeats(one: str, other: str) -> bool:
    """Is one sentence the other with a label or a clause added?"""
    short, long = sorted((one, other), key=len)
    return len(short.encode(errors="replace")) >= _SHORTEST_REPEAT and short in long


def join(units: Sequence[str], max_chars: int | None = None, cut: Cut = default_cut) -> str:
    """Make one text of sentences, no longer than `max_chars`."""
    units = [_closed(unit) for unit in units]
    text = "".join([unit + _separator(unit) for unit in units[:-1]] + list(units[-1:]))
    return shorten(text, max_chars, cut) if max_chars else text


def _closed(unit: str) -> str:
    """A colon would promise something that a summary does not go on to give."""
    if not unit.endswith((":", "：")):
        return unit
    return unit[:-1].rstrip() + ("。" if has_cjk(unit) else ".")


def _separator(unit: str) -> str:
    """What must follow a unit so that the next one does not run into it."""
    if unit[-1].isalnum() or unit[-1] in ")）》":
        return "。" if has_cjk(unit) else ". "
    return "" if is_wide(unit.rstrip("”’")[-1:]) else " "
