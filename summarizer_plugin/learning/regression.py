"""Linear models that stay near given weights unless the examples argue otherwise."""

from collections.abc import Callable, Sequence

import numpy as np

from ..ranking.base import Floats

_MOST_STEPS, _TOLERANCE = 30, 1e-3
#: For some weights: the loss, its gradient and its Hessian.
Loss = Callable[[Floats], tuple[float, Floats, Floats]]


def fit_choice(
    features: Sequence[Floats], targets: Sequence[Floats], centre: Floats, penalty: float | Floats
) -> Floats:
    """A softmax over each post's candidates (rows). A post counts as the sum of its targets."""
    rows, target = np.vstack(features).astype(np.float64), np.concatenate(targets)
    sizes = [len(each) for each in targets]
    starts, post = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
    mass = np.bincount(post, target)

    def loss(weights: Floats) -> tuple[float, Floats, Floats]:
        scores = rows @ weights
        scores -= np.maximum.reduceat(scores, starts)[post]
        scores -= np.log(np.bincount(post, np.exp(scores)))[post]
        expected = rows * (np.exp(scores) * mass[post])[:, None]
        sums = np.add.reduceat(expected, starts)
        hessian = rows.T @ expected - sums.T @ (sums / mass[:, None])
        return -float(target @ scores), sums.sum(axis=0) - target @ rows, hessian

    return _minimise(loss, centre, penalty)


def fit_chance(
    rows: Floats, hits: Floats, centre: Floats, penalty: float, counts: Floats | float = 1.0
) -> Floats:
    """Logistic regression. `counts` says how much each row counts."""

    def loss(weights: Floats) -> tuple[float, Floats, Floats]:
        scores = rows @ weights
        chances = chance(scores)
        value = (counts * (np.logaddexp(0, scores) - hits * scores)).sum()
        curve = counts * chances * (1 - chances)
        return value, (counts * (chances - hits)) @ rows, rows.T @ (rows * curve[:, None])

    return _minimise(loss, centre, penalty)


def chance(scores: Floats) -> Floats:
    return (1 + np.tanh(scores / 2)) / 2


def _minimise(loss: Loss, centre: Floats, penalty: float | Floats) -> Floats:
    """Newton's method on loss + penalty × |weights − centre|² / 2, halving a step that fails."""
    penalties = np.broadcast_to(penalty, centre.shape)
    weights, step, least = centre, np.zeros(len(centre)), np.inf
    for _ in range(_MOST_STEPS):
        moved = weights + step - centre
        value, gradient, hessian = loss(weights + step)
        value += (penalties * moved) @ moved / 2
        if value < least:
            weights, least = weights + step, value
            step = -np.linalg.solve(hessian + np.diag(penalties), gradient + penalties * moved)
        else:
            step = step / 2
        if np.abs(step).max() < _TOLERANCE:
            break
    return weights
