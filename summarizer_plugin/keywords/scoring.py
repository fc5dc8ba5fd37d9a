"""Score the candidate phrases, and spell the best as the author did."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ..ranking.base import Context, Floats
from ..ranking.weights import Weights, load_weights
from ..text import Document
from ..text.document import Tokens
from ..text.kinds import Kind
from ..text.scripts import has_cjk
from .candidates import Phrases, find_phrases, phrase_features

_ABSTRACT_TOKENS = 400
_ABSTRACT_SHARE = 0.55  # one paragraph may just as well be a short post
_EVERYWHERE_PENALTY = 20
_USER_WORD_BONUS = 1
_LEAST_CONSIDERED = 5  # so that asking for one keyword cannot give half a name
# Readers mind half a name, or two words that met by chance, more than the fitted measure does.
_EDITORIAL = {"always nested": -0.5, "chance pairing": -2.5}


def extract_keywords(
    document: Document, context: Context, limit: int, weights: Weights | None = None
) -> list[str]:
    tokens = document.tokens
    if tokens.term.max() < 0:
        return []
    everywhere = used_everywhere(context)
    phrases = find_phrases(tokens, everywhere, limit)
    features = phrase_features(context, phrases)
    weights = weights or load_weights("keywords")
    post, abstract = weights[document.language], weights[f"{document.language} abstract"]
    share = _ABSTRACT_SHARE * is_abstract(document)
    blend = [share * abstract.get(n, 0) + (1 - share) * post.get(n, 0) for n in features]
    scores = np.array(blend) @ np.array(list(features.values()), np.float64)
    scores += sum(weight * features[name] for name, weight in _EDITORIAL.items())
    end = phrases.start + phrases.size - 1
    scores += _USER_WORD_BONUS * ((tokens.kind[end] == Kind.USER.value) & (phrases.size == 1))
    both_ends = np.minimum(everywhere[tokens.term[phrases.start]], everywhere[tokens.term[end]])
    return _choose(tokens, phrases, scores - _EVERYWHERE_PENALTY * both_ends, limit)


def is_abstract(document: Document) -> bool:
    """An abstract's keywords are phrases that it uses once; a post repeats its own."""
    return len(document.blocks) == 1 and len(document.tokens.term) < _ABSTRACT_TOKENS


def used_everywhere(context: Context) -> Floats:
    """For each term, from 0 (in at most two thirds of the site's posts) to 1 (in all of them)."""
    posts = context.frequencies.documents
    return np.maximum(0, 3 * context.site_counts / (posts + 2) - 2) ** 2


def _choose(tokens: Tokens, phrases: Phrases, scores: Floats, limit: int) -> list[str]:
    """The best phrases, leaving out near-copies of better ones."""
    is_slight = (phrases.size == 1) & (tokens.kind[phrases.start] <= Kind.CHARACTER.value)
    allowed = np.flatnonzero(~is_slight | (phrases.count > 2))
    pairs = _fixed_pairs(tokens, phrases)

    def terms(index: int) -> list[str]:
        return [tokens.terms[term] for term in phrases.spanned(tokens.term, index)]

    chosen: list[tuple[int, list[str]]] = []
    for index in allowed[np.argsort(-scores[allowed], kind="stable")].tolist():
        own = terms(index)
        if any(_is_near_copy(own, other) for _, other in chosen):
            continue
        for rank, (_, other) in enumerate(chosen):
            # Both halves of a name were about to be chosen: "service", then "mesh".
            if (pair := pairs.get(frozenset(own + other))) is not None:
                if not any(_is_near_copy(terms(pair), c) for _, c in chosen if c is not other):
                    chosen[rank] = pair, terms(pair)
                break
        else:
            chosen.append((index, own))
            if len(chosen) == max(limit, _LEAST_CONSIDERED):
                break
    return [
        _spelling(tokens, [tokens.words[word] for word in phrases.spanned(tokens.word, index)])
        for index, _ in chosen[:limit]
    ]


def _fixed_pairs(tokens: Tokens, phrases: Phrases) -> dict[frozenset[str], int]:
    """The two-word candidates that account for much of the use of one of their words."""
    at = np.flatnonzero((phrases.size == 2) & (phrases.count > 1))
    first, second = tokens.term[phrases.start[at]], tokens.term[phrases.start[at] + 1]
    uses = np.bincount(tokens.term + 1)[1:]
    is_fixed = phrases.count[at] > 0.4 * np.maximum(uses[first], uses[second])
    found = np.array([first, second, at]).T[is_fixed].tolist()
    return {frozenset((tokens.terms[a], tokens.terms[b])): index for a, b, index in found}


def _is_near_copy(one: list[str], other: list[str]) -> bool:
    """Does one hold the other, or end with the words that the other starts with?"""
    for size in range(1, min(len(one), len(other))):
        if one[-size:] == other[:size] or other[-size:] == one[:size]:
            return True
    short, long = sorted(map(_spaced, (one, other)), key=len)
    return short in long


def _spaced(terms: list[str]) -> str:
    """Spaces keep "go" out of "django"; Chinese has no such bounds."""
    joined = "".join([term if term[0] > "\u3040" else f" {term} " for term in terms])
    return joined.replace("-", "  ").replace("_", "  ")


def _spelling(tokens: Tokens, words: list[str]) -> str:
    """The commonest spelling. Capitals in the title or at a line's start say little."""
    parts = " ".join(words).removesuffix("'s").split()
    title_end = tokens.source.index("\n")
    votes: dict[str, int] = defaultdict(int)
    for start, end in _occurrences(tokens.folded, parts):
        spelt = tokens.source[start:end]
        if _is_inside_word(tokens.folded, start) or _is_inside_word(tokens.folded, end):
            votes[spelt] += 0  # a last resort
        elif start < title_end:
            votes[spelt] += 1
        else:
            votes[spelt] += 2 if tokens.source[start - 1] == "\n" else 10
        if votes[spelt] >= 20:
            break
    return max(votes, key=votes.__getitem__, default=" ".join(parts))


def _occurrences(text: str, parts: list[str]) -> Iterator[tuple[int, int]]:
    """Where the parts stand in a row, with or without spaces."""
    start = -1
    while (start := text.find(parts[0], start + 1)) >= 0:
        end = start
        for part in parts:
            while text[end] == " ":
                end += 1
            if not text.startswith(part, end) or (end > start and _is_inside_word(text, end)):
                break
            end += len(part)
        else:
            yield start, end


def _is_inside_word(text: str, at: int) -> bool:
    pair = text[at - 1] + text[at]
    return pair.isalnum() and not has_cjk(pair)
