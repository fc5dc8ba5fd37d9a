from collections import Counter
from math import sqrt

import numpy as np
import pytest

from summarizer_plugin import TextTooLong, summarize
from summarizer_plugin.keywords.lexicons import build_lexicons, choose_terms
from summarizer_plugin.keywords.textrank import textrank_keywords
from summarizer_plugin.methods.cooccurrence import Cooccurrence
from summarizer_plugin.ranking.word2vec import look_up
from tests.methods.samples import (
    CHINESE,
    ENGLISH,
    analyze,
    json_lines,
    plain_textrank,
    rank,
    run,
    write_corpus,
)

TEXT = "Oak elm. Elm ash. Ash yew."


def knowing(*words, **options):
    method = Cooccurrence(**{"lead": 0} | options)
    method.lexicons = {"trees": {word: word for word in words}}
    return method


def test_which_terms_enter_a_lexicon():
    counts = {
        "sport": Counter(match=21, year=20, goal=8, coach=7, rare=1),
        "money": Counter(match=500, year=20, goal=1, coach=1),
    }
    # match: above 1000 / 50. goal: Gini of 8 and 1 is 0.198. coach: of 7 and 1, 0.219.
    chosen = choose_terms({"sport": 1000, "money": 1000}, counts)
    assert chosen == {"sport": ["goal", "match"], "money": ["match"]}


def test_a_posts_keywords_are_its_best_connected_words():
    spokes = [f"w{number}" for number in range(12)]
    keywords = textrank_keywords(analyze(" ".join(f"caching {spoke}" for spoke in spokes)))
    assert len(keywords) == 10
    assert next(iter(keywords.items())) == ("cach", "caching")
    assert list(textrank_keywords(analyze("猫，狗，猫，蜂蜜。"))) == ["蜂蜜"]


def test_lexicons_are_by_category():
    documents = [
        analyze("Oak elm.", category="trees"),
        analyze("Cod."),
        analyze("", category="none"),
    ]
    expected = {"trees": {"elm": "elm", "oak": "oak"}, "": {"cod": "cod"}, "none": {}}
    assert build_lexicons(documents) == expected


def test_the_score_with_tfidf_vectors():
    # Only the last sentence has the lexicon's word, so all of the teleport term is its own.
    walk = plain_textrank([[1, 0.5, 0], [0.5, 1, 0.5], [0, 0.5, 1]], [0, 0, 3], damping=0.8)
    expected = np.array(walk) * (1 + np.array([2, 2, 3]) / 7)
    assert rank(knowing("yew"), TEXT, category="trees").scores == pytest.approx(expected, abs=0.01)
    early = rank(knowing("yew", lead=0.5), TEXT, category="trees").scores
    assert early == pytest.approx(expected / [1, sqrt(2), sqrt(3)], abs=0.01)


def test_the_score_with_word_vectors(tmp_path):
    path = tmp_path / "vectors.txt"
    path.write_text("4 2\noak 1 0\nelm 1 0\nash 0 1\npine 0 2\n")
    # The sentences point along (1, 0), (1, 1) and (0, 1), and the lexicon along (0, 1).
    half = 1 / sqrt(2)
    pull = np.array([0, half, 1]) * 3 / (1 + half)
    walk = plain_textrank([[1, half, 0], [half, 1, half], [0, half, 1]], list(pull), damping=0.8)
    scores = rank(knowing("pine", vectors=path), TEXT, category="trees").scores
    assert scores == pytest.approx(np.array(walk) * (1 + 2 / 6), abs=0.01)
    with pytest.raises(TextTooLong, match=r"word vectors .* at most 3,000"):
        rank(knowing(vectors=path), "Bees hum in the clover all day long. " * 3001)


def test_sentences_with_like_vectors_are_not_taken_for_copies(tmp_path):
    path = tmp_path / "vectors.txt"
    path.write_text("4 2\noak 9 1\nelm 9 0\nash 9 2\nyew 9 1\n")
    assert summarize(TEXT, method=Cooccurrence(path)).summary == TEXT


def test_long_and_short_sentences_need_keywords():
    text = (
        "Oak elm ash yew lime. " * 3 + "Kelp. Oak. Oak drifts past a lighthouse on a grey morning."
    )
    assert (rank(knowing(), text).scores > 0).tolist() == [True] * 3 + [False, True, False]


def test_three_of_the_best_eight_come_out():
    ranking = rank(Cooccurrence(), " ".join(f"Hive h{n} gave honey." for n in range(20)))
    assert np.flatnonzero(ranking.eligible).tolist() == list(range(8))
    result = summarize(ENGLISH, max_chars=9999, method="cooccurrence")
    assert sum(sentence.chosen for sentence in result.sentences) == 3


def test_batch_builds_lexicons_from_its_corpus(tmp_path):
    # A category's lexicon needs a word in more than one post of fifty, or in no other category.
    text = "Pianos need tuning. Clover gives nectar."
    records = [{"id": name, "body": text, "category": name} for name in ("music", "bees")]
    for name, body in (("music", "Pianos need tuning."), ("bees", "Clover gives nectar.")):
        records += [{"id": f"{name}{n}", "body": body, "category": name} for n in range(60)]
    corpus = write_corpus(tmp_path, records)
    result = run("batch", corpus, "--method", "cooccurrence,lead=0", "--max-sentences", 1)
    summaries = [line["summary"] for line in json_lines(result)[:2]]
    assert summaries == ["Pianos need tuning.", "Clover gives nectar."]


@pytest.mark.parametrize("name", ["site.bin", "site.txt"])
def test_trained_vectors_bring_words_of_one_subject_together(tmp_path, name):
    random = np.random.default_rng(0)
    subjects = [[f"{subject}{number}" for number in range(30)] for subject in ("tree", "fish")]
    documents = [analyze(" ".join(random.choice(words, 100))) for words in subjects * 20]
    method = Cooccurrence(tmp_path / name, train=True)
    assert summarize(CHINESE, method=method).summary  # TF-IDF, until there is a file
    method.learn(documents)
    one, alike, other, unknown = look_up(tmp_path / name, ["tree1", "tree2", "fish1", "kelp"])
    assert one @ alike > 2 * one @ other
    assert not unknown.any()
    assert list(tmp_path.iterdir()) == [tmp_path / name]
    assert summarize(CHINESE, method=method).summary  # none of its words has a vector


def test_training_on_nothing_keeps_the_old_file_and_a_bad_file_is_named(tmp_path):
    path = tmp_path / "vectors.txt"
    path.write_text("not vectors")
    Cooccurrence(path, train=True).learn([])
    with pytest.raises(ValueError, match=r"vectors\.txt is not in word2vec's text format"):
        summarize(ENGLISH, method=Cooccurrence(path))
    with pytest.raises(ValueError, match=r"inside\.bin cannot be trained"):
        Cooccurrence(path / "inside.bin", train=True).learn([])


def test_batch_explains_why_it_cannot_train(tmp_path):
    corpus = write_corpus(tmp_path, [{"id": 1, "body": TEXT}])
    result = run("batch", corpus, "--method", f"cooccurrence,vectors={corpus}/v.bin,train=true")
    assert (result.exit_code, "v.bin cannot be trained" in result.stderr) == (1, True)
