"""The posts that one reader may search."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from ..index import Index, Match, Query
from ..summarizer import Summarizer
from .parsing import parse
from .snippets import snippet


@dataclass(frozen=True)
class Scope:
    """One source of an index. The platform, never the index, says what is `visible`."""

    index: Index
    source: str
    summarizer: Summarizer
    visible: Callable[[Sequence[str]], Collection[str]] = set  # those of some keys that are
    synonyms: Sequence[Sequence[str]] = ()

    def parse(self, text: str) -> Query:
        return parse(text, self.summarizer.terms, self.synonyms, self.summarizer.cut)

    def matches(self, query: Query) -> list[Match]:
        return self._shown(self.index.search(self.source, query))

    def best(self, query: Query, count: int) -> list[Match]:
        """Return the first few visible matches, without reading all of them."""
        limit = count * 4
        while True:
            matches = self.index.search(self.source, query, limit)
            shown = self._shown(matches)
            if len(shown) >= count or len(matches) < limit:
                return shown[:count]
            limit *= 10

    def snippets(self, query: Query, keys: Sequence[str]) -> dict[str, str]:
        """Return HTML for each of these posts that the index still has."""
        return {
            key: snippet(post.text, post.summary, query, self.summarizer.cut)
            for key, post in self.index.texts(self.source, keys).items()
        }

    def _shown(self, matches: Sequence[Match]) -> list[Match]:
        visible = self.visible([key for key, _ in matches])
        return [match for match in matches if match[0] in visible]
