"""What is measured in each candidate, and which candidates are fit to be keywords at all."""

import numpy as np

from ..ranking.base import Context
from ..ranking.cues import Cue
from ..ranking.features import Features
from ..text.boundaries import Ints, Mask
from ..text.document import ELSEWHERE, IN_HEADING, IN_TITLE
from ..text.kinds import Kind
from .candidates import Phrases
from .textrank import term_ranks
from .usage import Usage

_TINY_TOKENS = 60
ANY = 1 << 30
_KINDS = [Kind.CHARACTER, Kind.VERB, Kind.GENERAL, Kind.DERIVED, Kind.ACTION, Kind.NAME]
_KIND_NUMBERS = np.array(_KINDS)[:, None]
_STARTS, _ENDS = ([f"{end} {kind.name.lower()}" for kind in _KINDS] for end in ("starts", "ends"))
_CHARACTER, _ADJECTIVE, _GENERAL, _ACTION = map(
    int, (Kind.CHARACTER, Kind.ADJECTIVE, Kind.GENERAL, Kind.ACTION)
)
_LOOSE = np.array([kind in (Kind.WEAK, Kind.CHARACTER, Kind.DERIVED) for kind in Kind])
_VERY_COMMON, _COMMON, _SURELY_A_NOUN = 8, 6, 6
_FIGURES = np.array([chr(code) in "0123456789@<" for code in range(128)])  # 20 MB, @ada, <br>


