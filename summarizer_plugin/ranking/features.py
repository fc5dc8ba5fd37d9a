"""What `bm25` measures in each sentence. Each feature is one array with a value a sentence."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..text import Document, Role, fold
from ..text.document import IN_HEADING, IN_TITLE
from .base import Context, Floats
from .cues import CLOSING_HEADING, Cue
from .objections import Objections
from .selection import DEFAULT_CHARS
from .solver import Sparse, bm25_graph, textrank

Features = dict[str, NDArray[Any]]
Mask = NDArray[np.bool_]

_ROLE = {role: number for number, role in enumerate(Role)}

# Places, in sentences.
_OPENING = 12  # how far down to look for the first real sentence
_EARLY = 15
_ENDING = 5
# Lengths, as shares of the default summary's.
_VERY_SHORT, _VERY_LONG = 0.2, 0.6
_LEAST_FINISHED, _LEAST_UNFINISHED = 0.08, 0.3  # of a real sentence, with and without a stop
# Added before a logarithm or a division, so that a few words cannot swing the result.
_LENGTH_PADDING, _WALK_PADDING, _PRIOR_PADDING = 0.02, 0.05, 0.01
_TERM_PADDING, _PAIR_PADDING = 2, 3
_DAMPING, _TOLERANCE = 0.6, 0.1  # the walk is only one feature, so it may be rough
_HALF_TRUST_POSTS = 5  # a site of this size counts as much as the post itself
_OWN_IDF_SCALE = 0.6  # brings the post's own IDF to the range of a site's
_HEADING_CHARS = 24
_HASH_FACTOR, _BUCKETS_A_PAIR, _LEAST_BUCKETS = 1_000_003, 16, 1009


def sentence_features(context: Context, counts: Sparse, objections: Objections) -> Features:
    document = context.document
    lengths = np.fromiter(map(len, document.sentences), np.float64)
    lengths /= DEFAULT_CHARS[document.language]
    wording = _wording(context)
    real = _real_sentences(lengths, wording["unfinished"], objections)
    place = real.cumsum() - real  # bylines and notices do not push the opening down
    features = {
        "length": np.log(lengths + _LENGTH_PADDING),
        "very short": np.maximum(0, 1 - lengths / _VERY_SHORT),
        "very long": np.log(np.maximum(lengths / _VERY_LONG, 1)),
        **wording,
        **_layout(document, real, place),
    }
    features["speaks of itself early"] = wording["speaks of itself"] & (place < _EARLY)
    idf = _idf(context, counts)
    features |= _content(document, counts, idf, real)
    prior = (1 / (1 + place) + features["title share"] + wording["speaks of itself"] / 2) * real
    prior += _PRIOR_PADDING
    walk = textrank(
        bm25_graph(counts, idf), prior / prior.mean(), damping=_DAMPING, tolerance=_TOLERANCE
    )
    features["graph"] = np.log(walk + _WALK_PADDING)
    return features


def _idf(context: Context, counts: Sparse) -> Floats:
    """From 0 to 1: the site's IDF, blended with the post's own while the site is small."""
    posts, size = context.frequencies.documents, counts.shape[0]
    found_in = np.bincount(counts.columns, minlength=counts.shape[1])
    own = 1 - np.log(found_in + 1) / np.log(size + 1) / 2
    trust = posts / (posts + _HALF_TRUST_POSTS)
    site = 1 - np.log(context.site_counts) / np.log(posts + 2)
    return trust * site + (1 - trust) * own * _OWN_IDF_SCALE


def _real_sentences(lengths: Floats, unfinished: Mask, objections: Objections) -> Mask:
    real = lengths > np.where(unfinished, _LEAST_UNFINISHED, _LEAST_FINISHED)
    real[list(objections.boilerplate)] = False
    found = 0
    for index in np.flatnonzero(real[:_OPENING]).tolist():
        real[index] = not objections.is_aside(index)
        found += real[index].item()
        if found == 2:
            break
    return real


def _wording(context: Context) -> Features:
    cue, row = context.cues, context.document.tokens.sentence
    size = len(context.document.sentences)

    def sentences_with(tokens: Mask) -> Mask:
        found = np.zeros(size + 3, bool)  # the last three take the negative places
        found[row[: len(tokens)][tokens]] = True
        return found[:size]

    piece = cue == Cue.PIECE
    itself = (cue[:-2] == Cue.ITSELF) | (cue[:-2] == Cue.THIS) & (piece[1:-1] | piece[2:])
    speaks, purpose = sentences_with(itself), sentences_with(cue == Cue.PURPOSE)
    # A sentence's last token stands just before its line end.
    last = cue[np.flatnonzero((row != np.append(row[1:], IN_TITLE)) & (row >= 0)) - 1]
    return {
        "speaks of itself": speaks,
        "states a purpose": purpose,
        "states its own purpose": speaks & purpose,
        "question": last == Cue.QUESTION,
        "has a colon": sentences_with(cue == Cue.COLON),
        "unfinished": (last != Cue.STOP) & (last != Cue.QUESTION),
    }


def _layout(document: Document, real: Mask, place: NDArray[np.intp]) -> Features:
    blocks, block = document.blocks, document.sentence_blocks
    role = np.array([_ROLE[each.role] for each in blocks])
    headings = np.flatnonzero(role == _ROLE[Role.HEADING])
    role = role[block]
    section = headings.searchsorted(block)
    closing = [False] + [
        bool(CLOSING_HEADING.search(fold(blocks[h].text[:_HEADING_CHARS]))) for h in headings
    ]
    lead = (real & (role == _ROLE[Role.PARAGRAPH])).argmax()
    introduction = (section <= section[lead]) & (section[lead] < section[-1])
    return {
        "place": np.log1p(place),
        "near the top": 1 / (1 + place),
        "first paragraph": block == block[lead],
        "introduction": introduction,
        "ends the introduction": block == block[introduction].max(initial=-1),
        "above the fold": np.array([each.teaser for each in blocks])[block],
        "conclusion": np.array(closing)[section],
        "near the end": place > place[-1] - _ENDING,
        "paragraph length": np.log(np.bincount(block)[block]),
        "opens a paragraph": block != _shifted(block, 1, -1),
        "list item": role == _ROLE[Role.ITEM],
        "quotation": role == _ROLE[Role.QUOTE],
        "side note": role == _ROLE[Role.NOTE],
    }


def _content(document: Document, counts: Sparse, idf: Floats, real: Mask) -> Features:
    tokens, (size, width) = document.tokens, counts.shape
    row, column = counts.rows, counts.columns

    def uses(terms: NDArray[np.intp]) -> NDArray[np.intp]:
        return np.bincount(terms + 1, minlength=width + 1)[1:]

    def total(by_term: NDArray[Any]) -> Floats:
        return counts.row_sums(by_term[column])

    # With no title, the first real sentence is the best guess at one.
    title = tokens.sentence == (IN_TITLE if document.title else real.argmax())
    in_title = uses(tokens.term[title]) > 0
    in_heading = uses(tokens.term[tokens.sentence == IN_HEADING]) > 0
    distinct = np.bincount(row, minlength=size) + _TERM_PADDING
    title_words = total(in_title)
    title_share = total(in_title * idf) / (idf @ in_title or 1)
    topic = np.log(np.maximum(uses(tokens.term), 1)) * idf
    topic /= np.sqrt(topic @ topic) or 1
    closeness = total(topic) / np.sqrt(distinct)
    first_use = np.full(width, size)
    np.minimum.at(first_use, column, np.where(real[row], row, size))
    return {
        "title share": title_share,
        "title words": title_words / (in_title.sum() or 1),
        "title density": title_words / distinct,
        "title phrases": _title_phrases(document, title),
        "repeated phrases": _repeated_phrases(document),
        "title in the next": _shifted(title_share, -1, 0),
        "title in the last": _shifted(title_share, 1, 0),
        "heading words": total(in_heading * idf) / np.sqrt(distinct),
        "on topic": closeness / (closeness.max() or 1),
        "introduces topics": counts.row_sums(topic[column] * (first_use[column] == row))
        / np.sqrt(distinct),
        "rare words": total(idf) / distinct,
    }


def _title_phrases(document: Document, in_title: Mask) -> Floats:
    """The share of the title's pairs of adjacent words that each sentence has."""
    tokens = document.tokens
    title = tokens.word[in_title][:-1]
    position = np.full(len(tokens.words), -2)
    position[title] = np.arange(len(title))
    position = position[tokens.word]
    rows = tokens.sentence[1:][position[1:] == position[:-1] + 1]
    pairs = np.bincount(rows[rows >= 0], minlength=len(document.sentences))
    return np.minimum(pairs / max(len(title) - 1, 1), 1)


def _repeated_phrases(document: Document) -> Floats:
    """How often, on a log scale, the post uses the sentence's pairs of adjacent words."""
    tokens, size = document.tokens, len(document.sentences)
    is_term = tokens.term >= 0
    at = np.flatnonzero((is_term[:-1] | is_term[1:]) & (tokens.sentence[1:] >= 0))
    # Counting in hashed buckets is far quicker than sorting, and collisions are only noise.
    buckets = _BUCKETS_A_PAIR * len(at) + _LEAST_BUCKETS
    pairs = (tokens.word[at] * _HASH_FACTOR + tokens.word[at + 1]) % buckets
    rows = tokens.sentence[at + 1]
    uses = np.bincount(rows, np.log(np.bincount(pairs)[pairs]), size)
    return uses / (np.bincount(rows, minlength=size) + _PAIR_PADDING)


def _shifted(values: NDArray[Any], by: int, fill: int) -> NDArray[Any]:
    return np.concatenate(([fill], values[:-1]) if by > 0 else (values[1:], [fill]))
