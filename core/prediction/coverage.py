"""What unseen rows say of a model's intervals for one case."""

import math
from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Mask, Refusal, Vector
from thetalab.core.comparison import LEVEL, Problem, unseen_of

LEAST_ROWS_FOR_QUANTILES = 39
# A third of the rows is said to miss if it falls this far short, and by more than luck.
LEAST_COVERAGE = 0.92
LUCK = 3


@dataclass(frozen=True)
class Shortfall:
    """Predictions from `low` to `high`, whose intervals held only this share of unseen rows."""

    low: float | None
    high: float | None
    share: float

    def holds(self, prediction: float) -> bool:
        return (self.low is None or self.low < prediction) and (
            self.high is None or prediction <= self.high
        )


def unseen_residuals(problem: Problem) -> Vector:
    """Of what was fitted: for a log target, of the logarithm."""
    try:
        residuals: Vector = problem.design.y - unseen_of(problem).z
    except Refusal:
        return np.full(problem.design.m, np.nan)
    return residuals


def residual_quantiles(problem: Problem) -> tuple[float, float] | None:
    """Order statistics between which a new residual falls 19 times in 20, or more often."""
    residuals = unseen_residuals(problem)
    ordered = np.sort(residuals[~np.isnan(residuals)])
    if len(ordered) < LEAST_ROWS_FOR_QUANTILES:
        return None
    outside = (len(ordered) + 1) // 40
    return float(ordered[outside - 1]), float(ordered[-outside])


def shortfalls_of(predicted: Vector, covered: Mask) -> tuple[Shortfall, ...]:
    """Intervals may hold on the whole and yet miss among the low, middle or high predictions."""
    edges, found = np.quantile(predicted, [1 / 3, 2 / 3]), []
    third, ends = np.searchsorted(edges, predicted), [None, *edges.tolist(), None]
    for k in np.unique(third).tolist():
        share, rows = float(covered[third == k].mean()), int(np.sum(third == k))
        if share < min(LEAST_COVERAGE, LEVEL - LUCK * math.sqrt(LEVEL * (1 - LEVEL) / rows)):
            found.append(Shortfall(ends[k], ends[k + 1], share))
    return tuple(found)
