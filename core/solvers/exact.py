"""The exact side: the normal equation where J is quadratic, and otherwise Newton's method."""

from dataclasses import dataclass, replace
from time import perf_counter

from thetalab.core.base import Separation, Vector, lazy, one_blas_thread
from thetalab.core.families import Family, LeastSquares, Objective
from thetalab.core.numerics import Coordinates, CoordinateSystems

from .newton import Minimum, newton
from .normal_equation import normal_equation
from .refinement import Refined, needs_refinement, refine
from .warm_start import Guess, warm_start


@dataclass(frozen=True, eq=False)
class ExactFit:
    objective: Objective
    """In the coordinates that it was solved in."""
    minimum: Minimum | None
    separation: Separation | None
    """Why there is no minimum."""
    seconds: float

    @property
    def coordinates(self) -> Coordinates:
        return self.objective.coordinates

    @lazy
    def _refined(self) -> Refined | None:
        objective, summary = self.objective, self.objective.summary
        if (
            self.minimum
            and objective.family.quadratic
            and summary.rank.full
            and not objective.ridge
        ):
            fit = (summary, self.coordinates, self.minimum.theta)
            return refine(*fit) if needs_refinement(*fit) else None
        return None

    @lazy
    def theta(self) -> Vector | None:
        """In the file's units."""
        if self._refined:
            return self._refined.raw
        return self.coordinates.to_raw @ self.minimum.theta if self.minimum else None

    @property
    def beta(self) -> Vector:
        """Of the working terms."""
        assert self.minimum is not None
        return (
            self._refined.beta
            if self._refined
            else self.coordinates.to_working @ self.minimum.theta
        )

    @lazy
    def cost(self) -> float | None:
        if self._refined:
            return self._refined.residual_squares / (2 * self.objective.m)
        return float(self.objective.cost(self.minimum.theta[None])[0]) if self.minimum else None


@one_blas_thread()
def solve_exactly(family: Family, systems: CoordinateSystems, guess: Guess | None) -> ExactFit:
    started, summary = perf_counter(), systems.summary
    # Whitening is ruled by an outlier, to which a weighted fit gives next to no weight.
    ruled = not family.quadratic and summary.design.outlier
    each = systems.equilibrated if ruled else systems.whitened
    coordinates = each.for_outputs(summary.design.outputs, independent=True)
    objective = family.objective(family, summary, coordinates, systems.ridge)
    found: Minimum | Separation
    if isinstance(objective, LeastSquares):
        # R and Qᵀy stand in for X and y, and ridge is a few more rows.
        found = Minimum(normal_equation(objective.factor, objective.target), 1, summary.factor)
    else:
        start, steps = warm_start(objective, guess)
        found = newton(objective, start)
        found = replace(found, steps=steps + found.steps) if isinstance(found, Minimum) else found
    if isinstance(found, Minimum):
        return ExactFit(objective, found, None, perf_counter() - started)
    return ExactFit(objective, None, found, perf_counter() - started)
