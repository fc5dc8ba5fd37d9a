"""What an index can be asked. `search/` chooses the terms and their weights."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from ..text import fold
from .posts import IndexedPost
from .tokens import BREAK, PART, opening_of, terms_of_phrase

Phrase = tuple[str, ...]  # Tokens in a row.
Form = tuple[str, ...]  # Terms, all of which a post must have.

# BM25. A label is scored by its rarity alone.
K1, B = 2.0, 0.6
FULL_MATCH_FACTOR = 1.2
NO_DATE = -1e15  # Before every other time.


class Word(NamedTuple):
    """A post has the word if it has one of the forms."""

    forms: tuple[Form, ...]
    minor: bool = False  # Not enough, by itself, for a match.

    def is_among(self, terms: Collection[str]) -> bool:
        return any(all(term in terms for term in form) for form in self.forms)

    def seems_in(self, text: str) -> bool:
        openings = (
            opening_of(form[0].lstrip(PART).partition("_")[0]) for form in self.forms if form
        )
        return any(opening in text for opening in openings)


class Match(NamedTuple):
    key: str
    score: float
    lacks: tuple[int, ...] = ()  # Positions in `Query.words`.
    time: float = 0.0  # The post's date, from `seconds`.


@dataclass(frozen=True)
class Query:
    """Matches posts with every word, or if `partial`, with any that is not minor.

    Phrases, exclusions, labels and dates always hold. The score is BM25 over `weights`, and
    `FULL_MATCH_FACTOR` times that for a post with every word.
    """

    weights: Mapping[str, float] = field(default_factory=dict)
    words: tuple[Word, ...] = ()
    partial: bool = False
    phrases: tuple[Phrase, ...] = ()
    excluded: tuple[Phrase, ...] = ()
    labels: tuple[str, ...] = ()
    since: datetime | None = None
    until: datetime | None = None
    newest_first: bool = False

    def plainly_matches(self, post: IndexedPost, lacking: Collection[int]) -> bool:
        """Tell cheaply that a post has the words that an index says it has. False means unsure.

        An index that keeps terms as hashes may now and then take one term for another.
        """
        text = post.whole_text
        claimed = (word for number, word in enumerate(self.words) if number not in lacking)
        unseen = [word for word in claimed if not word.seems_in(text)]
        folded = fold(text) if unseen else ""
        return all(word.seems_in(folded) for word in unseen)

    def lacks(self, post: IndexedPost) -> tuple[int, ...] | None:
        """Return the words that a post lacks, or None if its text does not match."""
        counts, labels, _ = post.make_terms()
        terms = counts.keys() | labels
        lacking = tuple(n for n, word in enumerate(self.words) if not word.is_among(terms))
        has_one = any(not word.minor and n not in lacking for n, word in enumerate(self.words))
        if lacking and not (self.partial and has_one):
            return None

        def has(phrase: Phrase) -> bool:
            return terms.issuperset(terms_of_phrase(phrase)) and post.has_phrase(phrase)

        holds = all(map(has, self.phrases)) and not any(map(has, self.excluded))
        return lacking if holds else None


def needs_text(phrase: Phrase) -> bool:
    """Tell whether a post may have all of a phrase's terms and still lack the phrase."""
    return len(phrase) > 2 or BREAK in phrase


def seconds(moment: datetime | None) -> float:
    """Return a number that orders moments. One without a zone counts as UTC."""
    if moment is None:
        return NO_DATE
    since_1970 = moment.replace(tzinfo=None) - datetime(1970, 1, 1)
    offset = moment.utcoffset()
    return since_1970.total_seconds() - (offset.total_seconds() if offset else 0)
