"""Newton's method: θ := θ − H⁻¹∇J, where H = XᵀWX/m makes each step a weighted normal equation."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Matrix, Refusal, Separation, Vector, invert, r_factor
from thetalab.core.families import Objective

MOST_NEWTON_STEPS = 200
STEPS_BEFORE_SUSPICION = 12
FLAT = 1e5


@dataclass(frozen=True, eq=False)
class Minimum:
    theta: Vector
    """In the objective's coordinates."""
    steps: int
    factor: Matrix
    """Of XᵀX on the working terms, weighted as it is at this θ."""


def newton(objective: Objective, theta: Vector) -> Minimum | Separation:
    finite, last_reach = objective.ridge > 0, np.inf
    cost = float(np.log(2))
    for count in range(1, MOST_NEWTON_STEPS + 1):
        gradient, factor = objective.gradient(theta[None])[0], objective.weighted_factor(theta)
        root = inverse_root(objective, factor)
        step = root @ (root.T @ gradient)
        if (reach := objective.reach(theta, step)) < 0.5:
            # Such a step always lowers J, and it proves that the minimum is finite: it turns
            # y − h into residuals of the same signs that are orthogonal to X (Stiemke's lemma).
            # Where J is all but flat, though, rounding could have made the step.
            finite, theta = finite or np.abs(root).max() < FLAT, theta - step
        else:
            theta, cost = backtrack(objective, theta, step)
        if not finite and count == STEPS_BEFORE_SUSPICION:
            if separation := objective.separation():
                return separation
            finite = True
        gain = float(gradient @ step) / cost
        # J alone cannot tell: an outlier's row may hold θ back while adding nothing to J.
        settled = gain < 1e-20 and reach < 1e-5
        stalled = gain < 1e-13 and last_reach / 2 < reach and max(reach, last_reach) < 0.5
        if finite and (settled or stalled):
            return Minimum(theta, count, factor)
        last_reach = reach
    if outlier := objective.summary.design.outlier:
        raise outlier.refusal()
    raise Refusal(
        f"Newton's method did not settle in {MOST_NEWTON_STEPS} steps: the classes are within "
        "rounding of being separable. Raise ridge λ, or lower the degree."
    )


def inverse_root(objective: Objective, factor: Matrix) -> Matrix:
    """L with LLᵀ = H⁻¹, from the weighted factor of the working terms."""
    return invert(r_factor(objective.with_penalty(factor)))


def backtrack(objective: Objective, theta: Vector, step: Vector) -> tuple[Vector, float]:
    """Halve the step until it does not raise J."""
    cost = float(objective.cost(theta[None])[0])
    for halvings in range(60):
        trial = theta - step / 2**halvings
        trial_cost = float(objective.cost(trial[None])[0])
        if trial_cost <= cost * (1 + 1e-12):
            return trial, trial_cost
    return theta, cost