def phrase_features(context: Context, usage: Usage, phrases: Phrases) -> tuple[Features, Ints]:
    document, tokens, cues = context.document, context.document.tokens, context.cues
    size, count, offset, uses = phrases.size, phrases.count, phrases.offset, phrases.uses
    abstract = usage.is_abstract
    before, after = uses - 1, uses + size.repeat(count)
    place, total = tokens.sentence[uses], len(tokens.term)
    opens, closes = ~usage.is_modifier[before], ~usage.is_modifier[after]
    pauses = tokens.term[after] < 0
    cue_before, cue_after = cues[before], cues[after]
    by_use = {
        "in title": place == IN_TITLE,
        "in headings": place == IN_HEADING,
        "in tables": place == ELSEWHERE,
        "opens a run": opens,
        "closes a run": closes,
        "whole run": opens & closes,
        "before a pause": pauses,
        "before a colon": cue_after & Cue.COLON > 0,
        "used as a verb": cue_before & Cue.BEFORE_VERB | cue_after & Cue.AFTER_VERB > 0,
        "used as a noun": (cue_before & Cue.BEFORE_NOUN > 0) & pauses,
        "after a number or sign": _FIGURES[np.minimum(usage.initial[before], 127)],
        "name": usage.is_name[uses] & usage.is_name[after - 1],
        "capitals": usage.is_capital[uses] & usage.is_capital[after - 1],
    }
    totals = phrases.totals(np.array([*by_use.values()]))
    shares = dict(zip(by_use, totals / count, strict=True))

    start = uses[offset]
    end, is_phrase, frequency = start + size - 1, size > 1, np.log(count)
    head, tail = tokens.term[start], tokens.term[end]
    first, last = tokens.kind[start], tokens.kind[end]
    in_title, is_once = shares["in title"] > 0, count == 1
    ranks = term_ranks(tokens.term[tokens.term >= 0], loops=True, max_steps=1)
    word_frequency = np.log(tokens.term_counts[head] * tokens.term_counts[tail]) / 2
    on_site = (context.site_commonness[head] + context.site_commonness[tail]) / 2
    common = np.minimum(usage.common[start], usage.common[end]) / 9
    nested = np.maximum.reduceat(phrases.longer, offset) / count * ~is_once
    in_prose = np.minimum.reduceat(np.where(place >= 0, uses, total), offset)
    words = [tokens.words[word] for word in tokens.word[end].tolist()]
    features = {
        **shares,
        "in title": in_title,
        "in headings": np.log1p(totals[1]),
        "frequency": frequency,
        "relative frequency": np.sqrt(count / count.max()),
        "frequency in title": in_title * frequency,
        "used once": is_once,
        "graph": np.log(ranks[head] * ranks[tail]) / 2,
        "word frequency": is_phrase * word_frequency,
        "phrase frequency": is_phrase * frequency,
        "cohesion": is_phrase * np.exp(frequency - word_frequency),
        "nested": nested,
        "always nested": nested > 0.7,
        "phrase": is_phrase,
        "repeated title phrase": is_phrase & in_title & ~is_once,
        "ends the title": end == tokens.line_ends[0] - 1,
        "long phrase": size > 2,
        "first use": np.log((in_prose + 10) / (total + 10)),
        "spread": np.maximum(uses[offset + count - 1] - in_prose, 0) / total,
        "common on the site": on_site,
        "very common on the site": on_site**3,
        "the site's own word": on_site * (1 - common),
        "common word": common * ~is_phrase,
        "common words": common * is_phrase,
        "like a noun": usage.nounlike[end] / 9,
        "word length": ~is_phrase * np.log(np.minimum(list(map(len, words)), 10)),
        "plural": np.array([word[-1] == "s" for word in words]),
        **dict(zip(_STARTS, (first == _KIND_NUMBERS) & is_phrase, strict=True)),
        **dict(zip(_ENDS, last == _KIND_NUMBERS, strict=True)),
    }

    # How many keywords a post may already have, if this candidate is to be added.
    is_name, is_single = shares["name"] > 0.4, ~is_phrase
    is_main = features["relative frequency"] > 0.75
    is_fit = usage.is_noun[end] & (is_name | (shares["used as a verb"] <= 0.5))
    if document.language == "zh":
        # A lone character or an unknown word is often half of one, or two words run together.
        is_loose = [_LOOSE[first], _LOOSE[last]]
        evidence = count + in_title + 2 * (abstract & (first != _CHARACTER) & in_title)
        is_fit |= (
            is_loose[1]
            & (usage.common[end] < _COMMON)
            & (shares["used as a verb"] < 0.3)
            & (evidence > 3)
        )
        is_fit &= ~(is_loose[0] | is_loose[1]) | (evidence > 2)
        is_fit &= is_phrase | (last != _CHARACTER) | in_title & is_main
        for side, neighbours in zip(is_loose, (before, after), strict=True):
            word = tokens.word[neighbours]
            is_same = np.maximum.reduceat(word, offset) == np.minimum.reduceat(word, offset)
            is_fit &= ~(side & is_same & _is_letter(context, neighbours[offset]))
    else:
        is_sure = (usage.nounlike[end] >= _SURELY_A_NOUN) | (usage.common[end] == 0)
        is_fit &= is_phrase | is_name | is_sure | (shares["used as a noun"] > 0.05)
        is_fit &= is_name | (last != _ADJECTIVE)
        is_fit &= is_phrase | in_title & is_main | (last != _GENERAL)
    is_fit &= is_phrase | in_title | (shares["after a number or sign"] < 0.6)
    if abstract:
        return features, np.where(is_fit, ANY, 0)
    is_whole = opens[offset] & closes[offset]
    is_plain_noun = np.where(usage.common[end] > 0, usage.nounlike[end] > 2, last != _ACTION)
    in_text = np.where(is_phrase, is_name & is_whole, is_plain_noun)
    is_fit &= ~is_once | np.where(in_title, usage.is_noun[start] & ((size < 3) | is_name), in_text)
    is_aside = ~in_title & ~is_main
    level = usage.common[end] * (is_single & (shares["capitals"] < 0.7))
    is_fit &= ~(is_aside & (last == _GENERAL) & (level >= _COMMON))
    is_known = (shares["capitals"] > 0.7) & (on_site > 0.5)  # a name that the site often uses
    is_rare = ~in_title & ~is_known & (count + is_phrase <= 2)
    room = np.where(is_rare | is_aside & (level >= _VERY_COMMON), 3, ANY)
    return features, (room - (is_once & is_rare & (total > _TINY_TOKENS))) * is_fit


def _is_letter(context: Context, at: np.ndarray) -> Mask:
    """Is each token one Chinese character, other than a particle?"""
    tokens = context.document.tokens
    words = [tokens.words[word] for word in tokens.word[at].tolist()]
    is_letter = np.array([len(word) == 1 and "\u3400" <= word <= "\u9fff" for word in words])
    return is_letter & (context.cues[at] == 0)
