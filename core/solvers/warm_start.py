"""A start for Newton's method that spares a long table most of its Hessians."""

from dataclasses import dataclass, replace

import numpy as np

from thetalab.core.base import Matrix, Vector, invert, r_factor
from thetalab.core.families import Objective
from thetalab.core.numerics import summarise

from .newton import backtrack, inverse_root

SAMPLE_ROWS = 4_000
SAMPLE_STEPS = 10
# A start that has not settled by then may be on its way to infinity, and is thrown away.
MOST_QUASI_STEPS = 25


@dataclass(frozen=True, eq=False)
class Guess:
    """A fit of the same terms to similar rows: working coefficients, and `Minimum.factor`."""

    beta: Vector
    factor: Matrix


def warm_start(objective: Objective, guess: Guess | None) -> tuple[Vector, int]:
    """A θ close to the minimum and the steps it took, with no Hessian of a long table."""
    size = objective.coordinates.size
    stride = objective.m // max(SAMPLE_ROWS, 30 * size)
    if stride < 4:
        return np.zeros(size), 0
    if guess:
        theta = np.linalg.lstsq(objective.coordinates.to_working, guess.beta)[0].astype(np.float64)
        root = inverse_root(objective, guess.factor)
        if settled := _quasi_newton(objective, theta, root):
            return settled
    return _quasi_newton(objective, *_sample_fit(objective, stride)) or (np.zeros(size), 0)


def _sample_fit(objective: Objective, stride: int) -> tuple[Vector, Matrix]:
    """θ for some of the rows, and a root of the inverse of its Hessian."""
    design, size = objective.summary.design, objective.coordinates.size
    summary = summarise(design.take(np.arange(0, design.m, stride)))
    # A light penalty keeps the sample's optimum finite even if the sample is separable.
    ridge = replace(objective.coordinates, to_scaled=np.eye(size), intercept=False, outputs=1)
    sample = replace(objective, summary=summary, coordinates=ridge, ridge=0.1)
    theta = np.zeros(size)
    for _ in range(SAMPLE_STEPS):
        root = invert(r_factor(sample.curvature(theta)))
        slope = sample.gradient(theta[None])[0] @ root
        theta, _ = backtrack(sample, theta, root @ slope)
        if slope @ slope < 1e-4:
            break
    return theta, root


def _quasi_newton(objective: Objective, theta: Vector, root: Matrix) -> tuple[Vector, int] | None:
    """BFGS, which mends a rough Hessian from gradients alone. None if it does not settle."""
    inverse, gradient = root @ root.T, objective.gradient(theta[None])[0]
    for count in range(MOST_QUASI_STEPS):
        step = -inverse @ gradient
        if -step @ gradient < 1e-22:
            return theta, count
        theta, change = theta + step, -gradient
        gradient = objective.gradient(theta[None])[0]
        change += gradient
        if not step @ change > 0 or np.abs(theta).max() > 1e3:
            break
        inverse = bfgs_update(inverse, step, change)
    return None


def bfgs_update(inverse: Matrix, step: Vector, change: Vector) -> Matrix:
    """The inverse Hessian, mended so that it takes this change in the gradient to this step."""
    curvature, guessed = step @ change, inverse @ change
    half = np.outer(step, (1 + change @ guessed / curvature) / 2 * step - guessed) / curvature
    mended: Matrix = inverse + half + half.T
    return mended
