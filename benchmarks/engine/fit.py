"""Fit the weights in `ranking/data/`: python -m benchmarks.engine.fit CORPORA

Sentences and keywords have linear models under a softmax over one post's candidates. The target
for a sentence follows its ROUGE-2 against the author's summary; for a phrase, whether the author
chose it. Tags have a logistic model, in which each post is tagged from the rest of its site.
"""

import json
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from summarizer_plugin import Context, Document, Frequencies
from summarizer_plugin.keywords.candidates import find_phrases
from summarizer_plugin.keywords.features import phrase_features
from summarizer_plugin.keywords.fitness import room_for
from summarizer_plugin.keywords.scoring import extract_keywords, spelling
from summarizer_plugin.keywords.usage import Usage
from summarizer_plugin.learning.mentions import tag_key
from summarizer_plugin.learning.regression import fit_chance, fit_choice
from summarizer_plugin.learning.tagging import Reading, commonest_tags, count_tags, trials
from summarizer_plugin.methods.bm25 import measure, profile
from summarizer_plugin.ranking.base import Floats
from summarizer_plugin.ranking.weights import FOLDER, Weights
from summarizer_plugin.text.rouge import tokens

from .corpora import BLOGS, SUMMARIZER, Post, by_site, load, statistics

COPIED_OPENING_WEIGHT = 0.35  # such a reference teaches little but position

Corpora = dict[str, list[Post]]


@dataclass(frozen=True)
class Example:
    site: str
    profile: str
    names: list[str]
    features: Floats  # candidates × names
    targets: Floats  # their sum is the example's weight


def sentence_examples(corpora: Corpora) -> list[Example]:
    examples = []
    for number, (post, frequencies) in enumerate(_with_statistics(corpora)):
        if not (post.reference and post.document.sentences):
            continue
        documents = [post.document]
        if post.record.title and number % 3 == 0:
            documents.append(SUMMARIZER.analyze(post.record.body, format=post.record.format))
        rouges = [post.rouge(sentence) for sentence in post.document.sentences]
        for document in documents:
            measured = measure(_context(document, frequencies))
            features, targets = measured.fit_rows(rouges.__getitem__)
            if best := targets.max(initial=0):
                weight = best**0.5 * (COPIED_OPENING_WEIGHT if post.copies_opening else 1)
                if document is not post.document:
                    weight /= 10  # blogs with their titles withheld only temper the news
                targets = targets**4
                if not document.title:  # its budget is filled, and long sentences waste less of it
                    targets *= np.exp(1.5 * features[:, measured.names.index("length")])
                targets *= weight / targets.sum()
                kind = profile(document)
                examples.append(Example(post.site, kind, measured.names, features, targets))
    return examples


def keyword_examples(corpora: Corpora) -> list[Example]:
    examples = []
    for post, frequencies in _with_statistics(corpora):
        document, context = post.document, _context(post.document, frequencies)
        usage = Usage.of(document)
        if not (post.keywords and (phrases := find_phrases(context, usage, wanted=5))):
            continue
        features = phrase_features(context, usage, phrases)
        is_fit = room_for(document, usage, phrases, features) > 0
        wanted = [tokens(keyword) for keyword in post.keywords]
        spelt = [spelling(document.tokens, phrases, index) for index in is_fit.nonzero()[0]]
        hits = np.array([tokens(each) in wanted for each in spelt])
        if hits.any():
            matrix = np.array([*features.values()], np.float32).T[is_fit]
            kind = document.language + (" abstract" if usage.is_abstract else "")
            examples.append(Example(post.site, kind, [*features], matrix, hits / (5 + hits.sum())))
    return examples


def tag_examples(corpora: Corpora) -> list[Example]:
    """Each blog as it is, and as it would be with a dozen posts."""
    examples = []
    for site, posts in by_site(post for name in BLOGS for post in corpora[name]).items():
        tagged = [post for post in posts if post.keywords]
        for some in filter(None, (tagged[::2], tagged[1::2], tagged[:12], tagged[-12:])):
            frequencies = statistics(some)
            names = commonest_tags(name for post in some for name in post.keywords)
            readings = []
            for post in some:
                keywords = extract_keywords(post.document, _context(post.document, frequencies), 5)
                reading = Reading.of(post.document, keywords, names, frequencies)
                readings.append((reading, set(map(tag_key, post.keywords))))
            examples.append(Example(site, "tags", *trials(count_tags(names, readings), readings)))
    return examples


def fit_sentences(examples: Sequence[Example], without: Collection[str] = ()) -> Weights:
    return _fit_profiles(examples, lambda name: "untitled" in name, 0.008, 0.02, without)


def fit_keywords(examples: Sequence[Example], without: Collection[str] = ()) -> Weights:
    return _fit_profiles(examples, lambda name: "abstract" in name, 0.003, 0.006, without)


def fit_tags(examples: Sequence[Example]) -> Weights:
    rows, hits = np.vstack([e.features for e in examples]), np.hstack([e.targets for e in examples])
    weights = fit_chance(rows, hits, np.zeros(rows.shape[1]), 10)
    return {"tags": _named(examples[0].names, weights)}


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
    sizes = Counter(each.site for each in examples)

    def fit(some: Sequence[Example], centre: Floats, penalty: float) -> Floats:
        # A large site must not drown a small one.
        targets = [each.targets / sizes[each.site] ** 0.7 for each in some]
        total = sum(each.sum() for each in targets)
        features = [each.features[:, columns] for each in some]
        return fit_choice(features, [each / total for each in targets], centre, penalty)

    zero, weights = np.zeros(len(names)), {}
    for key in sorted({family(each.profile) for each in examples}):
        members = [each for each in examples if family(each.profile) == key]
        shared = fit(members, zero, shared_penalty)
        for name in sorted({each.profile for each in members}):
            own = fit([each for each in members if each.profile == name], shared, own_penalty)
            weights[name] = _named(names, own)
    return weights


def _named(names: Sequence[str], weights: Floats) -> dict[str, float]:
    return dict(zip(names, (weights.round(2) + 0.0).tolist(), strict=True))


def _with_statistics(corpora: Corpora) -> Iterator[tuple[Post, Frequencies]]:
    """Each post with its site's statistics, but every fourth with none: both occur."""
    for posts in corpora.values():
        for site in by_site(posts).values():
            own = statistics(site)
            yield from ((post, own if n % 4 else Frequencies()) for n, post in enumerate(site))


def _context(document: Document, frequencies: Frequencies) -> Context:
    return Context(document, frequencies, SUMMARIZER.terms)


def _write(name: str, weights: Weights) -> None:
    (FOLDER / f"{name}.json").write_text(json.dumps(weights, indent=2) + "\n", "utf-8")


def main(folder: Path) -> None:
    """Tags are fitted after the keywords that they draw on."""
    corpora = load(folder)
    _write("keywords", fit_keywords(keyword_examples(corpora)))
    _write("tags", fit_tags(tag_examples(corpora)))
    _write("sentences", fit_sentences(sentence_examples(corpora)))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
