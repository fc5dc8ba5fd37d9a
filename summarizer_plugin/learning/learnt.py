"""All that was learnt from a site, as one value that can be stored."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from ..ranking.weights import Tuning
from ..statistics import Frequencies
from ..text.versions import ANALYSIS_VERSION
from .tagging import TaggedPost, Tagger, TagRecord


@dataclass(frozen=True)
class Report:
    """What was learnt, for people to read."""

    posts: int = 0
    summaries: int = 0  # the posts whose author's summary was studied
    tagged_posts: int = 0
    tags: int = 0
    #: ROUGE-2 × 100 on posts that were held out. None if there were too few summaries.
    shipped_score: float | None = None
    learnt_score: float | None = None
    weights_kept: bool = False


@dataclass(frozen=True)
class Learnt:
    """What `Summarizer.learn` returns. `Learnt()` has learnt nothing."""

    report: Report = Report()
    statistics: Frequencies = field(default_factory=Frequencies, repr=False)
    tunings: Mapping[str, Tuning] = field(default_factory=dict, repr=False)  # by kind of post
    tagger: Tagger = field(default_factory=Tagger, repr=False)

    def to_json(self) -> dict[str, Any]:
        """Plain data for `json.dumps` or a JSON column."""
        tagger = self.tagger
        return {
            "version": ANALYSIS_VERSION,
            "report": asdict(self.report),
            "counts": dict(self.statistics.counts),
            "tunings": {kind: asdict(tuning) for kind, tuning in self.tunings.items()},
            "tags": [list(tag) for tag in tagger.tags],
            "posts": [[p.category, list(p.tags), dict(p.terms)] for p in tagger.posts],
            "tag weights": dict(tagger.weights),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Learnt":
        """What another `ANALYSIS_VERSION` wrote does not apply, and gives `Learnt()`."""
        try:
            if data.get("version") != ANALYSIS_VERSION:
                return cls()
            report = Report(**data["report"])
            return cls(
                report,
                Frequencies(report.posts, dict(data["counts"])),
                {kind: Tuning(**tuning) for kind, tuning in data["tunings"].items()},
                Tagger(
                    tuple(TagRecord(*tag) for tag in data["tags"]),
                    tuple(TaggedPost(c, tuple(tags), dict(t)) for c, tags, t in data["posts"]),
                    dict(data["tag weights"]),
                ),
            )
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise ValueError(f"not what Learnt.to_json() wrote: {error!r}") from None
