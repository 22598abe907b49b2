"""The normal equation as the textbook solves it, so that its rounding can be seen."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Matrix, Vector, invert, r_factor, watched
from thetalab.core.comparison import Problem

DIGITS = 16.0


@dataclass(frozen=True, eq=False)
class Attempt:
    theta: Vector
    r2: float
    digits_lost: float | None
    """Of sixteen, in the worst coefficient. None where no single θ is the right one."""


@dataclass(frozen=True, eq=False)
class Audit:
    gram: Matrix
    moment: Vector
    condition: float
    ours: Attempt
    inverse: Attempt | None
    """None if `inv` gave up."""
    pseudo_inverse: Attempt | None


def audit(problem: Problem) -> Audit:
    design, summary, truth = problem.design, problem.summary, problem.exact_theta
    assert truth is not None and problem.exact.minimum is not None
    raw, size = design.basis.uncentred(), len(design.names)
    gram, moment = np.zeros((size, size)), np.zeros(size)
    for rows in watched(design.blocks):
        X = raw.evaluate(design.data, rows)[design.fitted].T
        gram, moment = gram + X.T @ X, moment + X.T @ design.y[rows]
    penalty = problem.systems.scaled.penalty(problem.recipe.ridge) @ invert(
        problem.systems.scaled.to_raw
    )
    system, to_working = gram + penalty.T @ penalty, design.basis.from_raw[:, design.fitted]

    def judged(theta: Vector, beta: Vector) -> Attempt:
        residual = summary.factor @ beta - summary.target
        # A coefficient that is truly 0 has no digits of its own, so it borrows the fit's scale.
        floor = (
            1e-8
            * np.linalg.norm(problem.exact.coordinates.to_raw, axis=1)
            * summary.target_deviation
        )
        error = np.max(
            np.abs(theta - truth)
            / np.where(np.abs(truth) > 1e-6 * floor, np.abs(truth), 1e8 * floor)
        )
        lost = float(np.clip(DIGITS + np.log10(max(error, 1e-16)), 0, DIGITS))
        r2 = float(1 - residual @ residual / summary.total_squares)
        return Attempt(theta, r2, lost if problem.unique else None)

    def attempt(name: str) -> Attempt | None:
        try:
            with np.errstate(all="ignore"):
                theta = getattr(np.linalg, name)(system) @ moment
                return judged(theta, to_working @ theta) if np.isfinite(theta).all() else None
        except np.linalg.LinAlgError:
            return None

    condition = np.inf
    if problem.unique:
        # The smallest singular value comes from the inverse, where rounding cannot hide it.
        factor = r_factor(np.vstack([summary.factor @ to_working, penalty]))
        with np.errstate(over="ignore"):
            condition = (
                np.linalg.norm(factor, 2) * np.linalg.norm(problem.exact.coordinates.to_raw, 2)
            ) ** 2 / design.m
    ours = judged(truth, problem.exact.coordinates.to_working @ problem.exact.minimum.theta)
    return Audit(gram, moment, float(condition), ours, attempt("inv"), attempt("pinv"))
