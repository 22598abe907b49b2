"""The exact side: the normal equation, or for logistic regression Newton's method."""

from dataclasses import dataclass, replace

import numpy as np

from .arrays import Matrix, Vector
from .factorisation import invert, triangle
from .findings import Separation
from .objectives import LeastSquares, LogLoss
from .refusal import Refusal
from .separation import find_separation
from .summary import summarise

MOST_NEWTON_STEPS = 200
STEPS_BEFORE_SUSPICION = 12
FLAT = 1e5
SAMPLE_ROWS = 4_000
SAMPLE_STEPS = 10
# A start that has not settled by then may be on its way to infinity, and is thrown away.
MOST_QUASI_STEPS = 25


@dataclass(frozen=True, eq=False)
class Minimum:
    theta: Vector
    """In whitened coordinates."""
    steps: int
    factor: Matrix
    """Of XᵀX on the working terms, weighted for logistic as it is at this θ."""


@dataclass(frozen=True, eq=False)
class Guess:
    """A fit of the same terms to similar rows: working coefficients, and `Minimum.factor`."""

    beta: Vector
    factor: Matrix


def normal_equation(objective: LeastSquares) -> Minimum:
    """Solve XᵀXθ = Xᵀy as Rθ = Qᵀy, given any independent coordinates.

    Whitening makes R the identity, so Qᵀy is the answer.
    """
    reduced = triangle(np.column_stack([objective.factor, objective.target]))
    return Minimum(reduced[:-1, -1], 1, objective.summary.factor)


def newton(objective: LogLoss, guess: Guess | None = None) -> Minimum | Separation:
    theta, taken = _head_start(objective, guess)
    finite, last_reach = objective.ridge > 0, np.inf
    cost = float(np.log(2))
    for count in range(1, MOST_NEWTON_STEPS + 1):
        gradient = objective.gradient(theta[None])[0]
        factor = objective.weighted_factor(theta)
        root = invert(triangle(objective.with_penalty(factor)))
        step = root @ (gradient @ root)
        if (reach := objective.reach(theta, step)) < 0.5:
            # Such a step always lowers J, and it proves that the minimum is finite: it turns
            # y − h into residuals of the same signs that are orthogonal to X (Stiemke's lemma).
            # Where J is all but flat, though, rounding could have made the step.
            finite, theta = finite or np.abs(root).max() < FLAT, theta - step
        else:
            theta, cost = _backtrack(objective, theta, step)
        if not finite and count == STEPS_BEFORE_SUSPICION:
            if separation := find_separation(objective.summary):
                return separation
            finite = True
        gain = float(gradient @ step) / cost
        # J alone cannot tell: an outlier's row may hold θ back while adding nothing to J.
        settled = gain < 1e-20 and reach < 1e-5
        stalled = gain < 1e-13 and last_reach / 2 < reach and max(reach, last_reach) < 0.5
        if finite and (settled or stalled):
            return Minimum(theta, taken + count, factor)
        last_reach = reach
    if outlier := objective.summary.design.outlier:
        raise outlier.refusal()
    raise Refusal(
        f"Newton's method did not settle in {MOST_NEWTON_STEPS} steps: the classes are within "
        "rounding of being separable. Raise ridge λ, or lower the degree."
    )


def _head_start(objective: LogLoss, guess: Guess | None) -> tuple[Vector, int]:
    """A θ close to the minimum and the steps it took, with no Hessian of a long table."""
    size = objective.coordinates.size
    stride = objective.m // max(SAMPLE_ROWS, 30 * size)
    if stride < 4:
        return np.zeros(size), 0
    if guess:
        theta = np.linalg.lstsq(objective.coordinates.to_working, guess.beta)[0].astype(np.float64)
        root = invert(triangle(objective.with_penalty(guess.factor)))
        if settled := _quasi_newton(objective, theta, root):
            return settled
    return _quasi_newton(objective, *_sample_fit(objective, stride)) or (np.zeros(size), 0)


def _sample_fit(objective: LogLoss, stride: int) -> tuple[Vector, Matrix]:
    """θ for some of the rows, and a root of the inverse of its Hessian."""
    design, size = objective.summary.design, objective.coordinates.size
    summary = summarise(design.take(np.arange(0, design.m, stride)))
    # A light penalty keeps the sample's optimum finite even if the sample is separable.
    ridge = replace(objective.coordinates, to_scaled=np.eye(size), intercept=False)
    sample = LogLoss(summary, ridge, 0.1)
    theta = np.zeros(size)
    for _ in range(SAMPLE_STEPS):
        root = invert(triangle(sample.curvature(theta)))
        slope = sample.gradient(theta[None])[0] @ root
        theta, _ = _backtrack(sample, theta, root @ slope)
        if slope @ slope < 1e-4:
            break
    return theta, root


def _quasi_newton(objective: LogLoss, theta: Vector, root: Matrix) -> tuple[Vector, int] | None:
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
        keep = np.eye(len(theta)) - np.outer(step, change) / (step @ change)
        inverse = keep @ inverse @ keep.T + np.outer(step, step) / (step @ change)
    return None


def _backtrack(objective: LogLoss, theta: Vector, step: Vector) -> tuple[Vector, float]:
    """Halve the step until it does not raise J."""
    cost = float(objective.cost(theta[None])[0])
    for halvings in range(60):
        trial = theta - step / 2**halvings
        trial_cost = float(objective.cost(trial[None])[0])
        if trial_cost <= cost * (1 + 1e-12):
            return trial, trial_cost
    return theta, cost
