"""Finds the posts that are like a given one."""

import math
from collections import Counter
from collections.abc import Sequence

from ..index.query import Condition, Phrase, Query
from ..index.tokens import tokens
from ..statistics import Statistics
from .scope import Scope

TERMS = 12
KEYWORDS = 10
DESCRIPTION_CHARS = 2000
# Of the points on offer. One word in common, in passing, does not make a post related.
LEAST_SHARE = 0.05


def related_keys(
    scope: Scope, title: str, summary: str, keywords: Sequence[str], limit: int
) -> list[str]:
    """Return the closest posts first. The scope should leave the post itself out."""
    description = "\n".join([title, *keywords, summary])[:DESCRIPTION_CHARS]
    query = like(scope.summarizer.terms(description), keywords, scope.index)
    matches = scope.best(query, limit) if query and limit > 0 else []
    least = LEAST_SHARE * sum(points for _, points in query.bonuses)
    return [key for key, score in matches if score >= least]


def like(terms: Sequence[str], keywords: Sequence[str], statistics: Statistics) -> Query:
    """Reward a post for each telling term that it uses, and more for keywords that it shares.

    `terms` are those of the title, keywords and summary, with repeats.
    """
    repeats = Counter(terms)
    known = statistics.frequencies(repeats)
    weights = {
        term: math.sqrt(repeats[term]) * math.log(1 + known.documents / count)
        for term, count in known.counts.items()
    }
    # A term that only this post has would find nothing.
    telling = sorted(weights, key=lambda term: (known.counts[term] < 2, -weights[term], term))
    bonuses = [(Condition.of_terms([term]), weights[term]) for term in telling[:TERMS]]
    for term in telling[:TERMS]:
        if found := tokens(term):
            in_labels = Condition(((Phrase(found),),), ("title", "keywords"))
            bonuses.append((in_labels, 2 * weights[term]))
    usual = sum(weights.values()) / len(weights) if weights else 1
    for found in filter(None, dict.fromkeys(map(tokens, keywords[:KEYWORDS]))):
        bonuses.append((Condition(((Phrase(found),),), ("keywords",)), usual))
    return Query(bonuses=tuple((condition, round(100 * weight)) for condition, weight in bonuses))
