"""What is measured in each keyword candidate."""

from itertools import repeat

import numpy as np

from ..ranking.base import Context
from ..ranking.features import Features
from ..text.document import ELSEWHERE, IN_HEADING, IN_TITLE
from ..text.kinds import Kind
from ..text.lexicon import Cue
from .candidates import Phrases
from .textrank import first_ranks
from .usage import Usage

_KINDS = [Kind.CHARACTER, Kind.VERB, Kind.GENERAL, Kind.DERIVED, Kind.ACTION, Kind.NAME]
_KIND_NUMBERS = np.array(_KINDS)[:, None]
_STARTS, _ENDS = ([f"{end} {kind.name.lower()}" for kind in _KINDS] for end in ("starts", "ends"))
_FIGURES = np.array([chr(code) in "0123456789@<" for code in range(128)])  # 20 MB, @ada, <br>


def phrase_features(context: Context, usage: Usage, phrases: Phrases) -> Features:
    tokens = context.document.tokens
    size, count, offset, uses = phrases.size, phrases.count, phrases.offset, phrases.uses
    before, after = uses - 1, uses + size.repeat(count)
    place, total = tokens.sentence[uses], len(tokens.term)
    opens, closes = ~usage.is_modifier[before], ~usage.is_modifier[after]
    pauses = tokens.term[after] < 0
    cue_before, cue_after = tokens.cues[before], tokens.cues[after]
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
        "after a number or sign": _FIGURES[np.minimum(tokens.initial[before], 127)],
        "name": usage.is_name[uses] & usage.is_name[after - 1],
        "capitals": usage.is_capital[uses] & usage.is_capital[after - 1],
    }
    totals = np.add.reduceat(np.array([*by_use.values()]), offset, axis=1, dtype=np.int32)
    shares = dict(zip(by_use, totals / count, strict=True))

    start, end, is_phrase, frequency = phrases.start, phrases.end, size > 1, np.log(count)
    head, tail = tokens.term[start], tokens.term[end]
    first, last = tokens.kind[start], tokens.kind[end]
    in_title, is_once = shares["in title"] > 0, count == 1
    ranks = first_ranks(tokens)
    word_frequency = np.log(tokens.term_counts[head] * tokens.term_counts[tail]) / 2
    on_site = (context.site_commonness[head] + context.site_commonness[tail]) / 2
    common = np.minimum(tokens.common[start], tokens.common[end]) / 9
    nested = np.maximum.reduceat(phrases.longer, offset) / count * ~is_once
    in_prose = np.minimum.reduceat(np.where(place >= 0, uses, total), offset)
    words = phrases.last_words
    return {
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
        "like a noun": tokens.nounlike[end] / 9,
        "word length": ~is_phrase * np.log(np.minimum(np.fromiter(map(len, words), int), 10)),
        "plural": np.fromiter(map(str.endswith, words, repeat("s")), bool),
        **dict(zip(_STARTS, (first == _KIND_NUMBERS) & is_phrase, strict=True)),
        **dict(zip(_ENDS, last == _KIND_NUMBERS, strict=True)),
    }
