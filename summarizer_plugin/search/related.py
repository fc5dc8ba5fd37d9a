"""Finds the posts that are like a given one."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product, takewhile

from ..index import IndexedPost, Query
from ..index.posts import IN_KEYWORDS, IN_TITLE
from ..index.tokens import terms_of_phrase, tokens
from ..text import fold
from .listing import Listing, Offer, candidates, offers
from .scope import Scope

TERMS = 100
LABEL_TERMS = 10  # So many are also looked for in titles and keywords.
READ_CHARS = 6000
HEADLINE_REPEATS = 8
POWER, RARITY, LABELS = 1.5, 0.1, 1.5
LEAST_SHARE = 0.12  # Of a post's telling words. With less in common, another is not related.


def related(scopes: Sequence[Scope], post: IndexedPost, limit: int = 5) -> list[Offer]:
    """Return the closest posts first. `post` is of the first scope, and is itself left out."""
    if not scopes or limit < 1:
        return []
    index, terms = scopes[0].index, scopes[0].summarizer.terms
    counts = Counter(terms(f"{post.summary}\n{post.text}"[:READ_CHARS]))
    counts.update(terms(f"{post.title}\n{post.names}"[:READ_CHARS]) * HEADLINE_REPEATS)
    itself = scopes[0].identify(post.key)
    with index.reading():
        known = index.frequencies(counts)
        uses = {word: (1 + math.log(count)) ** POWER for word, count in counts.items()}
        rarity = {word: _idf(known.counts.get(word, 1), known.documents) for word in counts}
        telling = {word: uses[word] * rarity[word] for word in counts}
        best = sorted(counts, key=telling.__getitem__, reverse=True)
        # A word that only this post has would find nothing.
        shared = [word for word in best if known.counts.get(word, 0) > post.live][:TERMS]
        query = _like({word: uses[word] * rarity[word] ** RARITY for word in shared})
        scored = takewhile(lambda each: each.match.score > 0, candidates(scopes, query, 4 * limit))
        found = (each for each in scored if each.scope.identify(each.match.key) != itself)
        closest = offers(Listing(found, query).read(0, limit))
    least = LEAST_SHARE * sum(telling[word] for word in best[:TERMS])
    return [each for each in closest if _overlap(each.post, shared, telling) > least]


def _like(words: dict[str, float]) -> Query:
    weights: dict[str, float] = defaultdict(float)
    for place, (word, weight) in enumerate(words.items()):
        is_stem = word.isascii() and word.isalpha()
        form = (word,) if is_stem else terms_of_phrase(tokens(word))[:3]
        marks = ["", IN_TITLE, IN_KEYWORDS] if place < LABEL_TERMS else [""]
        for mark, term in product(marks, form):
            weights[mark + term] += weight / len(form) * (LABELS if mark else 1)
    return Query(weights)


def _overlap(other: IndexedPost, words: list[str], telling: dict[str, float]) -> float:
    """Weigh the words that another post has too. One use in passing counts half."""
    text = fold(other.whole_text[: 2 * READ_CHARS])
    uses = ((word, text.count(word.removesuffix("i"))) for word in words if len(word) > 1)
    return sum(telling[word] * count / (count + 1) for word, count in uses)


def _idf(posts: int, documents: int) -> float:
    return math.log(1 + max(documents - posts + 0.5, 0) / (posts + 0.5))
