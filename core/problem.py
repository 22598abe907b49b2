"""A cost ready to be minimised either way: all that does not depend on α or the step count."""

from dataclasses import dataclass, field, replace
from time import perf_counter

import numpy as np

from . import limits
from .agreement import Gauge, gauge_of
from .arrays import Matrix, Vector
from .curvature import Curvature, round_down
from .dataset import Dataset
from .design import Design, design_of
from .exact import Guess, Minimum, newton, normal_equation
from .findings import Finding, RidgeDependsOnScaling, Separation, UncentredRSquared
from .lazy import lazy
from .objectives import LeastSquares, LogLoss, Objective
from .recipe import Recipe, Scaling
from .refinement import Refined, needs_refinement, refine
from .scaling import (
    Coordinates,
    equilibrated,
    independent_coordinates,
    scaled_coordinates,
    whitened,
)
from .sharing import one_blas_thread
from .summary import Summary, summarise


@dataclass(frozen=True, eq=False)
class Problem:
    summary: Summary
    recipe: Recipe
    guess: Guess | None = field(default=None, repr=False)
    _rescaled: dict[Scaling, "Problem"] = field(default_factory=dict, repr=False)

    @staticmethod
    def of(dataset: Dataset, recipe: Recipe) -> "Problem":
        return Problem(summarise(design_of(dataset, recipe)), recipe)

    def rescaled(self, scaling: Scaling) -> "Problem":
        if scaling == self.scaling:
            return self
        return self._rescaled.setdefault(
            scaling, Problem(self.summary, replace(self.recipe, scaling=scaling))
        )

    @lazy
    def unpenalised(self) -> "Problem":
        """Plain least squares on the same terms, which gives leverage and VIF."""
        return Problem(self.summary, replace(self.recipe, model="linear", positive=None, ridge=0.0))

    @property
    def design(self) -> Design:
        return self.summary.design

    @property
    def scaling(self) -> Scaling:
        return self.recipe.applied_scaling

    @property
    def logistic(self) -> bool:
        return self.recipe.model == "logistic"

    @property
    def unique(self) -> bool:
        return self.recipe.ridge > 0 or self.summary.rank.full

    @lazy
    def scaled(self) -> Coordinates:
        return scaled_coordinates(self.summary, self.scaling)

    @lazy
    def _independent(self) -> Coordinates:
        return independent_coordinates(self.summary, self.scaled, self.recipe.ridge)

    @lazy
    def _whitened(self) -> Coordinates:
        return whitened(self.summary, self._independent, self.recipe.ridge)

    @lazy
    def white(self) -> Coordinates:
        """The coordinates that the exact side works in."""
        if self.logistic and self.design.outlier:
            # Whitening is ruled by the outlier, which the optimum gives next to no weight.
            return equilibrated(self.summary, self._independent, self.recipe.ridge)
        return self._whitened

    @property
    def coordinates(self) -> Coordinates:
        """The coordinates that descent works in."""
        return self._whitened if self.scaling == "whiten" else self.scaled

    def objective_in(self, coordinates: Coordinates) -> Objective:
        kind = LogLoss if self.logistic else LeastSquares
        return kind(self.summary, coordinates, self.recipe.ridge)

    @lazy
    def objective(self) -> Objective:
        return self.objective_in(self.coordinates)

    @lazy
    @one_blas_thread()
    def _solved(self) -> tuple[Minimum | Separation, float]:
        started, ridge = perf_counter(), self.recipe.ridge
        if self.logistic:
            outcome = newton(LogLoss(self.summary, self.white, ridge), self.guess)
        else:
            outcome = normal_equation(LeastSquares(self.summary, self._independent, ridge))
        return outcome, perf_counter() - started

    @property
    def minimum(self) -> Minimum | None:
        outcome, _ = self._solved
        return outcome if isinstance(outcome, Minimum) else None

    @lazy
    def _refined(self) -> Refined | None:
        minimum = self.minimum
        if minimum is None or self.logistic or self.recipe.ridge or not self.unique:
            return None
        fit = (self.summary, self.white, minimum.theta)
        return refine(*fit) if needs_refinement(*fit) else None

    @lazy
    def exact_theta(self) -> Vector | None:
        """In the file's units."""
        if self._refined:
            return self._refined.raw
        return self.white.to_raw @ self.minimum.theta if self.minimum else None

    @property
    def exact_beta(self) -> Vector:
        """Of the working terms."""
        assert self.minimum is not None
        return self._refined.beta if self._refined else self.white.to_working @ self.minimum.theta

    @lazy
    def exact_cost(self) -> float | None:
        if self.minimum is None:
            return None
        if self._refined:
            return self._refined.residual_squares / (2 * self.design.m)
        return float(self.objective_in(self.white).cost(self.minimum.theta[None])[0])

    @property
    def exact_seconds(self) -> float:
        return self._solved[1]

    @lazy
    def gauge(self) -> Gauge | None:
        """The optimum as descent sees it, and the test of having reached it."""
        if self.minimum is None:
            return None
        theta = self.minimum.theta
        if self.scaling != "whiten":
            optimum = self.white.to_scaled @ theta
        elif self.white is self._whitened:
            optimum = theta
        else:
            # Whitened axes are orthonormal in the cost's own factor.
            new, old = (
                self.objective_in(c).with_penalty(self.summary.factor)
                for c in (self._whitened, self.white)
            )
            optimum = new.T @ (old @ theta)
        gauge = gauge_of(self.summary, self.coordinates, optimum)
        return replace(gauge, readings=self._visible(gauge.readings))

    def _visible(self, matrix: Matrix) -> Matrix:
        """Blind to the directions that the data do not determine, where descent keeps its start."""
        if self.unique or self.scaling == "whiten":
            return matrix
        determined = np.linalg.qr(self.white.to_scaled).Q
        visible: Matrix = matrix @ determined @ determined.T
        return visible

    @lazy
    def steepest(self) -> Curvature:
        """The Hessian of a linear cost; for logistic, a bound on it that holds everywhere."""
        return Curvature.of(self.objective.steepest_curvature(), self.white.size)

    @lazy
    def curvature(self) -> Curvature:
        """The Hessian at the optimum, which governs how descent ends."""
        if self.minimum is None or (self.unique and not self.logistic):
            return self.steepest
        factor = self.objective.with_penalty(self.minimum.factor)
        return Curvature.of(self._visible(factor), self.white.size)

    @lazy
    def automatic_alpha(self) -> float:
        """At most 1/λmax, and short of a leap: even a round bowl takes a few dozen steps."""
        eigenvalues = self.steepest.eigenvalues
        return round_down(min(1 / eigenvalues[0], 0.3 / self.curvature.eigenvalues[-1]))

    @property
    def automatic_cap(self) -> int:
        cap = limits.AUTOMATIC_STEPS if self.minimum else limits.STEPS_THAT_CANNOT_SETTLE
        if not self.logistic:
            return cap
        affordable = limits.AUTOMATIC_WORK / (self.design.m * len(self.design.basis))
        return int(min(cap, max(100, round_down(affordable, 1))))

    def steps_needed(self, alpha: float, start: Vector | None = None, momentum: float = 0) -> float:
        """The forecast: exact for plain linear descent, otherwise an estimate."""
        if self.gauge is None:
            return np.inf
        error = (0 if start is None else start) - self.gauge.optimum
        return self.curvature.steps_to_agree(alpha, error, self._eigenvector_readings, momentum)

    @lazy
    def _eigenvector_readings(self) -> Matrix:
        assert self.gauge is not None
        return self.gauge.readings @ self.curvature.directions.T

    @lazy
    def findings(self) -> tuple[Finding, ...]:
        outcome, _ = self._solved
        found: list[Finding] = [outcome] if isinstance(outcome, Separation) else []
        found += [*self.summary.rank.findings, *self.design.findings]
        if not self.logistic and not self.summary.spans_constant:
            found.append(UncentredRSquared())
        if self.recipe.ridge:
            found.append(RidgeDependsOnScaling())
        return tuple(found)
