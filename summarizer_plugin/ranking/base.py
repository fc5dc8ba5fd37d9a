"""What a ranking method is given, and what it gives back."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from ..statistics import Frequencies
from ..text import Document
from ..text.segmenters import Cut, default_cut
from .weights import Tuning

Floats = NDArray[np.float64]

#: The one objection that holds even when a summary is short of the sentences that were asked for.
NOTICE = "notice, byline or boilerplate"


class Objection(NamedTuple):
    """What is wrong with a sentence, and what that multiplies its score by. 0 is a veto."""

    reason: str
    factor: float = 0.0


@dataclass(frozen=True)
class Context:
    """What a method may use besides the document."""

    document: Document
    frequencies: Frequencies
    terms: Callable[[str], list[str]]  # the ranking terms of any plain text
    tunings: Mapping[str, Tuning] = field(default_factory=dict)  # learnt from the site
    cut: Cut = default_cut  # into words

    @cached_property
    def site_counts(self) -> Floats:
        """How many of the site's posts use each of `document.tokens.terms`, this one included."""
        terms, posts = self.document.tokens.terms, self.frequencies.documents
        if posts < 2:
            return np.ones(len(terms))
        counts = map(self.frequencies.counts.get, terms, repeat(0))
        return np.fromiter(counts, np.float64, len(terms)).clip(1, posts)

    @cached_property
    def site_commonness(self) -> Floats:
        """The same on a log scale, from 0 to nearly 1. A small site says little."""
        return np.log(self.site_counts) / math.log(self.frequencies.documents + 10)


@dataclass(frozen=True)
class Ranking:
    """A score for each sentence, and how to choose among them. Only `scores` is required."""

    scores: Floats | Sequence[float]
    #: The units that were scored, if they are not `document.sentences`.
    units: Sequence[str] | None = None
    #: Named parts of the scores, one value a sentence, for `--explain`.
    reasons: Mapping[str, Floats] = field(default_factory=dict)
    #: One sentence's similarity, from 0 to 1, to every sentence. Giving it turns MMR on.
    similarity: Callable[[int], Floats] | None = None
    #: MMR's weight on similarity, against scores scaled so that the best is 1.
    diversity: float = 0.3
    #: A mask of the sentences that may be chosen. It is ignored if it allows none.
    eligible: NDArray[np.bool_] | None = None
    #: The method's own length, used when the caller sets neither max_sentences nor ratio.
    max_sentences: int | None = None
    #: When only characters limit a summary, it ends once no score reaches this share of the first
    #: sentence's. A budget above the default lowers the bar.
    floor: float = 0.0
    #: What is wrong with a sentence, given whether the one before it was chosen. It is asked only
    #: about sentences that are about to be chosen.
    objection: Callable[[int, bool], Objection] | None = None


@runtime_checkable
class Method(Protocol):
    """A way to score sentences. `rank` is never given a document without any."""

    def rank(self, document: Document, context: Context) -> Ranking: ...


@runtime_checkable
class Learner(Protocol):
    """A method that studies a whole collection first. `batch` and `evaluate` call it once."""

    def learn(self, documents: Iterable[Document]) -> None: ...
