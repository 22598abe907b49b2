"""For each fitted row, the prediction of a fit that did not see it."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from thetalab.core.base import (
    Refusal,
    Vector,
    kept_with_its_argument,
    one_blas_thread,
    parallel_map,
    task,
)
from thetalab.core.design import Design
from thetalab.core.families import smearing

from .folds import FOLDS, Folds
from .influence import RowsInFit
from .problem import Problem

# Past these, ten more fits would cost too much, and one pass can leave out each row in turn.
MOST_ROWS_FOR_FOLDS = 10_000
MOST_WORK_FOR_FOLDS = 3e8
RIDGE_OF_A_SEPARABLE_FOLD = 1.0


@dataclass(frozen=True, eq=False)
class Unseen:
    method: str
    z: Vector
    predicted: Vector
    """In the target's own units. NaN for a row that no other row says anything about."""
    guessed: Vector
    """What guessing the mean gives."""


@one_blas_thread()
def unseen_predictions(problem: Problem, by_folds: bool) -> Unseen:
    with np.errstate(all="ignore"):
        return _by_folds(problem) if by_folds else _leaving_one_out(problem)


@kept_with_its_argument
def unseen_of(problem: Problem) -> Unseen:
    return unseen_predictions(problem, affords_folds(problem.design))


def affords_folds(design: Design) -> bool:
    size = len(design.basis) * design.outputs
    if design.outputs > 1 and np.bincount(design.y.astype(np.intp)).min() < 2:
        return False
    return (
        design.m <= MOST_ROWS_FOR_FOLDS and max(design.m, 2 * size) * size**2 <= MOST_WORK_FOR_FOLDS
    )


def _by_folds(problem: Problem) -> Unseen:
    design = problem.design
    z, predicted, guessed = np.empty((3, *design.aims(design.y).shape))
    with task("validation", FOLDS) as advance:
        folds, ridged = Folds(design), False
        for k, (rows, held) in enumerate(zip(folds.rows, folds.held, strict=True)):
            advance(k)
            training = Problem(folds.training(k), problem.recipe)
            exact = _finite(training if problem.exact.minimum else _ridged(training)).exact
            assert exact.minimum
            beta = design.by_output(exact.coordinates.to_working @ exact.minimum.theta)
            z[..., rows] = beta @ design.basis.evaluate(held.design.data)
            predicted[..., rows] = _mean(training, beta, z[..., rows])
            guessed[..., rows] = design.aims(training.design.actual).mean(axis=-1, keepdims=True)
            ridged |= exact.objective.ridge != problem.recipe.ridge
    aid = ", with ridge where the classes separate" * ridged
    return Unseen(f"{len(folds.rows)} folds{aid}", z, predicted, guessed)


def _leaving_one_out(problem: Problem) -> Unseen:
    """Exact for least squares. Otherwise it is one step of Newton's method from the whole fit."""
    finite, design = _finite(problem), problem.design
    aims, each_row = design.aims(design.actual), RowsInFit(finite.exact)
    z = np.empty(aims.shape)

    def fill(rows: slice) -> None:
        fitted, reach = each_row.at(rows)
        z[..., rows] = problem.family.left_out(fitted, design.y[rows], reach)[0]

    parallel_map(fill, each_row.blocks)
    aid = ", with ridge since the classes separate" * (finite is not problem)
    # Without its own row, a class that ties for commonest would lose every time.
    guessed = np.broadcast_to(aims.mean(axis=-1, keepdims=True), aims.shape)
    return Unseen(f"leave-one-out{aid}", z, _mean(finite, finite.exact.beta, z), guessed)


def _mean(problem: Problem, beta: Vector, z: Vector) -> Vector:
    if problem.design.logged:
        return np.exp(np.minimum(z, 300)) * float(smearing(problem.design, beta[None])[0])
    return problem.family.hypothesis(z)


def _finite(problem: Problem) -> Problem:
    with suppress(Refusal):
        if problem.exact.minimum:
            return problem
    return _ridged(problem)


def _ridged(problem: Problem) -> Problem:
    ridge = problem.recipe.ridge + RIDGE_OF_A_SEPARABLE_FOLD
    return Problem(problem.summary, replace(problem.recipe, ridge=ridge, scaling=None))
