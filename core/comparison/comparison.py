"""The two answers side by side, with the verdict on them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from thetalab.core.base import Finding, Refusal, lazy
from thetalab.core.data import Dataset
from thetalab.core.design import HeldRows
from thetalab.core.solvers import Descent, Run, Stopping, descend

from .fixes import Fix, fixes_for
from .holdout import HeldOut, held_out
from .inference import Estimate, estimates, fit_statistics, standard_errors
from .problem import Problem
from .solution import Solution, descent_solution, exact_solution
from .verdict import Verdict, judge


@dataclass(eq=False)
class Deferred:
    """A run that is made when it is first asked for, and shared by a comparison's copies."""

    made: Run | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    problem: Problem
    settings: Descent
    deferred: Deferred = field(default_factory=Deferred)
    notes: tuple[Finding, ...] = ()
    """Findings made before the fit, such as columns that the default features left out."""
    test: HeldRows | None = None
    """Rows of another table to test on."""

    def __repr__(self) -> str:
        exact = self.exact.coefficients if self.exact else {}
        width = max(map(len, self.descent.coefficients))
        rows = (
            f"{term:{width}} {value:14.6g} {exact.get(term, math.nan):14.6g}"
            for term, value in self.descent.coefficients.items()
        )
        return "\n".join(
            [f"verdict: {self.verdict}", f"{'':{width}} {'descent':>14} {'exact':>14}", *rows]
        )

    @property
    def run(self) -> Run:
        if self.deferred.made is None:
            (self.deferred.made,) = runs_of(self.problem, self.settings, [self.alpha])
        return self.deferred.made

    @lazy
    def verdict(self) -> Verdict:
        return judge(self.problem, self.settings, self.run)

    @lazy
    def fixes(self) -> tuple[Fix, ...]:
        return fixes_for(self.problem, self.settings, self.run, self.verdict)

    @lazy
    def exact(self) -> Solution | None:
        """None when the classes are separable, so that no finite θ is best."""
        return exact_solution(self.problem)

    @lazy
    def descent(self) -> Solution:
        return descent_solution(self.problem, self.run)

    @lazy
    def standard_errors(self) -> dict[str, float | None]:
        return standard_errors(self.problem)

    @lazy
    def estimates(self) -> dict[str, Estimate]:
        return estimates(self.problem)

    @lazy
    def statistics(self) -> dict[str, float]:
        return fit_statistics(self.problem)

    def tested_on(self, data: Dataset, method: str) -> Self:
        if self.problem.design.held:
            raise Refusal("Give one test set: a share, a condition or another table.")
        wanted = [*self.problem.design.data.columns, self.problem.recipe.target]
        return replace(self, test=HeldRows(data.select(wanted), method))

    @lazy
    def held_out(self) -> HeldOut | None:
        """The exact fit's scores on unseen rows. On a test set, descent's where there is none."""
        return held_out(self.problem, self.test, None if self.exact else self.descent)

    @property
    def formula(self) -> str:
        return str(self.problem.design.formula)

    @property
    def alpha(self) -> float:
        return self.problem.forecast.alpha_for(self.settings)

    @property
    def alpha_limit(self) -> float:
        """Linear descent diverges above it; logistic descent is sure to be stable below it."""
        return self.problem.forecast.hessian_bound.alpha_limit

    @property
    def steps_needed(self) -> float:
        """How many steps in all plain descent needs at this α, judged from where it stopped."""
        run = self.run
        return int(run.steps[-1]) + self.problem.forecast.steps_needed(run.alpha, run.theta[-1])

    @property
    def findings(self) -> tuple[Finding, ...]:
        return (*self.problem.findings, *self.notes)


def compare(problem: Problem, descent: Descent, notes: tuple[Finding, ...] = ()) -> Comparison:
    """Descent runs when it is first asked for, but what would be refused is refused now."""
    _ = problem.exact
    if descent.start:
        descent.origin(problem.coordinates.size)
    return Comparison(problem, descent, notes=notes)


def runs_of(problem: Problem, descent: Descent, alphas: Sequence[float]) -> list[Run]:
    objective, forecast = problem.objective, problem.forecast
    start = descent.origin(problem.coordinates.size)
    agreement = forecast.agreement if descent.steps is None else None
    stopping = Stopping.of(objective, start, forecast.most_steps(descent), agreement)
    return descend(objective, descent.rule, alphas, start, stopping)
