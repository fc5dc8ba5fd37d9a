"""Refit `bm25` to a site's own summaries, and check the result on posts held out."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from ..methods.bm25 import Measured, measure, shipped_tuning
from ..ranking.base import Context, Floats
from ..ranking.selection import Limits, choose
from ..ranking.weights import Tuning
from ..text.rouge import rouge_n, tokens
from .regression import fit_choice

FEWEST_SUMMARIES = 6
FOLDS = 5
#: How many examples the shipped weights count as, and where a summary ends. The first of each is
#: the cautious choice, and each step from it must gain `_HANDICAP` in total ROUGE.
PENALTIES = (4.0, 0.4)
FLOOR_SHIFTS = (0.0, -0.1, 0.1, -0.2, 0.2, -0.35)
_HANDICAP = 0.1


class Lesson:
    """One post's measured sentences, beside its author's summary."""

    def __init__(self, context: Context, summary: str, limits: Limits) -> None:
        document = context.document
        self.measured: Measured = measure(context)
        self.language, self.limits = document.language, limits
        self.sentences, self.reference = document.sentences, tokens(summary)
        self._rouges: dict[tuple[int, ...], float] = {}
        self.features, rouges = self.measured.fit_rows(self.rouge)
        best = rouges.max(initial=0)
        #: Their sum is small if no sentence is much like the summary: that teaches little.
        self.targets: Floats = rouges**4 * best / ((rouges**4).sum() or 1)

    def rouge(self, *chosen: int) -> float:
        if chosen not in self._rouges:
            text = " ".join(self.sentences[index] for index in chosen)
            given = tokens(text[: self.limits.characters(self.language)])
            self._rouges[chosen] = rouge_n(given, self.reference, 2)
        return self._rouges[chosen]

    def score(self, tuning: Tuning) -> float:
        ranking = self.measured.ranking(tuning)
        return self.rouge(*choose(self.sentences, ranking, self.limits, self.language))


class Trial(NamedTuple):
    """Each post's score with the shipped weights, and with weights that were learnt without it."""

    shipped: Floats
    learnt: Floats
    tuning: Tuning | None  # None if it did not win


def refit(kind: str, lessons: Sequence[Lesson]) -> Trial:
    shipped = shipped_tuning(kind)
    before = np.array([lesson.score(shipped) for lesson in lessons])
    floors = [round(shipped.floor + shift, 2) for shift in FLOOR_SHIFTS]
    scores = np.zeros((len(lessons), len(PENALTIES), len(floors)))
    for fold, (row, penalty) in product(range(FOLDS), enumerate(PENALTIES)):
        others = [lesson for index, lesson in enumerate(lessons) if index % FOLDS != fold]
        weights = _fit(others, shipped, penalty)
        for index in range(fold, len(lessons), FOLDS):
            scores[index, row] = [lessons[index].score(Tuning(weights, each)) for each in floors]
    steps = np.add.outer(2 * np.arange(len(PENALTIES)), 10 * np.abs(FLOOR_SHIFTS))
    totals = (scores.sum(axis=0) - _HANDICAP * steps).ravel()
    # These choices, too, are made without the post that they are tried on.
    by_post = scores.reshape(len(lessons), -1)
    after = by_post[np.arange(len(lessons)), (totals - by_post).argmax(axis=1)]
    if after.sum() <= before.sum():
        return Trial(before, after, None)
    row, column = divmod(int(totals.argmax()), len(floors))
    return Trial(before, after, Tuning(_fit(lessons, shipped, PENALTIES[row]), floors[column]))


def _fit(lessons: Sequence[Lesson], shipped: Tuning, penalty: float) -> dict[str, float]:
    names = lessons[0].measured.names
    weights = np.array([shipped.weights.get(name, 0.0) for name in names])
    if useful := [lesson for lesson in lessons if lesson.targets.any()]:
        features, targets = [each.features for each in useful], [each.targets for each in useful]
        weights = fit_choice(features, targets, weights, penalty)
    return dict(zip(names, weights.round(3).tolist(), strict=True))
