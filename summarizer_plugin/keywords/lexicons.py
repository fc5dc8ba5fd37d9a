"""The words that mark each category of a site, for `cooccurrence`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from ..text import Document
from .textrank import textrank_keywords

#: For each category, its terms, each with a word that it stands for: {"cach": "caching"}.
Lexicons = dict[str, dict[str, str]]

MOST_GINI = 0.2


def build_lexicons(documents: Iterable[Document]) -> Lexicons:
    """Posts without a category form the category ""."""
    posts = Counter[str]()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    words: dict[str, str] = {}
    for document in documents:
        keywords = textrank_keywords(document)
        posts[document.category or ""] += 1
        counts[document.category or ""].update(iter(keywords))
        words.update(keywords)
    chosen = choose_terms(posts, counts)
    return {category: {term: words[term] for term in chosen[category]} for category in chosen}


def choose_terms(
    posts: Mapping[str, int], counts: Mapping[str, Counter[str]]
) -> dict[str, list[str]]:
    """Keep a category's frequent keywords, and the rarer ones that other categories hardly use."""
    everywhere, all_posts = Counter[str](), sum(posts.values())
    for found in counts.values():
        everywhere.update(found)

    def belongs(term: str, count: int, size: int) -> bool:
        if count > size / 50:
            return True
        own = round(1000 * count / size)
        other = round(1000 * (everywhere[term] - count) / max(all_posts - size, 1))
        return own > max(1, other) and _gini(own, other) < MOST_GINI

    return {
        category: sorted(term for term in found if belongs(term, found[term], posts[category]))
        for category, found in counts.items()
    }


def _gini(own: int, other: int) -> float:
    return 1 - (own / (own + other)) ** 2 - (other / (own + other)) ** 2
