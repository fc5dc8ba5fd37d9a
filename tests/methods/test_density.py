from math import sqrt
from xml.etree import ElementTree

import numpy as np
import pytest

from summarizer_plugin import summarize
from summarizer_plugin.evaluation.decision_graph import decision_graph
from summarizer_plugin.methods.density import Density, sentence_cosines, sentence_peaks
from tests.methods.samples import FIXTURES, analyze, rank, run

# The cosines are 1/2 along the chain 1-2-3, 1/√2 for 4-5, and otherwise 0.
TEXT = "Oak elm. Elm ash. Ash yew. Lime plum. Lime. Kelp."
SVG = "{http://www.w3.org/2000/svg}"


def test_rho_and_delta():
    peaks = sentence_peaks(sentence_cosines(analyze(TEXT)))
    assert peaks.rho.tolist() == [1, 2, 1, 1, 1, 0]  # one neighbour on average
    assert peaks.delta == pytest.approx([0.5, 1, 0.5, 1, 1 - 1 / sqrt(2), 1])


def test_the_weight():
    frequency = np.array([1.5, 2, 1.5, 1.5, 2, 1]) / 2
    similarity = np.array([0.5, 1, 0.5, 1 / sqrt(2), 1 / sqrt(2), 0])
    position = np.array([1 / sqrt(n) for n in range(1, 7)])
    centres = np.array([1, 1, 1, 1, 0, 0])
    expected = 0.5 * frequency + similarity + 3 * position + 0.1 * centres
    assert rank(Density(), TEXT).scores == pytest.approx(expected)


def test_the_cutoff_gives_a_long_text_its_share_of_neighbours():
    cosines = np.random.default_rng(0).random((500, 500))
    assert sentence_peaks((cosines + cosines.T) / 2).rho.mean() == 0.016 * 500


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({"method": "density", "max_chars": 9999}, 10),
        ({"method": "density,ratio=0.1", "max_chars": 9999}, 5),
        ({"method": "density", "ratio": 0.1}, 5),
    ],
)
def test_compression_ratios(options, count):
    text = " ".join(f"Hive h{number} faces f{number}." for number in range(50))
    assert sum(sentence.chosen for sentence in summarize(text, **options).sentences) == count


def test_the_picture_puts_each_sentence_at_its_rho_and_delta():
    dots = ElementTree.fromstring(decision_graph(analyze(TEXT))).iter(f"{SVG}circle")
    found = {dot[0].text: tuple(float(dot.get(name)) for name in ("cx", "cy", "r")) for dot in dots}
    assert len(found) == 6
    assert found["2. Elm ash."] == (690, 60, 6)  # top right, and a centre
    assert found["1. Oak elm."] == (380, 230, 6)
    assert found["6. Kelp."] == (70, 60, 4)


def test_text_in_the_picture_stays_text():
    text = 'Type </title><script>alert("x")</script> & wait\ufffe\x01.'
    picture = ElementTree.fromstring(decision_graph(analyze(text, title="<b>Bold</b>")))
    assert not list(picture.iter(f"{SVG}script"))
    assert picture[0].text == "<b>Bold</b>"
    assert '<script>alert("x")</script> & wait' in "".join(picture.itertext())


def test_the_command(tmp_path):
    output = tmp_path / "graph.svg"
    assert run("graph", FIXTURES / "library-night-opens.md", "-o", output).exit_code == 0
    assert ElementTree.parse(output).getroot()[0].text == "河湾图书馆试行夜间开放"
    (tmp_path / "empty.txt").touch()
    result = run("graph", tmp_path / "empty.txt", "-o", output)
    assert (result.exit_code, "no sentences" in result.stderr) == (1, True)
    assert output.stat().st_size
