"""All the folds of a long table fitted at once, by Newton's method with the whole table's Hessian.

Each fold's fit is close to the whole's, so a few passes over the rows bring all to full precision.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from thetalab.core.base import Matrix, Refusal, Vector, one_blas_thread, watched
from thetalab.core.comparison import Folds, Problem
from thetalab.core.numerics import Summary, merged
from thetalab.core.solvers import Guess, inverse_root

Variants = Callable[[Summary], Iterable[Problem]]

MOST_PASSES = 14
SETTLED = 1e-17


class Training(NamedTuple):
    """What matters here of the rows outside a fold."""

    scales: Vector
    """What each term is divided by, which ridge depends on."""
    rank: int


def fitted_together(folds: Folds, variants: Variants) -> Iterator[Matrix | None]:
    """At each setting, J on each fold's training rows and on its own. None asks for a refit."""
    each = [
        list(map(_training, variants(folds.training(k)))) for k in watched(range(len(folds.held)))
    ]
    guess = None
    for problem, *trainings in zip(variants(merged(folds.design, folds.held)), *each, strict=True):
        alike = guess and len(guess.beta) == len(problem.design.basis) * problem.design.outputs
        problem, found = replace(problem, guess=guess if alike else None), None
        with suppress(Refusal):
            if best := problem.exact.minimum:
                guess, found = (
                    Guess(problem.exact.beta, best.factor),
                    _losses(problem, folds.held, trainings),
                )
        yield found


def _training(problem: Problem) -> Training:
    return Training(1 / np.diag(problem.systems.scaled.to_raw), len(problem.summary.rank.kept))


@one_blas_thread()
def _losses(
    problem: Problem, folds: Sequence[Summary], trainings: Sequence[Training]
) -> Matrix | None:
    exact, own = problem.exact, _training(problem)
    assert exact.minimum
    if any(training.rank != own.rank for training in trainings):
        return None
    whole, root = (
        replace(exact.objective, ridge=0.0),
        inverse_root(exact.objective, exact.minimum.factor),
    )
    parts = [replace(whole, summary=fold.restricted(problem.design.basis)) for fold in folds]
    odds = np.array([[part.m / (whole.m - part.m)] for part in parts])
    penalty, ratios = (
        exact.objective.penalty,
        np.array([one.scales / own.scales for one in trainings]),
    )
    slopes = np.tile(ratios[:, int(problem.design.intercept) :], problem.design.outputs)
    weights = (1 + odds) * slopes[:, : len(penalty)] ** 2

    theta = np.tile(exact.minimum.theta, (len(parts), 1))
    for _ in watched(range(MOST_PASSES)):
        held = np.vstack([part.gradient(one[None]) for part, one in zip(parts, theta, strict=True)])
        gradient = (
            (1 + odds) * whole.gradient(theta)
            - odds * held
            + (weights * (theta @ penalty.T)) @ penalty
        )
        theta = theta - (step := gradient @ root) @ root.T
        if (step**2).sum(axis=1).max() < SETTLED:
            unseen = np.array(
                [part.cost(one[None]) for part, one in zip(parts, theta, strict=True)]
            )
            return np.hstack([(1 + odds) * whole.cost(theta)[:, None] - odds * unseen, unseen])
    return None
