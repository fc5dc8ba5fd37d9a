"""How words are used at large, and so which tokens can be part of a keyword."""

from functools import cache
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..ranking.base import Context
from ..ranking.cues import Cue
from ..ranking.weights import FOLDER
from ..text.boundaries import Ints, Mask
from ..text.folding import code_points
from ..text.kinds import Kind
from ..text.wordlists import sections

USAGE = FOLDER / "usage.txt"  # `python -m benchmarks.engine.fit` writes it
_UNLISTED = 5  # rare, and as likely a noun as not
_ABSTRACT_TOKENS = range(50, 400)
_REPEATED = 3
#: How like a noun a word must be to end a keyword: if the title lacks it, if the title has it,
#: and if the post also repeats it.
_NEEDED = {
    Kind.WEAK: (6, 6, 5),
    Kind.ADJECTIVE: (10, 6, 6),
    Kind.VERB: (6, 1, 1),
    Kind.DERIVED: (6, 6, 5),
    **dict.fromkeys((Kind.GENERAL, Kind.ACTION, Kind.NOUN, Kind.NAME, Kind.WORD), (2, 1, 0)),
}
_LEAST_NOUNLIKE = np.array([_NEEDED.get(kind, (10, 10, 10)) for kind in Kind]).T[[0, 1, 1, 2]]
_MODIFIERS = np.array([kind is Kind.CHARACTER or kind >= Kind.DERIVED for kind in Kind])


class Usage(NamedTuple):
    """One entry a token."""

    initial: NDArray[np.uint32]  # its first character, as written
    common: Ints  # from 0 (rare) to 9 (most posts of most sites have it)
    nounlike: Ints  # from 0 (only ever a verb or a modifier) to 9
    is_capital: Mask  # other than at the start of an English sentence or in its title
    is_name: Mask  # such a word, a Latin word amid Chinese, or one of the user's
    is_noun: Mask  # a keyword can end with it
    is_modifier: Mask  # a keyword can have it before a noun
    is_abstract: bool  # of the whole text

    @classmethod
    def of(cls, context: Context) -> "Usage":
        document = context.document
        tokens, kind = document.tokens, document.tokens.kind
        levels = bytes(map(_levels().get, tokens.words, repeat(_UNLISTED)))
        common, nounlike = np.divmod(np.frombuffer(levels, np.uint8), 10)
        common, nounlike = common.take(tokens.word), nounlike.take(tokens.word)
        initial, is_term = code_points(tokens.source).take(tokens.start), tokens.term >= 0
        is_capital = (initial - ord("A") < 26) & is_term
        if document.language == "zh":
            is_name = (initial < 0x250) & is_term
        else:
            is_capital &= tokens.sentence >= 0
            is_capital[tokens.line_ends[:-1] + 1] = False
            is_name = is_capital
        is_name = is_name | (kind == Kind.USER.value)

        # The title vouches for its words, and more so for those that the text repeats.
        vouched = np.zeros(len(tokens.terms) + 1, np.intp)  # the last is for -1
        title = tokens.term[: tokens.line_ends[0]]
        vouched[title] = tokens.term_counts[title] if tokens.terms else 0
        vouched[-1] = 0
        vouched = vouched[tokens.term]
        least = _LEAST_NOUNLIKE[np.minimum(vouched, _REPEATED), kind]
        is_noun = is_name | (nounlike >= least)
        is_modifier = is_noun | _MODIFIERS[kind] | (vouched > 1)
        is_abstract = _is_abstract(context)
        return cls(
            initial, common, nounlike, is_capital, is_name, is_noun, is_modifier, is_abstract
        )


def _is_abstract(context: Context) -> bool:
    """One impersonal paragraph. Its keywords are phrases that it uses once; a post repeats its."""
    document = context.document
    if len(document.blocks) > 1 or len(document.tokens.term) not in _ABSTRACT_TOKENS:
        return False
    return not (context.cues & (Cue.WRITER | Cue.READER)).any()


@cache
def _levels() -> dict[str, int]:
    """For each listed word, 10 × how common it is + how like a noun."""
    levels: dict[str, int] = {}
    for line in sections(USAGE)[""]:
        level, *words = line.split()
        levels |= dict.fromkeys(words, int(level))
    return levels
