"""The query that finds posts like a given one."""

import math
from collections import Counter
from collections.abc import Sequence

from summarizer_plugin import Statistics

from .query import Condition, Phrase, Query
from .tokens import tokens

TERMS = 12
KEYWORDS = 10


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
