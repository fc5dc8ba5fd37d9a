"""What summarising returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Sentence(NamedTuple):
    text: str
    score: float
    chosen: bool


@dataclass(frozen=True)
class Result:
    summary: str
    keywords: list[str]  # best first, spelt as the author spelt them
    sentences: list[Sentence] = field(repr=False)  # all of the prose, in reading order
    #: The named parts of the scores, one value a sentence.
    reasons: Mapping[str, list[float]] = field(default_factory=dict, repr=False)

    def explain(self, index: int) -> dict[str, float]:
        """Why `sentences[index]` scored as it did, largest part first."""
        parts = [(name, values[index]) for name, values in self.reasons.items() if values[index]]
        return dict(sorted(parts, key=lambda part: -abs(part[1])))
