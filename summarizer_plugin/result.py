"""What summarising returns."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from .errors import check_count
from .ranking.base import Floats, Objection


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
    reasons: Mapping[str, Floats] = field(default_factory=dict, repr=False, compare=False)
    _objection: Callable[[int, bool], Objection] | None = field(
        default=None, repr=False, compare=False
    )
    _tagger: Callable[..., list[str]] | None = field(default=None, repr=False, compare=False)

    @cached_property
    def tags(self) -> list[str]:
        """Suggested tags, best first: the site's own, then new ones. Worked out when first read."""
        return self.suggest_tags(limit=max(5, len(self.keywords)))

    def suggest_tags(self, known: Iterable[str] | None = None, limit: int = 5) -> list[str]:
        """`known` is all of the site's tags as they are now, even those that no example had."""
        check_count("limit", limit, least=0)
        return self._tagger(known, limit) if self._tagger else self.keywords[:limit]

    def explain(self, index: int) -> dict[str, float]:
        """Why `sentences[index]` scored as it did, largest part first."""
        parts = [(name, float(row[index])) for name, row in self.reasons.items() if row[index]]
        return dict(sorted(parts, key=lambda part: -abs(part[1])))

    def objection(self, index: int) -> str:
        """Why `sentences[index]` is not fit to publish, whatever its score; or ""."""
        reason, factor = self._judged(index)
        return "" if factor else reason

    def doubt(self, index: int) -> str:
        """Why `sentences[index]` counted for less than its score when choosing; or ""."""
        reason, factor = self._judged(index)
        return reason if 0 < factor < 1 else ""

    def _judged(self, index: int) -> Objection:
        follows = index > 0 and self.sentences[index - 1].chosen
        return self._objection(index, follows) if self._objection else Objection("", 1)
