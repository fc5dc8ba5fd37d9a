"""Keyword candidates: runs of up to four adjacent terms, and what is measured in each."""

from dataclasses import dataclass

import numpy as np

from ..ranking.base import Context, Floats
from ..ranking.cues import Cue
from ..ranking.features import Features, Mask
from ..text.document import ELSEWHERE, IN_HEADING, IN_TITLE, Ints, Tokens
from ..text.kinds import Kind
from .textrank import term_ranks

LONGEST = 4
SHORTLIST = 120
_VERB = Kind.VERB.value  # NumPy is slow to read an enum
_KINDS = [kind for kind in Kind if Kind.NONE < kind < Kind.WORD]
_KIND_COLUMN = np.array(_KINDS)[:, None]
_KIND_NAMES = [
    f"{place} {kind.name.lower()}" for place in ("is", "starts", "ends") for kind in _KINDS
]


@dataclass(frozen=True)
class Phrases:
    """Candidates, each known by one of its uses, and all of their uses."""

    start: Ints  # token index
    size: Ints  # in tokens
    count: Ints
    nested: Floats  # the share of its uses that are inside one longer phrase
    use_of: Ints  # for each use, which candidate
    use_start: Ints

    def spanned(self, values: Ints, index: int) -> list[int]:
        """The entries of a token array that one candidate covers."""
        return values[self.start[index] : self.start[index] + self.size[index]].tolist()


def find_phrases(tokens: Tokens, everywhere: Floats, wanted: int) -> Phrases:
    """The most promising candidates. `everywhere` is near 1 for a term that all posts use."""
    codes = tokens.term + 1
    starts = [np.flatnonzero(codes)]
    keys = [codes[starts[0]]]
    for size in range(1, LONGEST):
        following = codes[starts[-1] + size]  # the text ends in a line end, which is no term
        goes_on = following > 0
        starts.append(starts[-1][goes_on])
        keys.append(keys[-1][goes_on] * 2_000_003 + following[goes_on])
    sizes = np.repeat(np.arange(1, LONGEST + 1), [len(each) for each in starts])
    use_start = np.concatenate(starts)
    _, use_of, count = np.unique(np.concatenate(keys), return_inverse=True, return_counts=True)
    # A candidate is represented by the first use that ends in its commonest form of word.
    rarity = -np.bincount(tokens.word)[tokens.word[use_start + sizes - 1]]
    first = np.zeros(len(count), np.intp)
    np.minimum.at(first, use_of, rarity * len(use_of) + np.arange(len(use_of)))
    first %= len(use_of)
    start, size_of = use_start[first], sizes[first]
    in_title = np.zeros(len(count), bool)
    in_title[use_of[tokens.sentence[use_start] == IN_TITLE]] = True

    # For each use, how common the phrase is that extends it by a word on either side.
    counts_at = np.zeros((LONGEST + 2, len(codes)), np.intp)
    counts_at[sizes, use_start] = count[use_of]
    extended = np.maximum(counts_at[sizes + 1, use_start], counts_at[sizes + 1, use_start - 1])
    nested = np.zeros(len(count), np.intp)
    np.maximum.at(nested, use_of, extended)

    promise = count * np.sqrt(size_of) + 20 * in_title
    promise *= np.where(tokens.kind[start + size_of - 1] > _VERB, 1, 0.3)
    promise *= 1.01 - everywhere[tokens.term[start]] * (size_of == 1)
    best = np.argsort(start / len(codes) / 10 - promise)[: max(SHORTLIST, 4 * wanted)]
    renumbered = np.full(len(count), -1)
    renumbered[best] = np.arange(len(best))
    use_of = renumbered[use_of]
    kept = use_of >= 0
    return Phrases(
        start[best],
        size_of[best],
        count[best],
        (nested / count)[best],
        use_of[kept],
        use_start[kept],
    )


