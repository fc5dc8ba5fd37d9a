"""What `bm25` measures in each sentence. Each feature is one array with a value a sentence.

A post is small, so the time goes on the number of NumPy calls and hardly on their size.
"""

from math import log, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..text import Document, Role, fold
from ..text.boundaries import Ints, Mask
from ..text.document import IN_HEADING, IN_TITLE, Tokens
from ..text.lexicon import Cue
from .base import Context, Floats
from .cues import CLOSING_HEADING
from .objections import Objections
from .selection import DEFAULT_CHARS
from .solver import Sparse, bm25_graph, textrank

Features = dict[str, NDArray[Any]]

_ROLE = {role: number for number, role in enumerate(Role)}
_PARAGRAPH, _HEADING = _ROLE[Role.PARAGRAPH], _ROLE[Role.HEADING]
_ROLES = {"list item": Role.ITEM, "quotation": Role.QUOTE, "side note": Role.NOTE}
_ROLE_NUMBERS = np.array([[_ROLE[role]] for role in _ROLES.values()])
_WORDING = {
    "speaks of itself": Cue.ITSELF,
    "states a purpose": Cue.PURPOSE,
    "announces": Cue.ANNOUNCES,
    "first person": Cue.WRITER,
    "second person": Cue.READER,
    "defines": Cue.DEFINES,
    "has a colon": Cue.COLON,
}
_WORDING_BITS = np.array([[bit] for bit in _WORDING.values()])
_PLACES = ("first sentence", "second sentence", "third sentence")
_PLACE_NUMBERS = np.arange(len(_PLACES))[:, None]

# Places, in sentences.
_OPENING = 12  # how far down to look for the first real sentence
_ENDING = 5
# Lengths, as shares of the default summary's.
_VERY_SHORT, _VERY_LONG = 0.2, 0.6
_LEAST_FINISHED, _LEAST_UNFINISHED = 0.08, 0.3  # of a real sentence, with and without a stop
# Added before a logarithm or a division, so that a few words cannot swing the result.
_LENGTH_PADDING, _WALK_PADDING, _PRIOR_PADDING, _TERM_PADDING = 0.02, 0.05, 0.01, 2
_DAMPING, _STEPS = 0.6, 2  # the walk is only one feature, so it may be rough
_HALF_TRUST_POSTS = 5  # a site of this size counts as much as the post itself
_OWN_IDF_SCALE = 0.6  # brings the post's own IDF to the range of a site's
_HEADING_CHARS, _LAST_HEADINGS = 24, 3


def sentence_features(context: Context, counts: Sparse, objections: Objections) -> Features:
    document = context.document
    lengths = np.fromiter(map(len, document.sentences), np.float64, len(document.sentences))
    lengths /= DEFAULT_CHARS[document.language]
    wording = _wording(document.tokens)
    real = _real_sentences(lengths, wording["unfinished"], objections)
    place = real.cumsum() - real  # bylines and notices do not push the opening down
    idf = _idf(context, counts)
    features = {
        "length": np.log(lengths + _LENGTH_PADDING),
        "very short": np.maximum(0, 1 - lengths / _VERY_SHORT),
        "very long": np.log(np.maximum(lengths / _VERY_LONG, 1)),
        **wording,
        **_layout(document, real, place),
        **_content(document, counts, idf, real),
    }
    prior = features["near the top"] + features["title words"] + wording["speaks of itself"] / 2
    prior = prior * real + _PRIOR_PADDING
    prior *= len(prior) / prior.sum()
    walk = textrank(bm25_graph(counts, idf), prior, damping=_DAMPING, max_steps=_STEPS)
    features["graph"] = np.log(walk + _WALK_PADDING)
    return features


def _idf(context: Context, counts: Sparse) -> Floats:
    """From 0 to 1: the site's IDF, blended with the post's own while the site is small."""
    posts, (size, width) = context.frequencies.documents, counts.shape
    found_in = np.bincount(counts.columns, minlength=width)
    own = _OWN_IDF_SCALE - np.log1p(found_in) * (_OWN_IDF_SCALE / 2 / log(size + 1))
    if not posts:
        return own
    trust = posts / (posts + _HALF_TRUST_POSTS)
    return trust * (1 - np.log(context.site_counts) / log(posts + 2)) + (1 - trust) * own


def _real_sentences(lengths: Floats, unfinished: Mask, objections: Objections) -> Mask:
    real = lengths > _LEAST_FINISHED + unfinished * (_LEAST_UNFINISHED - _LEAST_FINISHED)
    for index in objections.boilerplate:
        real[index] = False
    found = 0
    for index in real[:_OPENING].nonzero()[0].tolist():
        if not objections.is_prose(index):
            real[index] = False
        elif (found := found + 1) == 2:
            break
    return real


