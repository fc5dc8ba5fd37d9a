"""Which tokens can be part of a keyword."""

from typing import NamedTuple

import numpy as np

from ..text import Document
from ..text.boundaries import Mask
from ..text.kinds import Kind
from ..text.lexicon import Cue

_ABSTRACT_TOKENS = range(50, 400)
_FORMAL_SENTENCE = 20  # tokens, on average
_REPEATED = 3
#: How like a noun a word must be to end a keyword: if the title lacks it, if the title has it,
#: and if the post also repeats it.
_NEEDED = {
    Kind.WEAK: (6, 6, 5),
    Kind.ADJECTIVE: (10, 6, 6),
    Kind.VERB: (6, 2, 2),
    Kind.DERIVED: (6, 6, 5),
    **dict.fromkeys((Kind.GENERAL, Kind.ACTION, Kind.NOUN, Kind.NAME, Kind.WORD), (2, 1, 0)),
}
_LEAST_NOUNLIKE = np.array([_NEEDED.get(kind, (10, 10, 10)) for kind in Kind]).T[[0, 1, 1, 2]]
_MODIFIERS = np.array([kind is Kind.CHARACTER or kind >= Kind.DERIVED for kind in Kind])


class Usage(NamedTuple):
    """One entry a token."""

    is_capital: Mask  # other than at the start of an English sentence or in its title
    is_name: Mask  # such a word, a Latin word amid Chinese, or one of the user's
    is_noun: Mask  # a keyword can end with it
    is_modifier: Mask  # a keyword can have it before a noun
    is_abstract: bool  # of the whole text

    @classmethod
    def of(cls, document: Document) -> "Usage":
        tokens, kind = document.tokens, document.tokens.kind
        initial, is_term = tokens.initial, tokens.term >= 0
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
        is_noun = is_name | (tokens.nounlike >= least)
        is_modifier = is_noun | _MODIFIERS[kind] | (vouched > 1)
        return cls(is_capital, is_name, is_noun, is_modifier, _is_abstract(document))


def _is_abstract(document: Document) -> bool:
    """One formal paragraph. Its keywords are phrases that it uses once; a post repeats its own."""
    size = len(document.tokens.term)
    if len(document.blocks) > 1 or size not in _ABSTRACT_TOKENS:
        return False
    is_personal = (document.tokens.cues & (Cue.WRITER | Cue.READER)).any()
    return size >= _FORMAL_SENTENCE * len(document.sentences) and not is_personal
