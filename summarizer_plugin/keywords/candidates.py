"""Keyword candidates: runs of up to four adjacent terms."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..ranking.base import Context
from ..text.boundaries import Ints
from ..text.document import IN_TITLE
from ..text.kinds import Kind
from .usage import Usage

LONGEST = 4
SHORTLIST = 80
_WEAK = Kind.WEAK.value
_TITLE_USES = 4  # what a use in the title is worth when drawing up the shortlist


@dataclass(frozen=True)
class Phrases:
    """Candidates, and all of their uses. Each candidate's uses are together, in reading order."""

    size: Ints  # in tokens
    count: Ints
    offset: Ints  # of its first use in `uses`
    uses: Ints  # token indexes
    longer: Ints  # for each use, the count of the commonest phrase that extends it by a word
    last_words: list[str]

    @cached_property
    def start(self) -> Ints:
        """The first token of its first use."""
        return self.uses[self.offset]

    @cached_property
    def end(self) -> Ints:
        return self.start + self.size - 1


def find_phrases(context: Context, usage: Usage, wanted: int) -> Phrases | None:
    """The most promising candidates, if there are any."""
    tokens, on_site = context.document.tokens, context.site_commonness
    codes = (tokens.term + 1) * usage.is_modifier
    starts = [codes.nonzero()[0]]
    if not len(starts[0]):
        return None
    keys = [codes[starts[0]]]
    codes *= tokens.kind != _WEAK  # an accident of segmentation joins no phrase
    for size in range(1, LONGEST):
        following = codes[starts[-1] + size]  # the text ends in a line end, which is no term
        if size == 1:
            following *= codes[starts[0]] > 0
        goes_on = following.nonzero()[0]
        starts.append(starts[-1][goes_on])
        keys.append(keys[-1][goes_on] * 2_000_003 + following[goes_on])
    uses = np.concatenate(starts)
    sizes = np.arange(1, LONGEST + 1).repeat([len(each) for each in starts])
    # "statistics" and "statistical" have one stem, but only one can be a keyword.
    key = 2 * np.concatenate(keys) + usage.is_noun[uses + sizes - 1]
    # One sort of all three packed together is several times as quick as a stable argsort.
    packed = key << 25 | uses << 2 | sizes - 1
    packed.sort()
    key, uses, sizes = packed >> 25, packed >> 2 & 0x7FFFFF, (packed & 3) + 1
    bounds = np.concatenate(([True], key[1:] != key[:-1], [True])).nonzero()[0]
    offset, count = bounds[:-1], bounds[1:] - bounds[:-1]

    counts_at = np.zeros((LONGEST + 2, len(codes)), np.int32)
    counts_at[sizes, uses] = count.repeat(count)

    first, size_of = uses[offset], sizes[offset]
    promise = (count + _TITLE_USES * (tokens.sentence[first] == IN_TITLE)) * np.sqrt(size_of)
    promise *= (1 + 3 * on_site[tokens.term[first]] ** 2) * (0.5 + key[offset] % 2)
    promise = promise / (4 + tokens.common[first]) - first * (1e-3 / len(codes))
    last = max(0, len(promise) - max(SHORTLIST, 6 * wanted))
    is_kept = promise >= np.partition(promise, last)[last]
    kept = is_kept.repeat(count)
    uses, above, count = uses[kept], sizes[kept] + 1, count[is_kept]
    longer = np.maximum(counts_at[above, uses], counts_at[above, uses - 1])
    size_of = size_of[is_kept]
    last_words = tokens.texts_at(first[is_kept] + size_of - 1)
    return Phrases(size_of, count, count.cumsum() - count, uses, longer, last_words)
