"""Whether descent reached the exact answer."""

from typing import Literal

import numpy as np

from thetalab.core.solvers import Descent, Run

from .problem import Problem

Verdict = Literal[
    "diverged", "no_finite_optimum", "oscillating", "unfinished", "not_unique", "agree"
]

ROUNDING = 1e-9


def judge(problem: Problem, descent: Descent, run: Run) -> Verdict:
    """The first verdict that holds. A flat cost curve alone never counts as converged."""
    plain = descent.rule.plain(problem.design.m)
    past_limit = run.alpha / problem.forecast.curvature.alpha_limit - 1
    rounding = ROUNDING * run.cost[0] + 1e-20 * problem.summary.target_deviation**2
    if run.blew_up or run.cost[-1] > run.cost[0] + rounding:
        return "diverged"
    if plain and problem.family.quadratic and past_limit > ROUNDING:
        return "diverged"
    agreement = problem.forecast.agreement
    if agreement is None:
        return "no_finite_optimum"
    if agreement.distance(run.theta[-1]) <= 1:
        return "agree" if problem.unique else "not_unique"
    # At the limit, or for logistic past it, the optimum repels: J may be flat while θ swings.
    if _bounces(run) or (plain and past_limit > -ROUNDING):
        return "oscillating"
    return "unfinished"


def _bounces(run: Run) -> bool:
    late = run.cost[run.steps >= 0.75 * run.steps[-1] - 1]
    return bool(np.any(np.diff(late) > 1e-12 * late[:-1]))


def agreed_at(problem: Problem, run: Run) -> int | None:
    """The first recorded step from which the run stays in agreement."""
    agreement = problem.forecast.agreement
    if agreement is None:
        return None
    apart = np.flatnonzero(~(agreement.distance(run.theta) <= 1))
    first = apart[-1] + 1 if apart.size else 0
    return int(run.steps[first]) if first < len(run.steps) else None
