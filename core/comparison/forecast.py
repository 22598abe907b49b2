"""What descent will do on a cost, and so how to set it, known before it runs."""

from dataclasses import dataclass, replace

import numpy as np

from thetalab.core.base import (
    AUTOMATIC_STEPS,
    AUTOMATIC_WORK,
    STEPS_THAT_CANNOT_SETTLE,
    Matrix,
    Vector,
    lazy,
)
from thetalab.core.families import Objective
from thetalab.core.solvers import (
    AgreementTest,
    Curvature,
    Descent,
    ExactFit,
    agreement_test,
    round_down,
)


@dataclass(frozen=True, eq=False)
class Forecast:
    objective: Objective
    exact: ExactFit
    whitened: bool

    @lazy
    def agreement(self) -> AgreementTest | None:
        """The optimum as descent sees it, and the test of having reached it."""
        if self.exact.minimum is None:
            return None
        objective, summary = self.objective, self.objective.summary
        optimum, unit = self._for_descent(self.exact.minimum.theta), objective.family.unit(summary)
        test = agreement_test(summary, objective.coordinates, optimum, unit)
        return replace(test, error_map=self._visible(test.error_map))

    def _for_descent(self, theta: Matrix) -> Matrix:
        if self.exact.coordinates is self.objective.coordinates:
            return theta
        if not self.whitened:
            return self.exact.coordinates.to_scaled @ theta
        # Whitened axes are orthonormal in the cost's own factor.
        factor = self.objective.plain_factor
        return self.objective.with_penalty(factor).T @ (
            self.exact.objective.with_penalty(factor) @ theta
        )

    def _visible(self, matrix: Matrix) -> Matrix:
        """Blind to the directions that the data do not determine, where descent keeps its start."""
        if self.exact.coordinates.size == self.objective.coordinates.size:
            return matrix
        determined = np.linalg.qr(self._for_descent(np.eye(self.exact.coordinates.size))).Q
        visible: Matrix = matrix @ determined @ determined.T
        return visible

    @lazy
    def hessian_bound(self) -> Curvature:
        """Holds everywhere. Where J is quadratic it is the Hessian."""
        return Curvature.of(self.objective.hessian_bound(), self.exact.coordinates.size)

    @lazy
    def curvature(self) -> Curvature:
        """The Hessian at the optimum, which governs how descent ends."""
        objective, minimum = self.objective, self.exact.minimum
        unique = objective.ridge or objective.summary.rank.full
        if minimum is None or (unique and objective.family.quadratic):
            return self.hessian_bound
        factor = self._visible(objective.with_penalty(minimum.factor))
        return Curvature.of(factor, self.exact.coordinates.size)

    @lazy
    def automatic_alpha(self) -> float:
        """At most 1/λmax, and short of a leap: even a round bowl takes a few dozen steps."""
        steepest, flattest = self.hessian_bound.eigenvalues[0], self.curvature.eigenvalues[-1]
        return round_down(min(1 / steepest, 0.3 / flattest))

    @property
    def automatic_cap(self) -> int:
        cap = AUTOMATIC_STEPS if self.exact.minimum else STEPS_THAT_CANNOT_SETTLE
        if self.objective.family.quadratic:
            return cap
        affordable = AUTOMATIC_WORK / (
            self.objective.m * len(self.objective.coordinates.to_working)
        )
        return int(min(cap, max(100, round_down(affordable, 1))))

    def alpha_for(self, descent: Descent) -> float:
        if descent.alpha is not None:
            return descent.alpha
        if descent.rule.batch is None or not descent.rule.noisy(self.objective.m):
            return self.automatic_alpha
        # A few rows curve far more steeply than their average does.
        share = min(1, descent.rule.batch / (10 * self.objective.coordinates.size))
        return round_down(self.automatic_alpha * share)

    def most_steps(self, descent: Descent) -> int:
        if descent.steps is not None:
            return int(descent.steps)
        return (
            STEPS_THAT_CANNOT_SETTLE if descent.rule.noisy(self.objective.m) else self.automatic_cap
        )

    def steps_needed(self, alpha: float, start: Vector | None = None, momentum: float = 0) -> float:
        """Exact for plain descent on a quadratic J, and otherwise an estimate."""
        if self.agreement is None:
            return np.inf
        error = (0 if start is None else start) - self.agreement.optimum
        return self.curvature.steps_to_agree(alpha, error, self._eigenvector_errors, momentum)

    @lazy
    def _eigenvector_errors(self) -> Matrix:
        assert self.agreement is not None
        return self.agreement.error_map @ self.curvature.directions.T
