"""One method's answer, in the file's own units."""

from dataclasses import dataclass, field, replace

import numpy as np

from thetalab.core.base import Vector, kept_with_its_argument
from thetalab.core.data import Labels, Table, dataset_of
from thetalab.core.families import Model, Objective, smearing
from thetalab.core.solvers import Run

from .problem import Problem


@dataclass(frozen=True, eq=False)
class Solution:
    coefficients: dict[str, float]
    scaled_coefficients: dict[str, float]
    """θ of the scaled terms. For `whiten` these are the standardised terms."""
    cost: float
    metrics: dict[str, float]
    steps: int
    seconds: float
    """Includes the pass over the rows that both methods share."""
    model: Model = field(repr=False)

    def predict(self, data: Table) -> Vector:
        """The prediction for each row of raw inputs; for classes, the probability of each."""
        return self.model.predict(dataset_of(data)).T


@kept_with_its_argument
def exact_solution(problem: Problem) -> Solution | None:
    if (minimum := problem.exact.minimum) is None:
        return None
    objective = problem.exact.objective
    cost = np.array([problem.exact.cost])
    solution = _solution(objective, minimum.theta, cost, minimum.steps, problem.exact.seconds)
    refined = zip(problem.design.parameters, np.asarray(problem.exact_theta).tolist(), strict=True)
    model = replace(solution.model, beta=problem.design.by_output(problem.exact.beta))
    return replace(solution, coefficients=dict(refined), model=model)


def descent_solution(problem: Problem, run: Run) -> Solution:
    return _solution(problem.objective, run.theta[-1], run.cost[-1:], run.steps[-1], run.seconds)


def _solution(
    objective: Objective, theta: Vector, cost: Vector, steps: int, seconds: float
) -> Solution:
    design, coordinates = objective.summary.design, objective.coordinates
    levels = {n: tuple(c.counts) for n, c in design.data.columns.items() if isinstance(c, Labels)}
    metrics = objective.metrics(theta[None], cost)

    beta = design.by_output(coordinates.to_working @ theta)
    factor = float(smearing(design, beta[None])[0]) if design.logged else None

    def named(values: Vector) -> dict[str, float]:
        return dict(zip(design.parameters, values.tolist(), strict=True))

    return Solution(
        coefficients=named(coordinates.to_raw @ theta),
        scaled_coefficients=named(coordinates.to_scaled @ theta),
        cost=float(cost[0]),
        metrics={name: float(values[0]) for name, values in metrics.items()},
        steps=int(steps),
        seconds=seconds + objective.summary.seconds,
        model=Model(design.basis, beta, levels, objective.family, design.preparation, factor),
    )
