"""The exact side: the normal equation, or for logistic regression Newton's method."""

from dataclasses import dataclass

import numpy as np

from .arrays import Vector
from .factorisation import solve_normal, triangle
from .findings import Separation
from .objectives import LeastSquares, LogLoss
from .refusal import Refusal
from .separation import find_separation

MOST_NEWTON_STEPS = 200
STEPS_BEFORE_SUSPICION = 12


@dataclass(frozen=True, eq=False)
class Minimum:
    theta: Vector
    """In whitened coordinates."""
    steps: int


def normal_equation(objective: LeastSquares) -> Minimum:
    """Solve XᵀXθ = Xᵀy as Rθ = Qᵀy, given any independent coordinates.

    Whitening makes R the identity, so Qᵀy is the answer.
    """
    reduced = triangle(np.column_stack([objective.factor, objective.target]))
    return Minimum(reduced[:-1, -1], steps=1)


def newton(objective: LogLoss) -> Minimum | Separation:
    theta = np.zeros(objective.coordinates.size)
    finite, last_gain = objective.ridge > 0, np.inf
    cost = float(np.log(2))
    for count in range(1, MOST_NEWTON_STEPS + 1):
        gradient = objective.gradient(theta[None])[0]
        step = solve_normal(triangle(objective.curvature(theta)), gradient)
        reach = max(np.abs(change).max() for _, change in objective.margins(step[None]))
        if reach < 0.5:
            # Such a step always lowers J, and it proves that the minimum is finite: it turns
            # y − h into residuals of the same signs that are orthogonal to X (Stiemke's lemma).
            finite, theta = True, theta - step
        else:
            theta, cost = _backtrack(objective, theta, step)
        if not finite and count == STEPS_BEFORE_SUSPICION:
            if separation := find_separation(objective.summary):
                return separation
            finite = True
        gain = float(gradient @ step) / cost
        if finite and (gain < 1e-20 or last_gain / 2 < gain < 1e-13):
            return Minimum(theta, count)
        last_gain = gain
    raise Refusal(
        f"Newton's method did not settle in {MOST_NEWTON_STEPS} steps: the classes are within "
        "rounding of being separable. Raise ridge λ, or lower the degree."
    )


def _backtrack(objective: LogLoss, theta: Vector, step: Vector) -> tuple[Vector, float]:
    """Halve the step until it does not raise J."""
    cost = float(objective.cost(theta[None])[0])
    for halvings in range(60):
        trial = theta - step / 2**halvings
        trial_cost = float(objective.cost(trial[None])[0])
        if trial_cost <= cost * (1 + 1e-12):
            return trial, trial_cost
    return theta, cost
