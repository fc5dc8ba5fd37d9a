import numpy as np
import pytest

from summarizer_plugin.ranking import clustering
from summarizer_plugin.ranking.clustering import Peaks, cluster, find_peaks


def on_a_line(places, cutoff):
    distances = np.abs(np.subtract.outer(places, places)).astype(float)
    return find_peaks(lambda start, stop: distances[start:stop], len(places), cutoff)


def test_two_groups_and_an_outlier():
    found = on_a_line([0, 1, 2, 10, 11, 12, 30], cutoff=1.5)
    assert found.rho.tolist() == [1, 2, 1, 1, 2, 1, 0]
    assert found.delta.tolist() == [1, 30, 1, 1, 10, 1, 18]
    assert found.psi == pytest.approx([0, 1, 0, 0, 9 / 29, 0, 0])
    assert np.flatnonzero(found.centres()).tolist() == [1, 4]
    assert found.clusters().tolist() == [1, 1, 1, 4, 4, 4, 6]


def test_of_equally_many_neighbours_the_closer_ones_are_denser():
    assert on_a_line([0, 2, 3], cutoff=5).parent.tolist() == [1, -1, 1]


def test_a_point_below_the_threshold_but_above_the_drop_is_a_centre():
    # ψ falls from 1 to 0.18 in steps of less than 0.1, then drops to nothing.
    delta = np.r_[np.linspace(1, 0.18, 10), 0.01, 0]
    found = Peaks(np.ones(12, np.intp), delta, np.zeros(12, np.intp))
    assert found.centres().tolist() == [True] * 10 + [False] * 2


def test_blocks_give_what_the_whole_matrix_gives(monkeypatch):
    places = np.random.default_rng(1).integers(0, 200, 61)
    whole = on_a_line(places, cutoff=4)
    monkeypatch.setattr(clustering, "_CELLS_AT_ONCE", 400)
    assert len(clustering.blocks(61)) == 11
    for name, values in vars(on_a_line(places, cutoff=4)).items():
        assert values.tolist() == getattr(whole, name).tolist()


def test_points_that_are_all_alike_stay_one_cluster():
    alike = np.array([[1, 0.9, 0.5], [0.9, 1, 0.4], [0.5, 0.4, 1]])
    assert cluster(lambda start, stop: alike[start:stop], 3, 0.14).tolist() == [0, 0, 0]


def test_a_weak_edge_between_two_dense_groups_is_cut():
    alike = np.kron(np.eye(2), np.full((4, 4), 0.8))
    alike[0, 4] = alike[4, 0] = 0.15
    assert cluster(lambda start, stop: alike[start:stop], 8, 0.14).tolist() == [0] * 4 + [4] * 4
