"""Finds the posts that are like a given one."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product, takewhile

from ..index import IndexedPost, Query
from ..index.posts import IN_KEYWORDS, IN_TITLE
from ..index.tokens import terms_of_phrase, tokens
from ..statistics import Frequencies
from ..text import fold
from .listing import Listing, Offer, candidates, offers
from .scope import Scope

TERMS = 100
LABEL_TERMS, LABEL_WEIGHT = 10, 1.5  # So many are also looked for in titles and keywords.
READ_CHARS = 6000
HEADLINE_REPEATS = 8
SPARE = 7  # So many more than are wanted are compared in both directions.
MUTUAL = 0.7
LEAST_SHARED = 0.16  # The two directions together. With less, a post is not related.


def related(scopes: Sequence[Scope], post: IndexedPost, limit: int = 5) -> list[Offer]:
    """Return the closest posts first. `post` is of the first scope, and is itself left out."""
    if not scopes or limit < 1:
        return []
    index, terms = scopes[0].index, scopes[0].summarizer.terms
    counts = Counter(terms(f"{post.summary}\n{post.text}"[:READ_CHARS]))
    counts.update(terms(_headline(post)) * HEADLINE_REPEATS)
    uses = {word: (1 + math.log(count)) ** 2 for word, count in counts.items()}
    itself = scopes[0].identify(post.key)
    with index.reading():
        known = index.frequencies(counts)
        telling = {word: uses[word] * _idf(word, known) for word in counts}
        best = sorted(counts, key=telling.__getitem__, reverse=True)
        # A word that only this post has would find nothing.
        shared = [word for word in best if known.counts.get(word, 0) > post.live][:TERMS]
        query = _like({word: uses[word] for word in shared})
        scored = takewhile(
            lambda each: each.match.score, candidates(scopes, query, 4 * limit + SPARE)
        )
        others = (each for each in scored if each.scope.identify(each.match.key) != itself)
        found = Listing(others, query).read(0, limit + SPARE)
        headlines = [{*terms(_headline(each.post))} for each in offers(found)]
        known = index.frequencies(set[str]().union(*headlines))
    whole = sum(telling[word] for word in best[:TERMS])
    ranked: list[tuple[int, float, int, Offer]] = []
    for each, offer, headline in zip(found, offers(found), headlines, strict=True):
        # How much of the other's title and keywords this post speaks of.
        rarity = {word: _idf(word, known) for word in sorted(headline)}
        spoken = sum(idf * counts[word] / (counts[word] + 2) for word, idf in rarity.items())
        back = spoken and spoken / sum(rarity.values())
        if back > LEAST_SHARED or back + _used(offer.post, shared, telling) / whole > LEAST_SHARED:
            closeness = each.match.score / found[0].match.score + MUTUAL * back
            ranked.append((each.scope.tier, -closeness, len(ranked), offer))
    return [offer for *_, offer in sorted(ranked)[:limit]]


def _like(words: dict[str, float]) -> Query:
    weights: dict[str, float] = defaultdict(float)
    for place, (word, weight) in enumerate(words.items()):
        is_stem = word.isascii() and word.isalpha()
        form = (word,) if is_stem else terms_of_phrase(tokens(word))[:3]
        marks = ["", IN_TITLE, IN_KEYWORDS] if place < LABEL_TERMS else [""]
        for mark, term in product(marks, form):
            weights[mark + term] += weight / len(form) * (LABEL_WEIGHT if mark else 1)
    return Query(weights)


def _used(other: IndexedPost, words: list[str], telling: dict[str, float]) -> float:
    """Weigh the words that another post has too. One use in passing counts half."""
    text = fold(other.whole_text[: 2 * READ_CHARS])
    uses = ((word, text.count(word.removesuffix("i"))) for word in words if len(word) > 1)
    return sum(telling[word] * count / (count + 1) for word, count in uses)


def _headline(post: IndexedPost) -> str:
    return f"{post.title}\n{post.names}"[:READ_CHARS]


def _idf(word: str, known: Frequencies) -> float:
    posts = known.counts.get(word, 1)
    return math.log(1 + (max(known.documents - posts, 0) + 0.5) / (posts + 0.5))
