"""Score the candidate phrases, and spell the best as the author did."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..text import Document
from ..text.document import Tokens
from ..text.kinds import Kind
from ..text.scripts import has_cjk
from .base import Context, Floats
from .phrases import Phrases, find_phrases, phrase_features
from .weights import Weights, load_weights

_SHORT, _LONG = 200, 600  # in tokens
_EVERYWHERE_PENALTY = 20
_USER_WORD_BONUS = 1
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
    long, short = weights[document.language], weights[f"{document.language} short"]
    share = shortness(document)
    blend = [share * short.get(name, 0) + (1 - share) * long.get(name, 0) for name in features]
    scores = np.array(blend) @ np.array(list(features.values()), np.float64)
    scores += sum(weight * features[name] for name, weight in _EDITORIAL.items())
    end = phrases.start + phrases.size - 1
    scores += _USER_WORD_BONUS * ((tokens.kind[end] == Kind.USER.value) & (phrases.size == 1))
    both_ends = np.minimum(everywhere[tokens.term[phrases.start]], everywhere[tokens.term[end]])
    return _choose(tokens, phrases, scores - _EVERYWHERE_PENALTY * both_ends, limit)


def shortness(document: Document) -> float:
    """1 for an abstract, whose keywords are phrases used once; 0 for a post, which repeats them."""
    return min(1, max(0, (_LONG - len(document.tokens.term)) / (_LONG - _SHORT)))


def used_everywhere(context: Context) -> Floats:
    """For each term, from 0 (in at most two thirds of the site's posts) to 1 (in all of them)."""
    posts = context.frequencies.documents
    return np.maximum(0, 3 * context.site_counts / (posts + 2) - 2) ** 2


def _choose(tokens: Tokens, phrases: Phrases, scores: Floats, limit: int) -> list[str]:
    """The best phrases, leaving out near-copies of better ones."""
    chosen: dict[str, str] = {}
    for index in np.argsort(-scores, kind="stable").tolist():
        span = slice(phrases.start[index], phrases.start[index] + phrases.size[index])
        terms = [tokens.terms[term] for term in tokens.term[span].tolist()]
        # Spaces keep "go" out of "django"; Chinese has no such bounds.
        key = "".join(term if has_cjk(term) else f" {term} " for term in terms)
        key = key.replace("-", "  ").replace("_", "  ")
        if any(_is_near_copy(key, other) for other in chosen):
            continue
        words = [tokens.words[word] for word in tokens.word[span].tolist()]
        chosen[key] = _spelling(tokens, words)
        if len(chosen) == limit:
            break
    return list(chosen.values())


def _is_near_copy(one: str, other: str) -> bool:
    """Does one hold the other, or end with the word that the other starts with?"""
    ours, theirs = one.split(), other.split()
    return one in other or other in one or ours[-1] == theirs[0] or ours[0] == theirs[-1]


def _spelling(tokens: Tokens, words: list[str]) -> str:
    """The commonest spelling. Capitals in the title or at a line's start say little."""
    parts = " ".join(words).removesuffix("'s").split()
    title_end = tokens.source.index("\n")
    votes: dict[str, int] = defaultdict(int)
    for start, end in islice(_occurrences(tokens.folded, parts), 4):
        is_free = start > title_end and tokens.source[start - 1] != "\n"
        votes[tokens.source[start:end]] += 10 if is_free else 1 + (start > title_end)
    return max(votes, key=votes.__getitem__, default=" ".join(parts))


def _occurrences(text: str, parts: list[str]) -> Iterator[tuple[int, int]]:
    """Where the parts stand in a row, with or without spaces, and not inside a longer word."""
    start = -1
    while (start := text.find(parts[0], start + 1)) >= 0:
        end = start
        for part in parts:
            end += text[end] == " "
            if not text.startswith(part, end):
                break
            end += len(part)
        else:
            if not (_is_inside_word(text, start) or _is_inside_word(text, end)):
                yield start, end


def _is_inside_word(text: str, at: int) -> bool:
    pair = text[at - 1] + text[at]
    return pair.isalnum() and not has_cjk(pair)
