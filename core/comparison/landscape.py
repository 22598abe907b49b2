"""J over a plane of two parameters, the others held at the optimum."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Matrix, Vector, column_norms, invert, lazy, r_factor, sample_rows
from thetalab.core.solvers import Descent

from .comparison import compare
from .problem import Problem
from .ranking import parameters_by_column

# A logistic landscape costs rows × grid points, so beyond this it is estimated from a sample.
MOST_ROWS = 2_000


@dataclass(frozen=True, eq=False)
class Landscape:
    problem: Problem
    axes: tuple[int, ...]
    """Which parameters vary: two, or one for a model that has no more."""
    start: Vector

    @property
    def sliced(self) -> bool:
        return self.problem.coordinates.size > len(self.axes)

    @property
    def estimated(self) -> bool:
        return not self.problem.family.quadratic and self.problem.design.m > MOST_ROWS

    @lazy
    def centre(self) -> Vector:
        """The optimum or, where there is none, a point well on the way to infinity."""
        problem = self.problem
        if problem.forecast.agreement:
            return problem.forecast.agreement.optimum
        run = compare(problem, Descent()).run
        end: Vector = run.theta[-1]
        return end

    @lazy
    def _factor(self) -> Matrix:
        objective = self.problem.objective
        factor = (
            objective.curvature(self.centre)
            if self.problem.forecast.agreement
            else objective.hessian_bound()
        )
        return factor[:, self.axes]

    @property
    def _flow(self) -> Matrix:
        """The way of small steps on a bowl of this curvature. In a slice it can swing wide."""
        bowl = self.problem.forecast.curvature
        times = np.geomspace(1 / bowl.eigenvalues[0], 1 / bowl.eigenvalues[-1], 30)
        left = np.exp(-np.outer(times, bowl.eigenvalues)) * (
            bowl.directions @ (self.start - self.centre)
        )
        flow: Matrix = self.centre + left @ bowl.directions
        return flow

    @lazy
    def window(self) -> Matrix:
        """Low and high for each axis: room for 0, the way from the start, and some of the bowl.

        The start's mirror image is where the largest α that does not diverge lands.
        """
        mirror = [2 * self.centre - self.start] if self.problem.exact.minimum else []
        corners = np.vstack([0 * self.start, self.start, self.centre, *mirror, self._flow])[
            :, self.axes
        ]
        middle, span = (corners.max(axis=0) + corners.min(axis=0)) / 2, np.ptp(corners, axis=0)
        steepness = column_norms(self._factor)
        unit = self.problem.family.unit(self.problem.summary)
        climb = max(float((steepness * span).max()), 0.1 * unit)
        half = np.maximum(0.62 * span, 0.45 * climb / np.where(steepness > 0, steepness, 1))
        return np.stack([middle - half, middle + half], axis=1)

    def cost(self, points: Matrix) -> Vector:
        """J at each row of values for the axes."""
        objective, offsets = self.problem.objective, points - self.centre[list(self.axes)]
        theta = np.tile(self.centre, (len(points), 1))
        theta[:, self.axes] = points
        if not self.estimated:
            return objective.cost(theta)
        design = self.problem.design
        rows = sample_rows(design.m, MOST_ROWS)
        terms, both = design.basis.evaluate(design.data, rows), np.vstack([theta, self.centre])
        parts = np.array_split(both, -(-len(both) * design.outputs // 200))
        losses = (
            objective.family.loss(objective.scores(part, terms), design.y[rows]) for part in parts
        )
        rough = np.concatenate([loss.mean(axis=1) for loss in losses])
        rough += objective.penalty_cost(both)
        # Lift and tilt the sample's J to the true value and slope, so the optimum stays put.
        centre = self.centre[None]
        tilt = (objective.gradient(centre) - objective.batch_gradient(centre, rows))[0, self.axes]
        cost: Vector = rough[:-1] - rough[-1] + objective.cost(centre) + offsets @ tilt
        return cost

    def web(self, window: Matrix) -> Matrix:
        """Rings of points round the centre, shaped like the bowl there, that cover the window.

        A square grid would step over a narrow valley altogether.
        """
        centre = self.centre[list(self.axes)]
        corners = np.array(np.meshgrid(*window)).reshape(2, -1).T - centre
        depth = column_norms(self._factor @ corners.T).max()
        # A flat direction would stretch the rings without end.
        metric = r_factor(np.vstack([self._factor, np.diag(0.02 * depth / np.ptp(window, axis=1))]))
        radii = 1.05 * column_norms(metric @ corners.T).max() * np.linspace(0, 1, 22) ** 1.7
        angles = np.linspace(0, 2 * np.pi, 97)
        ring = np.stack([np.cos(angles), np.sin(angles)], axis=1) @ invert(metric).T
        web: Matrix = centre + radii[:, None, None] * ring
        return web


def default_axes(problem: Problem) -> tuple[int, ...]:
    """A term from each of the two columns that matter most."""
    design, size = problem.design, problem.coordinates.size
    if size <= 2 + design.intercept:
        return (1, 2) if design.intercept and size > 2 else tuple(range(min(size, 2)))
    axes = problem.axes
    order = [j for j in parameters_by_column(problem) if j in axes and design.columns_of(j)]
    other = (j for j in order if design.columns_of(j) != design.columns_of(order[0]))
    return tuple(sorted(map(axes.index, (order[0], next(other, order[1])))))
