"""Tags for a post, from those of similar posts, from what it mentions, and from its keywords."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..ranking.base import Floats
from ..ranking.weights import load_weights
from ..statistics import Frequencies
from ..text import Document
from .mentions import Mentions, main_terms, tag_key
from .regression import chance, fit_chance

MOST_TAGS = 2000
NEIGHBOURS = 8
LEAST_CHANCE = 0.08  # of a tag that the post does not mention
PENALTY = 5.0
_LEAST_VOTES = 0.04
_MOST_CANDIDATES = 60
_OFTEN = 3  # mentions


class TagRecord(NamedTuple):
    """A site's tag. Of the examples that mention it, how many were given it?"""

    name: str
    mentioned: int = 0
    mentioned_and_given: int = 0
    stressed: int = 0  # mentioned often, or in the title
    stressed_and_given: int = 0


class TaggedPost(NamedTuple):
    category: str
    tags: tuple[int, ...]  # indexes into `Tagger.tags`
    terms: Mapping[str, int]


class Reading(NamedTuple):
    """What is seen of a post, whether it is an example or is to be tagged."""

    category: str
    terms: Mapping[str, int]
    keywords: Mapping[str, str]  # by key, best first
    mentions: Mapping[str, tuple[int, bool]]  # by key: how many, and whether in the title

    @classmethod
    def of(
        cls, document: Document, keywords: Iterable[str], keys: Iterable[str], site: Frequencies
    ) -> "Reading":
        mentions, spellings = Mentions(document), {tag_key(word): word for word in keywords}
        counts = {key: mentions.count(key) for key in [*keys, *spellings]}
        return cls(
            document.category or "",
            main_terms(document, site),
            spellings,
            {key: (count, mentions.in_title(key)) for key, count in counts.items() if count},
        )

    def weight_of(self, key: str) -> float:
        words = key.split() or [key]
        return sum(self.terms.get(word, 0) for word in words) / len(words) / 300

    def stresses(self, key: str) -> bool:
        count, in_title = self.mentions.get(key, (0, False))
        return in_title or count >= _OFTEN


