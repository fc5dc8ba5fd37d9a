"""Score the candidate phrases, and spell the best as the author did."""

from collections import defaultdict

import numpy as np

from ..ranking.base import Context, Floats
from ..ranking.weights import Weights, load_weights
from ..text import Document
from ..text.document import IN_TITLE, Ints, Tokens
from ..text.kinds import Kind
from .candidates import Phrases, find_phrases
from .features import phrase_features
from .fitness import room_for
from .usage import Usage

_ABSTRACT_SHARE = 0.7  # one paragraph may just as well be a short post
_EVERYWHERE, _EVERYWHERE_PENALTY = 0.9, 20  # a share of the site's posts
_USER_WORD_BONUS = 1
_LEAST_CONSIDERED = 5  # so that asking for one keyword cannot give half a name
_SPELLINGS_READ = 8
# Readers mind half a name more than the fitted measure does.
_EDITORIAL = {"always nested": -0.7, "repeated title phrase": 0.7, "used once": -0.5}


def extract_keywords(
    document: Document, context: Context, limit: int, weights: Weights | None = None
) -> list[str]:
    tokens, usage = document.tokens, Usage.of(document)
    if not (phrases := find_phrases(context, usage, limit)):
        return []
    features = phrase_features(context, usage, phrases)
    room = room_for(document, usage, phrases, features)
    weights = weights or load_weights("keywords")
    post, abstract = weights[document.language], weights[f"{document.language} abstract"]
    blend = np.array([post.get(name, 0) + _EDITORIAL.get(name, 0) for name in features])
    if usage.is_abstract:
        blend += [_ABSTRACT_SHARE * (abstract.get(n, 0) - post.get(n, 0)) for n in features]
    scores = blend @ np.array([*features.values()], np.float64)
    start = phrases.start
    scores += _USER_WORD_BONUS * ((tokens.kind[start] == Kind.USER.value) & (phrases.size == 1))
    if posts := context.frequencies.documents:  # the site's own name, unless the post is about it
        ends = context.site_counts[tokens.term[[start, phrases.end]]].min(axis=0)
        scores -= _EVERYWHERE_PENALTY * ((ends > _EVERYWHERE * (posts + 1)) & ~features["in title"])
    chosen = _choose(tokens, phrases, scores, room, max(limit, _LEAST_CONSIDERED))
    return [spelling(tokens, phrases, index) for index in chosen[:limit]]


def _choose(tokens: Tokens, phrases: Phrases, scores: Floats, room: Ints, limit: int) -> list[int]:
    """The best phrases, leaving out near-copies of better ones."""
    ranked = (-scores).argsort(kind="stable")
    order = ranked[room[ranked] > 0].tolist()
    # Whoever asks for more keywords wants weaker ones too.
    places = (room + (limit - _LEAST_CONSIDERED)).tolist()
    starts, sizes = phrases.start.tolist(), phrases.size.tolist()

    def numbers(index: int) -> list[int]:
        return tokens.term[starts[index] : starts[index] + sizes[index]].tolist()

    def outline(index: int) -> str:
        """Spaces keep "go" out of "django"; Chinese has no such bounds."""
        terms = map(tokens.terms.__getitem__, numbers(index))
        joined = "".join([term if term[0] > "\u3040" else f" {term} " for term in terms])
        return joined.replace("-", "  ").replace("_", "  ")

    # The two-word candidates that account for much of the use of both of their words.
    pairs = {}
    for index in order[: 6 * limit]:
        if sizes[index] == 2 and (count := phrases.count.item(index)) > 1:
            halves = numbers(index)
            if count > 0.4 * max(map(tokens.term_counts.item, halves)):
                pairs[frozenset(halves)] = index

    chosen: list[tuple[int, list[int], str]] = []
    for index in order:
        if len(chosen) >= places[index]:
            continue
        own, text = numbers(index), outline(index)
        if any(_is_near_copy(own, text, *other[1:]) for other in chosen):
            continue
        for rank, other in enumerate(chosen if pairs else []):
            # Both halves of a name were about to be chosen: "service", then "mesh".
            if (pair := pairs.get(frozenset(own + other[1]))) is not None:
                chosen[rank] = pair, numbers(pair), outline(pair)
                break
        else:
            chosen.append((index, own, text))
            if len(chosen) == limit:
                break
    return [index for index, _, _ in chosen]


def _is_near_copy(one: list[int], text: str, other: list[int], other_text: str) -> bool:
    """Does one hold the other, or end with the word that the other starts with?"""
    overlaps = one[-1] in other[:-1] or other[-1] in one[:-1]
    return overlaps or text in other_text or other_text in text


def spelling(tokens: Tokens, phrases: Phrases, index: int) -> str:
    """The commonest spelling. Capitals in a title or at a line's start say little."""
    offset, size, count = (
        each.item(index) for each in (phrases.offset, phrases.size, phrases.count)
    )
    source, start = tokens.source, tokens.bounds.item
    votes: dict[str, int] = defaultdict(int)
    for use in phrases.uses[offset : offset + min(count, _SPELLINGS_READ)].tolist():
        spelt = source[start(use) : start(use + size)].rstrip()
        place = tokens.sentence.item(use)
        is_plain = place >= 0 and source[start(use) - 1] != "\n"
        votes[spelt] += 10 if is_plain else 1 if place == IN_TITLE else 2
    return max(votes, key=votes.__getitem__).removesuffix("'s").removesuffix("’s")
