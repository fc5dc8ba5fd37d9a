import subprocess
import sys
from math import log, sqrt

import numpy as np
import pytest

from summarizer_plugin import summarize
from summarizer_plugin.methods.bert import DEFAULT_MODEL, Bert, cosine_edges, euclidean_edges
from summarizer_plugin.ranking import embeddings
from summarizer_plugin.ranking.embeddings import embed
from summarizer_plugin.ranking.matrices import word_overlap
from tests.methods.samples import CHINESE, ENGLISH, analyze, plain_textrank, rank

SENTENCES = [
    "The stock market fell sharply on Monday morning.",
    "Bees make honey.",
    "蜜蜂酿造蜂蜜。",
]


def test_cosine_and_euclidean_edges():
    vectors = np.array([[3.0, 0], [3, 4], [-3, 0]])
    assert cosine_edges(vectors)[0] == pytest.approx([1, 3 / 5, 0])
    assert euclidean_edges(vectors)[0] == pytest.approx([1, 1 / 5, 1 / 7])


def test_word_overlap_edges():
    edges = word_overlap(analyze("Oak elm ash. Elm ash ash yew. Oak. Oak."))
    assert edges[0, 1] == pytest.approx(2 / (log(3) + log(4)))
    assert edges[1, 2] == 0
    assert edges[2, 3] == pytest.approx(1 / log(2))


def one_by_one(pooling):
    """Each sentence through the model alone, so with no padding to leave out."""
    tokenizer, model = embeddings._load(DEFAULT_MODEL)
    for sentence in SENTENCES:
        states = model(**tokenizer(sentence, return_tensors="pt"))[0][0].detach().numpy()
        yield states[0] if pooling == "cls" else states.mean(axis=0)


@pytest.mark.model
class TestWithTheModel:
    @pytest.mark.parametrize("pooling", ["mean", "cls"])
    def test_batches_give_each_sentence_its_own_vector(self, pooling):
        expected = np.array(list(one_by_one(pooling)))
        assert embed(SENTENCES, DEFAULT_MODEL, pooling, 2) == pytest.approx(expected, abs=1e-4)

    def test_the_default_model_reads_both_languages(self):
        edges = cosine_edges(embed(SENTENCES, DEFAULT_MODEL, "mean", 16))
        assert edges[1, 2] > 0.8 > 0.2 > edges[0, 1]

    def test_the_score(self):
        vectors = list(one_by_one("mean"))
        edges = [[max(a @ b / sqrt((a @ a) * (b @ b)), 0) for b in vectors] for a in vectors]
        walk, text = np.array(plain_textrank(edges)), "\n\n".join(SENTENCES)
        assert rank(Bert(lead=0), text).scores == pytest.approx(walk, abs=0.01)
        assert rank(Bert(), text).scores == pytest.approx(walk / [1, 2**0.25, 3**0.25], abs=0.01)

    @pytest.mark.parametrize("edges", ["cosine", "euclidean", "overlap"])
    def test_three_sentences_come_out(self, edges):
        result = summarize(CHINESE, max_chars=999, method=f"bert,edges={edges}")
        assert sum(sentence.chosen for sentence in result.sentences) == 3

    def test_only_128_tokens_are_read(self):
        one, other = embed(["honey " * 200 + end for end in "ab"], DEFAULT_MODEL, "mean", 1)
        assert one == pytest.approx(other)

    def test_a_folder_serves_as_a_name_does_and_each_loads_once(self, tmp_path):
        for part in embeddings._load(DEFAULT_MODEL):
            part.save_pretrained(tmp_path)
        loads = embeddings._load.cache_info().misses
        for _ in range(2):
            assert summarize(ENGLISH, method=Bert(tmp_path)) == summarize(ENGLISH, method=Bert())
        assert embeddings._load.cache_info().misses == loads + 1

    def test_a_folder_without_a_model_is_named(self, tmp_path):
        with pytest.raises(ValueError, match=f"{tmp_path.name}' cannot be loaded"):
            summarize(ENGLISH, method=Bert(tmp_path))

    def test_choosing_the_method_loads_nothing(self):
        script = (
            "import sys, summarizer_plugin as s; s.Summarizer(method='bert').analyze('Bees hum.');"
            "print({'torch', 'transformers'} & set(sys.modules))"
        )
        assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
