"""All the folds of a long table fitted at once, by BFGS from the whole table's fit.

Each fold's fit is close to that, so a few shared passes over the rows bring all to full precision.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from thetalab.core.base import Indices, Mask, Matrix, Refusal, Vector, one_blas_thread, watched
from thetalab.core.comparison import Folds, Problem
from thetalab.core.numerics import Summary, merged
from thetalab.core.solvers import Guess, bfgs_update, inverse_root

Variants = Callable[[Summary], Iterable[Problem]]

MOST_PASSES = 25
SETTLED = 1e-17


class Training(NamedTuple):
    """What matters here of the rows outside a fold."""

    scales: Vector
    """What each term is divided by, which ridge depends on."""
    rank: int


def fitted_together(folds: Folds, variants: Variants) -> Iterator[Matrix]:
    """At each setting, J on each fold's training rows and on its own. NaN asks for a refit."""
    each = [
        list(map(_training, variants(folds.training(k)))) for k in watched(range(len(folds.held)))
    ]
    guess = None
    for problem, *trainings in zip(variants(merged(folds.design, folds.held)), *each, strict=True):
        alike = guess and len(guess.beta) == len(problem.design.basis) * problem.design.outputs
        problem, found = (
            replace(problem, guess=guess if alike else None),
            np.full((len(each), 2), np.nan),
        )
        with suppress(Refusal):
            if best := problem.exact.minimum:
                guess, found = (
                    Guess(problem.exact.beta, best.factor),
                    _losses(problem, folds.held, trainings),
                )
        yield found


def _training(problem: Problem) -> Training:
    scales = 1 / np.diag(problem.systems.scaled.to_raw)
    try:
        return Training(scales, len(problem.summary.rank.kept))
    except Refusal:
        return Training(scales, rank=0)


@one_blas_thread()
def _losses(problem: Problem, folds: Sequence[Summary], trainings: Sequence[Training]) -> Matrix:
    exact, own = problem.exact, _training(problem)
    assert exact.minimum
    whole = replace(exact.objective, ridge=0.0)
    parts = [replace(whole, summary=fold.restricted(problem.design.basis)) for fold in folds]
    odds = np.array([[part.m / (whole.m - part.m)] for part in parts])
    penalty, ratios = (
        exact.objective.penalty,
        np.array([one.scales / own.scales for one in trainings]),
    )
    slopes = np.tile(ratios[:, int(problem.design.intercept) :], problem.design.outputs)
    weights = (1 + odds) * slopes[:, : len(penalty)] ** 2

    def gradient(k: Indices, theta: Matrix) -> Matrix:
        held = np.vstack([parts[j].gradient(one[None]) for j, one in zip(k, theta, strict=True)])
        ridge = (weights[k] * (theta @ penalty.T)) @ penalty
        total: Matrix = (1 + odds[k]) * whole.gradient(theta) - odds[k] * held + ridge
        return total

    theta, root = (
        np.tile(exact.minimum.theta, (len(parts), 1)),
        inverse_root(exact.objective, exact.minimum.factor),
    )
    # A fold that lacks a level would keep the whole table's θ for it.
    alike = np.flatnonzero([training.rank == own.rank for training in trainings])
    settled = _settle(gradient, theta, root @ root.T, alike)
    unseen = np.array([part.cost(one[None]) for part, one in zip(parts, theta, strict=True)])
    losses = np.hstack([(1 + odds) * whole.cost(theta)[:, None] - odds * unseen, unseen])
    return np.where(settled[:, None], losses, np.nan)


def _settle(
    gradient: Callable[[Indices, Matrix], Matrix], theta: Matrix, inverse: Matrix, moving: Indices
) -> Mask:
    """Moves these rows of θ to their minima, and says which arrived."""
    inverses, settled = [inverse] * len(theta), np.zeros(len(theta), dtype=bool)
    steps, slopes = np.zeros((2, *theta.shape))
    for count in watched(range(MOST_PASSES)):
        if not len(moving):
            break
        going = []
        for k, slope in zip(moving, gradient(moving, theta[moving]), strict=True):
            if count:
                if not steps[k] @ (slope - slopes[k]) > 0:
                    continue
                inverses[k] = bfgs_update(inverses[k], steps[k], slope - slopes[k])
            steps[k], slopes[k] = -inverses[k] @ slope, slope
            theta[k] += steps[k]
            settled[k] = -steps[k] @ slope < SETTLED
            going += [k] * (not settled[k])
        moving = np.array(going)
    return settled
