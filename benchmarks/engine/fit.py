"""Fit the sentence and keyword weights: python -m benchmarks.engine.fit CORPORA

Both are linear models under a softmax over one post's candidates. The target for a sentence
follows its ROUGE-2 against the author's summary; for a phrase, whether the author chose it.
"""

import json
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from summarizer_plugin import Context, Document, Frequencies
from summarizer_plugin.evaluation.metrics import tokens
from summarizer_plugin.keywords.candidates import find_phrases, phrase_features
from summarizer_plugin.keywords.scoring import is_abstract, used_everywhere
from summarizer_plugin.methods.bm25 import measure, profile
from summarizer_plugin.ranking.base import Floats
from summarizer_plugin.ranking.weights import FOLDER, Weights

from .corpora import SUMMARIZER, Post, by_site, load, statistics

COPIED_OPENING_WEIGHT = 0.35  # such a reference teaches little but position


@dataclass(frozen=True)
class Example:
    site: str
    profile: str
    names: list[str]
    features: Floats  # candidates × names
    targets: Floats  # their sum is the example's weight


def sentence_examples(corpora: dict[str, list[Post]]) -> list[Example]:
    examples = []
    for post, frequencies in _with_statistics(corpora):
        if not (post.reference and post.document.sentences):
            continue
        rouges = np.array([post.rouge(sentence) for sentence in post.document.sentences])
        documents = [post.document]
        if post.record.title:
            documents.append(SUMMARIZER.analyze(post.record.body, format=post.record.format))
        for document in documents:
            features, _, objections = measure(_context(document, frequencies))
            fit = np.array([not objections(index, True) for index in range(len(rouges))])
            if best := rouges[fit].max(initial=0):
                weight = best**0.5 * (COPIED_OPENING_WEIGHT if post.copies_opening else 1)
                if document is not post.document:
                    weight /= 10  # blogs with their titles withheld only temper the news
                targets = rouges[fit] ** 3
                if not document.title:  # its budget is filled, and long sentences waste less of it
                    targets *= np.exp(features["length"][fit] / 2)
                matrix = np.array(list(features.values()), np.float32).T[fit]
                targets *= weight / targets.sum()
                examples.append(Example(post.site, profile(document), [*features], matrix, targets))
    return examples


def keyword_examples(corpora: dict[str, list[Post]]) -> list[Example]:
    examples = []
    for post, frequencies in _with_statistics(corpora):
        if not post.keywords:
            continue
        document, words = post.document, post.document.tokens
        context = _context(document, frequencies)
        phrases = find_phrases(words, used_everywhere(context), wanted=5)
        wanted = [tokens(keyword) for keyword in post.keywords]
        spans = [phrases.spanned(words.word, index) for index in range(len(phrases.start))]
        hits = np.array([tokens(" ".join(words.words[w] for w in s)) in wanted for s in spans])
        if hits.any():
            features = phrase_features(context, phrases)
            matrix = np.array(list(features.values()), np.float32).T
            kind = document.language + (" abstract" if is_abstract(document) else "")
            examples.append(Example(post.site, kind, [*features], matrix, hits / (5 + hits.sum())))
    return examples


def fit_sentences(examples: Sequence[Example], without: Collection[str] = ()) -> Weights:
    return _fit_profiles(examples, lambda name: "untitled" in name, 0.008, 0.03, without)


def fit_keywords(examples: Sequence[Example], without: Collection[str] = ()) -> Weights:
    # Most of the Chinese blogs share one subject, so their weights are held back harder.
    penalties = {"en": (0.002, 0.001), "zh": (0.01, 0.03)}
    weights = {}
    for language, (shared, own) in penalties.items():
        fitted = _fit_profiles(examples, lambda name: "abstract" in name, shared, own, without)
        weights |= {name: fitted[name] for name in fitted if name.startswith(language)}
    return weights


def _fit_profiles(
    examples: Sequence[Example],
    family: Callable[[str], bool],
    shared_penalty: float,
    own_penalty: float,
    without: Collection[str],
) -> Weights:
    """Fit both languages together, then let each move away from that as far as its data justify."""
    names = [name for name in examples[0].names if name not in without]
    columns = [examples[0].names.index(name) for name in names]
    posts = Counter(each.site for each in examples)  # a large site must not drown a small one
    examples = [
        replace(e, features=e.features[:, columns], targets=e.targets / posts[e.site] ** 0.7)
        for e in examples
    ]
    shared = {
        key: _fit(
            [e for e in examples if family(e.profile) == key], np.zeros(len(names)), shared_penalty
        )
        for key in {family(each.profile) for each in examples}
    }
    weights = {}
    for name in sorted({each.profile for each in examples}):
        own = _fit([e for e in examples if e.profile == name], shared[family(name)], own_penalty)
        weights[name] = dict(zip(names, (own.round(2) + 0.0).tolist(), strict=True))
    return weights


def _fit(examples: Sequence[Example], centre: Floats, penalty: float) -> Floats:
    """Minimise cross-entropy + penalty × |weights − centre|² / 2."""
    features = np.vstack([each.features for each in examples]).astype(np.float64)
    targets = np.concatenate([each.targets for each in examples])
    targets /= targets.sum()
    group = np.repeat(np.arange(len(examples)), [len(each.targets) for each in examples])
    mass = np.bincount(group, targets)[group]

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = np.exp(features @ weights)
        shares = odds / np.bincount(group, odds)[group]
        pull = penalty * (weights - centre)
        value = pull @ (weights - centre) / 2 - targets @ np.log(shares)
        return value, (shares * mass - targets) @ features + pull

    return minimize(loss, centre, jac=True, method="L-BFGS-B", options={"ftol": 1e-7}).x


def _with_statistics(corpora: dict[str, list[Post]]) -> Iterator[tuple[Post, Frequencies]]:
    """Each post with, in turn, its corpus's statistics, its site's, or none: all three occur."""
    for posts in corpora.values():
        whole = statistics(posts)
        for site in by_site(posts).values():
            choices = (whole, statistics(site), whole, Frequencies())
            yield from ((post, choices[number % 4]) for number, post in enumerate(site))


def _context(document: Document, frequencies: Frequencies) -> Context:
    return Context(document, frequencies, SUMMARIZER.terms)


def main(folder: Path) -> None:
    corpora = load(folder)
    fitted = {
        "sentences": fit_sentences(sentence_examples(corpora)),
        "keywords": fit_keywords(keyword_examples(corpora)),
    }
    for name, weights in fitted.items():
        (FOLDER / f"{name}.json").write_text(json.dumps(weights, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
