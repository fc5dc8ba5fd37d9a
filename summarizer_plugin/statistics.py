"""Document frequencies: how many of a site's posts use each term."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Protocol


class Statistics(Protocol):
    """A source of document frequencies, such as a search index."""

    def frequencies(self, terms: Collection[str]) -> "Frequencies": ...


@dataclass(frozen=True)
class Frequencies:
    """Of `documents` posts, `counts[term]` use the term. A missing term counts 0."""

    documents: int = 0
    counts: Mapping[str, int] = field(default_factory=dict)

    def frequencies(self, terms: Collection[str]) -> "Frequencies":
        return self

    @classmethod
    def count(cls, vocabularies: Iterable[Collection[str]]) -> "Frequencies":
        """Count over each post's `Document.vocabulary`."""
        documents, counts = 0, Counter[str]()
        for vocabulary in vocabularies:
            documents += 1
            counts.update(vocabulary)
        return cls(documents, counts)

    def including(self, vocabularies: Iterable[Collection[str]]) -> "Frequencies":
        """These frequencies as they will be with some more posts."""
        more = self.count(vocabularies)
        counts = Counter(self.counts)
        counts.update(more.counts)
        return Frequencies(self.documents + more.documents, counts)