def _wording(tokens: Tokens) -> Features:
    cue = tokens.cues.copy()
    this = (cue[:-2] & Cue.THIS).nonzero()[0]
    cue[this[(cue[this + 1] | cue[this + 2]) & Cue.PIECE > 0]] = Cue.ITSELF
    ends = tokens.line_ends  # the first is the title's
    is_sentence = tokens.sentence[ends[1:]] >= 0
    has = np.bitwise_or.reduceat(cue, ends[:-1])[is_sentence]
    last = cue[ends[1:][is_sentence] - 1]
    flags = dict(zip(_WORDING, has & _WORDING_BITS > 0, strict=True))
    return {
        **flags,
        "states its own purpose": flags["speaks of itself"] & flags["states a purpose"],
        "question": last & Cue.QUESTION > 0,
        "unfinished": last & (Cue.STOP | Cue.QUESTION) == 0,
    }


def _layout(document: Document, real: Mask, place: Ints) -> Features:
    blocks, block = document.blocks, document.sentence_blocks
    _, roles, teasers = zip(*blocks, strict=True)
    role = np.fromiter(map(_ROLE.__getitem__, roles), np.intp, len(roles))
    headings = (role == _HEADING).nonzero()[0]
    role, section = role[block], headings.searchsorted(block)
    closing = np.zeros(len(headings) + 1, bool)
    for back, heading in enumerate(headings[::-1][:_LAST_HEADINGS].tolist(), 1):
        text = fold(blocks[heading].text[:_HEADING_CHARS])
        closing[-back] = bool(CLOSING_HEADING.find(text, list))
    lead = (real & (role == _PARAGRAPH)).argmax()
    introduction = section <= (section[lead] if section[lead] < section[-1] else -1)
    return {
        "place": np.log1p(place),
        "near the top": 1 / (1 + place),
        **dict(zip(_PLACES, (place == _PLACE_NUMBERS) & real, strict=True)),
        "first paragraph": block == block[lead],
        "introduction": introduction,
        "ends the introduction": introduction & (block == block[introduction.sum() - 1]),
        "above the fold": block < sum(teasers),
        "conclusion": closing[section],
        "near the end": place > place[-1] - _ENDING,
        "paragraph length": np.log(np.bincount(block)[block]),
        "opens a paragraph": block.searchsorted(block) == np.arange(len(block)),
        **dict(zip(_ROLES, role == _ROLE_NUMBERS, strict=True)),
    }


def _content(document: Document, counts: Sparse, idf: Floats, real: Mask) -> Features:
    tokens, (size, width) = document.tokens, counts.shape
    row, column = counts.rows, counts.columns

    def has(terms: Ints) -> Mask:
        found = np.zeros(width + 1, bool)  # the last is for -1
        found[terms] = True
        return found[:-1]

    # With no title, the first real sentence is the best guess at one.
    title = tokens.sentence == (IN_TITLE if document.title else real.argmax())
    in_title = has(tokens.term[title])
    in_heading = has(tokens.term[tokens.sentence == IN_HEADING])
    distinct = np.bincount(row, minlength=size) + _TERM_PADDING
    root = np.sqrt(distinct)
    title_words = counts.row_sums(in_title[column])
    topic = np.log(np.maximum(tokens.term_counts, 1)) * idf
    topic = topic[column] / (sqrt(topic @ topic) or 1)
    first_use = np.full(width, size)
    np.minimum.at(first_use, column, np.where(real, np.arange(size), size)[row])
    closeness = counts.row_sums(topic) / root
    return {
        "title words": title_words / (np.count_nonzero(in_title) or 1),
        "title density": title_words / distinct,
        "title phrases": _title_phrases(document, title),
        "heading words": counts.row_sums((in_heading * idf)[column]) / root,
        "on topic": closeness / (closeness.max() or 1),
        "introduces topics": counts.row_sums(topic * (first_use[column] == row)) / root,
        "rare words": counts.row_sums(idf[column]) / distinct,
    }


def _title_phrases(document: Document, in_title: Mask) -> Floats:
    """The share of the title's pairs of adjacent words that each sentence has."""
    tokens = document.tokens
    pairs = tokens.key[:-1] << 32 | tokens.key[1:]
    title = np.sort(pairs[in_title[:-1] & in_title[1:]][:-1])  # the last pair has the line end
    if not len(title):
        return np.zeros(len(document.sentences))
    rows = tokens.sentence[1:][title.take(title.searchsorted(pairs), mode="clip") == pairs]
    found = np.bincount(rows[rows >= 0], minlength=len(document.sentences))
    return np.minimum(found / len(title), 1)
