"""Clustering by density peaks (Rodriguez and Laio), for sentences and for articles alike."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..text.document import Ints
from .base import Floats

#: A value for each point in range(start, stop) paired with every point.
Pairs = Callable[[int, int], Floats]

_CELLS_AT_ONCE = 1_000_000
CENTRE_PSI = 0.2


@dataclass(frozen=True)
class Peaks:
    rho: Ints  # the number of neighbours
    delta: Floats  # the distance to the nearest denser point; the largest distance for the densest
    parent: Ints  # that nearest denser point, or -1 if it is no neighbour

    @property
    def psi(self) -> Floats:
        """ρ × δ, each scaled to run from 0 to 1."""
        return _scaled(self.rho) * _scaled(self.delta)

    def centres(self) -> NDArray[np.bool_]:
        """The points whose ψ is at least 0.2, or above the largest drop in sorted ψ."""
        psi = self.psi
        falling = np.sort(psi)[::-1]
        last_above_drop = falling[np.argmin(np.diff(falling, append=falling[-1]))]
        return (psi > 0) & (psi >= min(CENTRE_PSI, last_above_drop))

    def clusters(self) -> Ints:
        """Each point's centre. A point with no denser neighbour is its own."""
        alone = self.centres() | (self.parent < 0)
        leader = np.where(alone, np.arange(len(alone)), self.parent)
        while (leader != leader[leader]).any():
            leader = leader[leader]
        return leader


def cluster(similarities: Pairs, size: int, threshold: float) -> Ints:
    """Each point's centre, with an edge where similarity reaches `threshold`, of length 1 / it."""
    if not size:
        return np.zeros(0, np.intp)
    # All pairs without an edge are equally far apart. Otherwise the least alike of them would set
    # the scale of δ, and what counts as a centre would change with the rest of the collection.
    floor = threshold / 3

    def distances(start: int, stop: int) -> Floats:
        found = similarities(start, stop)
        return 1 / np.where(found >= threshold, found, floor)

    return find_peaks(distances, size, 1 / threshold, farthest=1 / floor).clusters()


def find_peaks(distances: Pairs, size: int, cutoff: float, farthest: float = 0.0) -> Peaks:
    """Points no farther apart than `cutoff` are neighbours. The densest has δ ≥ `farthest`.

    Distances are asked for in blocks, so memory does not grow with the square of `size`.
    """
    block = lru_cache(maxsize=1)(distances)  # a small input is one block, computed once
    rho, closeness = np.zeros(size, np.intp), np.zeros(size)
    for start, stop in blocks(size):
        found = block(start, stop)
        near = found <= cutoff
        np.fill_diagonal(near[:, start:], False)
        rho[start:stop], closeness[start:stop] = near.sum(1), ((cutoff - found) * near).sum(1)
    # Of two points with as many neighbours, the denser has them closer, or else comes first.
    place = np.argsort(np.lexsort((-closeness.round(9), -rho)))
    delta, parent = np.zeros(size), np.zeros(size, np.intp)
    for start, stop in blocks(size):
        found = block(start, stop)
        to_denser = np.where(place < place[start:stop, None], found, np.inf)
        delta[start:stop], parent[start:stop] = to_denser.min(1), to_denser.argmin(1)
        farthest = max(farthest, found.max())
    return Peaks(rho, np.minimum(delta, farthest), np.where(delta <= cutoff, parent, -1))


def blocks(size: int) -> list[tuple[int, int]]:
    """Ranges of the rows of a square matrix, each small enough to hold in memory."""
    step = max(1, _CELLS_AT_ONCE // max(size, 1))
    return [(start, min(start + step, size)) for start in range(0, size, step)]


def _scaled(values: Floats | Ints) -> Floats:
    spread = np.ptp(values)
    return (values - values.min()) / spread if spread > 1e-9 else np.ones(len(values))