def phrase_features(context: Context, phrases: Phrases) -> Features:
    tokens, count, uses = context.document.tokens, phrases.count, phrases.use_start
    start, end = phrases.start, phrases.start + phrases.size - 1
    head, tail = tokens.term[start], tokens.term[end]
    before, after = uses - 1, uses + phrases.size[phrases.use_of]
    place, is_phrase = tokens.sentence[uses], phrases.size > 1

    def how_often(mask: Mask) -> Floats:
        return np.bincount(phrases.use_of, mask, len(count)).astype(np.float64, copy=False)

    sequence = tokens.term[tokens.term >= 0]
    term_counts = np.log(np.maximum(np.bincount(sequence), 1))
    # A running count of the tokens whose term the post uses more than once.
    repeats = np.append(0, (np.append(term_counts, 0)[tokens.term] > 0).cumsum())
    ranks = np.log(term_ranks(sequence, loops=True, max_steps=3))
    common = np.log(context.site_counts) / np.log(context.frequencies.documents + 10)
    common_here = (common[head] + common[tail]) / 2
    opens, closes = tokens.kind[before] <= _VERB, tokens.kind[after] <= _VERB
    in_title, frequency = how_often(place == IN_TITLE) > 0, np.log(count)
    title_terms = np.bincount(
        tokens.term[tokens.sentence == IN_TITLE] + 1, minlength=len(common) + 1
    )
    first, last = np.full(len(count), len(tokens.term)), np.zeros(len(count), np.intp)
    np.minimum.at(first, phrases.use_of, np.where(place >= 0, uses, len(tokens.term)))
    np.maximum.at(last, phrases.use_of, uses)
    last_words = [tokens.words[word] for word in tokens.word[end].tolist()]
    return {
        "frequency": frequency,
        "relative frequency": np.sqrt(count / count.max()),
        "used once": count == 1,
        "graph": (ranks[head] + ranks[tail]) / 2,
        "word frequency": is_phrase * (term_counts[head] + term_counts[tail]) / 2,
        "phrase frequency": is_phrase * frequency,
        "cohesion": is_phrase * np.exp(frequency - (term_counts[head] + term_counts[tail]) / 2),
        "nested": phrases.nested * (count > 1),
        "always nested": (phrases.nested > 0.7) & (count > 2),
        "chance pairing": (count == 1) & ~in_title & (repeats[end + 1] > repeats[start]),
        "before a colon": how_often(context.cues[after] == Cue.COLON) / count,
        "two words": phrases.size == 2,
        "three words": phrases.size == 3,
        "four words": phrases.size == 4,
        "in title": in_title,
        "frequency in title": in_title * frequency,
        "title words": (title_terms[head + 1] > 0) & (title_terms[tail + 1] > 0),
        "whole in title": how_often((place == IN_TITLE) & opens & closes) > 0,
        "in headings": np.log1p(how_often(place == IN_HEADING)),
        "in tables": how_often(place == ELSEWHERE) / count,
        "first use": np.log((first + 10) / (len(tokens.term) + 10)),
        "spread": np.maximum(last - first, 0) / len(tokens.term),
        "opens a run": how_often(opens) / count,
        "closes a run": how_often(closes) / count,
        "whole runs": np.log1p(how_often(opens & closes)),
        "before a pause": how_often(tokens.term[after] < 0) / count,
        "used as a verb": how_often(
            (context.cues[before] == Cue.BEFORE_VERB) | (context.cues[after] == Cue.DETERMINER)
        )
        / count,
        "common on the site": common_here,
        "very common on the site": common_here**3,
        "frequent and common": common_here * frequency,
        "word length": ~is_phrase * np.log(np.minimum([len(w) for w in last_words], 10)),
        "plural": np.array([word[-1] == "s" for word in last_words]),
        "hyphenated": np.array(["-" in word for word in last_words]),
        **_kind_features(tokens.kind[start], tokens.kind[end], is_phrase),
    }


def _kind_features(first: Ints, last: Ints, is_phrase: Mask) -> Features:
    kinds = np.array([first * ~is_phrase, first * is_phrase, last * is_phrase])
    flags = kinds[:, None, :] == _KIND_COLUMN
    return dict(zip(_KIND_NAMES, flags.reshape(-1, len(first)), strict=True))
