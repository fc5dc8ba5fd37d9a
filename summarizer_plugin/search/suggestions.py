"""Posts for a query that is still being typed, by their titles and keywords."""

from collections.abc import Sequence

from ..index.posts import HEADLINE, IN_KEYWORDS, IN_TITLE, title_label
from ..index.query import Form, Query, Word
from ..index.tokens import PART, is_unspaced, joined, pairs, stem, terms_of_phrase, tokens
from .listing import Offer, first, offers
from .parsing import readable, words_of
from .scope import Scope
from .spelling import from_pinyin

MOST_WORDS, MOST_TERMS = 12, 4
COMPLETIONS = 25


def suggest(scopes: Sequence[Scope], typed: str, limit: int = 8) -> list[Offer]:
    """Return the posts whose title or keywords have every word, the last perhaps unfinished."""
    typed = readable(typed)
    words = list(words_of(typed, 0, scopes[0].summarizer.cut))[-MOST_WORDS:] if scopes else []
    if not words:
        return []
    index = scopes[0].index
    *finished, last = words
    for scope in scopes:
        scope.require_filled()
    with index.reading():
        endings = [_form(last.text)]
        if not is_unspaced(last.folded):
            start = joined(last.folded)
            endings += [(stem(start),), (PART + stem(start),)]
            endings += [
                _form(each[1:]) for each in index.completions([HEADLINE + start], COMPLETIONS)
            ]
        choices = [[_form(word.text)] for word in finished if not word.small]
        found = first(scopes, _query(typed, [*choices, endings]), limit)
        if not found and typed.isascii():
            readings = from_pinyin(index, "".join(word.folded for word in words), unfinished=True)
            if readings:
                found = first(scopes, _query("", [list(map(_form, readings))]), limit)
    return offers(found)


def _form(text: str) -> Form:
    return terms_of_phrase(tokens(text))[:MOST_TERMS]


def _query(typed: str, choices: list[list[Form]]) -> Query:
    terms = {term for forms in choices for form in forms for term in form}
    weights = {IN_TITLE + term: 1.0 for term in terms}
    # The words in their order, small ones too, and then posts that say most about them.
    weights |= {IN_TITLE + pair: 5.0 for pair in pairs(tokens(typed))[-MOST_WORDS:]}
    weights |= dict.fromkeys(terms, 0.02) | {title_label(typed): 10.0 * len(weights)}
    return Query(weights, tuple(map(_in_labels, choices)))


def _in_labels(forms: list[Form]) -> Word:
    marks = (IN_TITLE, IN_KEYWORDS)
    labelled = (tuple(mark + term for term in form) for form in forms for mark in marks)
    return Word(tuple(dict.fromkeys(labelled)))
