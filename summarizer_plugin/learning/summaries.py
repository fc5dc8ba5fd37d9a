"""Refit `bm25` to a site's own summaries, and check the result on posts held out."""

from collections.abc import Sequence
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
PENALTY = 1.0  # the shipped weights count as much as a few examples
FLOORS = (0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
_LEAST_GAIN = 0.5  # in standard errors, so that luck alone seldom replaces the shipped weights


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
        self.targets: Floats = rouges**3 * best**0.5 / ((rouges**3).sum() or 1)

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
    scores = np.zeros((len(lessons), len(FLOORS)))
    fold = np.arange(len(lessons)) % FOLDS
    for number in range(FOLDS):
        weights = _fit([lessons[i] for i in np.flatnonzero(fold != number).tolist()], shipped)
        for index in np.flatnonzero(fold == number).tolist():
            scores[index] = [lessons[index].score(Tuning(weights, floor)) for floor in FLOORS]
    # The floor, too, is chosen without the post that it is tried on.
    totals = scores.sum(axis=0) - np.abs(np.array(FLOORS) - shipped.floor)
    after = scores[np.arange(len(scores)), (totals - scores).argmax(axis=1)]
    gains = after - before
    if gains.mean() <= _LEAST_GAIN * gains.std() / len(gains) ** 0.5:
        return Trial(before, after, None)
    return Trial(before, after, Tuning(_fit(lessons, shipped), FLOORS[totals.argmax()]))


def _fit(lessons: Sequence[Lesson], shipped: Tuning) -> dict[str, float]:
    names = lessons[0].measured.names
    weights = np.array([shipped.weights.get(name, 0.0) for name in names])
    if useful := [lesson for lesson in lessons if lesson.targets.any()]:
        features, targets = [each.features for each in useful], [each.targets for each in useful]
        weights = fit_choice(features, targets, weights, PENALTY)
    return dict(zip(names, weights.round(3).tolist(), strict=True))