@dataclass(frozen=True)
class Tagger:
    tags: tuple[TagRecord, ...] = ()
    posts: tuple[TaggedPost, ...] = ()
    weights: Mapping[str, float] = field(default_factory=dict)  # the shipped ones if empty

    def suggest(
        self,
        document: Document,
        keywords: Sequence[str],
        site: Frequencies,
        known: Iterable[str] | None,
        limit: int,
    ) -> list[str]:
        """The likeliest tags, with the site's own before new ones."""
        own = {key: self.tags[number].name for key, number in self.numbers.items()}
        if known is not None:
            usual = set(own.values())
            own = {tag_key(name): name for name in sorted(known, key=usual.__contains__)}
        reading = Reading.of(document, keywords, own, site)
        keys, features = self.candidates(reading)
        weights = self.weights or load_weights("tags")["tags"]
        chances = chance(np.dot([weights.get(n, 0.0) for n in features], [*features.values()]))
        # Being common is no reason to offer a tag, unless most posts of the kind have it.
        has_reason = (features["votes"] >= _LEAST_VOTES) | (features["share of the category"] > 0.7)
        is_likely = (features["mentioned"] > 0) | has_reason & (chances >= LEAST_CHANCE)
        likely = [
            keys[index]
            for index in np.argsort(-chances, kind="stable").tolist()
            if keys[index] in reading.keywords or (keys[index] in own and is_likely[index])
        ][:limit]
        new = [word for key, word in reading.keywords.items() if key in likely and key not in own]
        return [own[key] for key in likely if key in own] + new

    def candidates(
        self, reading: Reading, without: int | None = None
    ) -> tuple[list[str], dict[str, Floats]]:
        """Keys and their features. `without` names the example that is being read, to forget it."""
        counted = np.ones(len(self.posts))
        if without is not None:
            counted[without] = 0
        similarity = self._similarity(reading.terms) * counted
        near = np.zeros(len(counted))
        nearest = np.argsort(-similarity, kind="stable")[:NEIGHBOURS]
        near[nearest] = similarity[nearest] ** 2
        alike = counted * np.array([post.category == reading.category for post in self.posts])
        uses = self._totals(counted)
        share = uses / (counted.sum() + 3)
        votes = self._totals(near) / (near.sum() + 0.02)
        in_category = (self._totals(alike) + 3 * share) / (alike.sum() + 3)

        promise = votes + in_category / 2
        names = list(self.numbers)
        best = np.argsort(-promise, kind="stable")[: _MOST_CANDIDATES // 3].tolist()
        mentioned = sorted(reading.mentions, key=lambda key: reading.mentions[key], reverse=True)
        if without is not None:  # a tag that only this example has would give itself away
            mentioned = [key for key in mentioned if uses[self.numbers.get(key, -1)]]
        keys = [*reading.keywords, *(names[n] for n in best if uses[n]), *mentioned]
        keys = list(dict.fromkeys(keys))[: _MOST_CANDIDATES + len(reading.keywords)]
        at = np.array([self.numbers.get(key, -1) for key in keys], np.intp)

        count = np.array([reading.mentions.get(key, (0, 0))[0] for key in keys], np.float64)
        in_title = np.array([reading.mentions.get(key, (0, 0))[1] for key in keys], np.float64)
        named, stressed = count > 0, np.array([reading.stresses(key) for key in keys], bool)
        record = self._records[at].T.copy()
        if without is not None:
            given = np.isin(at, self.posts[without].tags)
            record -= np.array([named, named & given, stressed, stressed & given]) * (at >= 0)
        ranks = {key: rank for rank, key in enumerate(reading.keywords, 1)}
        keyword = np.array([1 / ranks.get(key, np.inf) for key in keys])
        is_new = uses[at] == 0
        unnamed = (uses[at] - record[1] + 0.1) / (counted.sum() - record[0] + 3)
        return keys, {
            "any": np.ones(len(keys)),
            "new": 1.0 * is_new,
            "votes": votes[at],
            "root of votes": np.sqrt(votes[at]),
            "mean similarity": (self._totals(similarity) / (uses + 0.5))[at] * 5,
            "share": np.log(share[at] + 0.002) * ~is_new,
            "share of the category": np.sqrt(in_category[at]),
            "mentioned": 1.0 * named,
            "mentions": np.log1p(count),
            "in title": in_title,
            "given if mentioned": named * _log_odds((record[1] + 0.2) / (record[0] + 1.5)),
            "given if stressed": stressed * _log_odds((record[3] + 0.4) / (record[2] + 1.5)),
            "given if not mentioned": ~named * _log_odds(unnamed),
            "weight of its words": np.sqrt([reading.weight_of(key) for key in keys]),
            "keyword": np.sqrt(keyword),
            "new keyword": np.sqrt(keyword) * is_new,
        }

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {tag_key(tag.name): number for number, tag in enumerate(self.tags)}

    def _similarity(self, terms: Mapping[str, int]) -> Floats:
        cosines = np.zeros(len(self.posts))
        for term in terms.keys() & self._postings.keys():
            posts, values = self._postings[term]
            cosines[posts] += values * terms[term]  # whole numbers, so their order is no matter
        return cosines / 1e6

    def _totals(self, by_post: Floats) -> Floats:
        """Add up a value by tag. The last total, always 0, is for a new tag."""
        posts, tags = self._pairs
        return np.bincount(tags, by_post[posts], len(self.tags) + 1).astype(np.float64)

    @cached_property
    def _postings(self) -> dict[str, np.ndarray]:
        found = defaultdict(list)
        for number, post in enumerate(self.posts):
            for term, value in post.terms.items():
                found[term].append((number, value))
        return {term: np.array(pairs).T for term, pairs in found.items()}

    @cached_property
    def _pairs(self) -> np.ndarray:
        pairs = [(number, tag) for number, post in enumerate(self.posts) for tag in post.tags]
        return np.array(pairs, np.intp).reshape(-1, 2).T

    @cached_property
    def _records(self) -> Floats:
        return np.array([tag[1:] for tag in (*self.tags, TagRecord(""))], np.float64)


def commonest_tags(names: Iterable[str]) -> dict[str, str]:
    """A site's tags by key, each as it is most often spelt."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for name in names:
        spellings[tag_key(name)][name] += 1
    keys = sorted(spellings, key=lambda key: -spellings[key].total())[:MOST_TAGS]
    return {key: spellings[key].most_common(1)[0][0] for key in keys}


def count_tags(names: Mapping[str, str], examples: Sequence[tuple[Reading, set[str]]]) -> Tagger:
    """A tagger with the shipped weights. Each example has the keys of its author's tags."""
    numbers = {key: number for number, key in enumerate(names)}
    records = np.zeros((len(names), 4), int)
    posts = []
    for reading, given in examples:
        for key in reading.mentions.keys() & names.keys():
            stressed, is_given = reading.stresses(key), key in given
            records[numbers[key]] += [1, is_given, stressed, stressed and is_given]
        tags = tuple(sorted(numbers[key] for key in given if key in numbers))
        posts.append(TaggedPost(reading.category, tags, reading.terms))
    rows = zip(names.values(), records.tolist(), strict=True)
    return Tagger(tuple(TagRecord(name, *row) for name, row in rows), tuple(posts))


def trials(
    tagger: Tagger, examples: Sequence[tuple[Reading, set[str]]]
) -> tuple[list[str], Floats, Floats]:
    """Tag each example from the others: the features' names, their rows, and which were right."""
    rows, hits = [], []
    for number, (reading, given) in enumerate(examples):
        keys, features = tagger.candidates(reading, without=number)
        rows.append(np.array(list(features.values())).T)
        hits += [key in given for key in keys]
    return list(features), np.vstack(rows), np.array(hits, np.float64)


def learn_tags(names: Mapping[str, str], examples: Sequence[tuple[Reading, set[str]]]) -> Tagger:
    if not examples:
        return Tagger()
    tagger, shipped = count_tags(names, examples), load_weights("tags")["tags"]
    features, rows, hits = trials(tagger, examples)
    weights = fit_chance(rows, hits, np.array([shipped.get(n, 0.0) for n in features]), PENALTY)
    return replace(tagger, weights=dict(zip(features, weights.round(3).tolist(), strict=True)))


def _log_odds(share: Floats) -> Floats:
    return np.log(share / (1 - share))
