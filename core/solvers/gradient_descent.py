"""Gradient descent: repeat θ := θ − α∇J(θ), for every θⱼ at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from thetalab.core.base import Matrix, Vector, one_blas_thread
from thetalab.core.families import Objective

from .recording import Run, record
from .rules import Direction, Rule
from .stopping import Stopping


def descent_steps(
    gradient: Direction, alpha: Matrix, theta: Matrix
) -> Iterator[tuple[Matrix, Matrix]]:
    """θ at step 0, 1, 2, …, each with the gradient that leads on from it.

    >>> steps = descent_steps(lambda theta: theta - 8, np.array(0.5), np.array(0.0))
    >>> [float(next(steps)[0]) for _ in range(4)]
    [0.0, 4.0, 6.0, 7.0]
    """
    while True:
        slope = gradient(theta)
        yield theta, slope
        theta = theta - alpha * slope


@one_blas_thread()
def descend(
    objective: Objective, rule: Rule, alphas: Sequence[float], start: Vector, stopping: Stopping
) -> list[Run]:
    """One run for each α, all advanced together."""
    alpha, theta = np.outer(alphas, np.ones(len(start))), np.tile(start, (len(alphas), 1))
    with np.errstate(all="ignore"):
        steps = descent_steps(rule.direction(objective), alpha, theta)
        return record(steps, stopping).runs(alphas, objective, stopping)
