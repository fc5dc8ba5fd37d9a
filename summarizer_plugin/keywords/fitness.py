"""Which candidates an editor would accept as keywords, whatever they score."""

import numpy as np

from ..ranking.features import Features
from ..text import Document
from ..text.boundaries import Ints, Mask
from ..text.document import Tokens
from ..text.kinds import Kind
from ..text.scripts import has_cjk
from .candidates import Phrases
from .usage import Usage

_ANY = 1 << 30
_WEAK_ROOM = 3  # a weak candidate only brings a short list up to this
_TINY_TOKENS = 60
_COMMON, _VERY_COMMON, _SURELY_A_NOUN = 6, 7, 6  # on the scales of `Entries`
_CHARACTER, _ADJECTIVE, _GENERAL, _ACTION = map(
    int, (Kind.CHARACTER, Kind.ADJECTIVE, Kind.GENERAL, Kind.ACTION)
)
_LOOSE = np.array([kind in (Kind.WEAK, Kind.CHARACTER, Kind.DERIVED) for kind in Kind])
_ADJECTIVE_ENDINGS = ("ive", "al", "ic", "ous", "ble", "ed")


def room_for(document: Document, usage: Usage, phrases: Phrases, features: Features) -> Ints:
    """A candidate may join a list that is shorter than its room. An unfit one has none."""
    tokens, size, count = document.tokens, phrases.size, phrases.count
    start, end = phrases.start, phrases.end
    last, common = tokens.kind[end], tokens.common[end]
    in_title, is_once, is_single = features["in title"], features["used once"], size == 1
    is_name, is_main = features["name"] > 0.4, features["relative frequency"] > 0.75
    is_fit = usage.is_noun[end] & (is_name | (features["used as a verb"] <= 0.5))
    if document.language == "zh":
        is_fit = _whole_chinese(tokens, phrases, features, is_fit, usage.is_abstract)
        is_fit &= ~is_single | (last != _CHARACTER) | in_title & is_main & (common < _COMMON)
    else:
        is_fit &= _english_nouns(tokens, phrases, features, is_name)
        is_fit &= (last != _GENERAL) | np.where(
            is_single,
            in_title & is_main,
            usage.is_abstract | in_title | (tokens.kind[start] != _GENERAL),
        )
    is_fit &= ~is_single | in_title | (features["after a number or sign"] < 0.6)
    if usage.is_abstract:
        return is_fit * _ANY

    # Two words that meet once may have met by chance.
    is_plain_noun = np.where(common > 0, tokens.nounlike[end] > 2, last != _ACTION)
    in_text = np.where(is_single, is_plain_noun, is_name & (features["whole run"] > 0))
    is_fit &= ~is_once | np.where(in_title, usage.is_noun[start] & ((size < 3) | is_name), in_text)

    is_capital = features["capitals"] > 0.7
    aside = common * (is_single & ~(in_title | is_main | is_capital))
    is_fit &= (last != _GENERAL) | (aside < _COMMON)
    is_known = is_capital & (features["common on the site"] > 0.5)
    is_rare = np.where(
        in_title, is_once & is_single & ~is_name, ~is_known & (count - is_single < 2)
    )
    room = np.where(is_rare | (aside >= _VERY_COMMON), _WEAK_ROOM, _ANY)
    if len(tokens.term) > _TINY_TOKENS:
        room -= is_rare & is_once & ~in_title
    return room * is_fit


def _whole_chinese(
    tokens: Tokens, phrases: Phrases, features: Features, is_noun: Mask, is_abstract: bool
) -> Mask:
    """A lone character or an unknown word is often half of a word, or two run together."""
    first, last = tokens.kind[phrases.start], tokens.kind[phrases.end]
    opens_loose, ends_loose = _LOOSE[first], _LOOSE[last]
    is_phrase, in_title = phrases.size > 1, features["in title"]
    evidence = phrases.count + in_title * (1 + 2 * (is_abstract & (first != _CHARACTER)))
    may_be_noun = (features["used as a verb"] < 0.3) & (
        is_phrase | (tokens.nounlike[phrases.end] > 4)
    )
    is_fit = is_noun | ends_loose & may_be_noun & (evidence > 3)
    is_fit &= ~(opens_loose | ends_loose) | (evidence > 2)

    uses, offset = phrases.uses, phrases.offset
    after = uses + phrases.size.repeat(phrases.count)
    ends_loose |= is_phrase & (phrases.count > 2)
    for is_loose, neighbours in ((opens_loose, uses - 1), (ends_loose, after)):
        key, at = tokens.key[neighbours], neighbours[offset]
        is_same = np.maximum.reduceat(key, offset) == np.minimum.reduceat(key, offset)
        # If it always has the same character beside it, other than a particle, it lacks that.
        doubted = (is_loose & is_fit & is_same & (tokens.cues[at] == 0)).nonzero()[0]
        is_fit[doubted] = [len(w) > 1 or not has_cjk(w) for w in tokens.texts_at(at[doubted])]
    return is_fit


def _english_nouns(tokens: Tokens, phrases: Phrases, features: Features, is_name: Mask) -> Mask:
    end, as_noun = phrases.end, features["used as a noun"]
    is_sure = is_name | (tokens.nounlike[end] >= _SURELY_A_NOUN) | (tokens.common[end] == 0)
    is_sure &= [not word.endswith(_ADJECTIVE_ENDINGS) for word in phrases.last_words]
    is_sure |= is_name & (features["closes a run"] > 0.6)
    is_noun = (phrases.size > 1) | is_sure | (as_noun > 0.05)
    return is_noun & (is_name | (tokens.kind[end] != _ADJECTIVE))
