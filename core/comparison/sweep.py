"""A ladder of learning rates, from too slow to diverging, and what each is forecast to do."""

import math
from dataclasses import replace
from typing import Literal

from thetalab.core.base import AUTOMATIC_STEPS
from thetalab.core.solvers import Descent

from .problem import Problem

Zone = Literal["slow", "good", "oscillating", "diverging"]

FINE = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
MEDIUM = (1, 1.5, 2, 3, 5, 7)
COARSE = (1, 3)
MOST_RUNGS = 44
SECONDS_WORTH_AN_OPENING, SECONDS_OF_AN_OPENING = 0.25, 0.01


def ladder(low: float, high: float, rungs: tuple[float, ...]) -> list[float]:
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    alphas = (float(f"{rung}e{decade}") for decade in decades for rung in rungs)
    return [alpha for alpha in alphas if low <= alpha <= high]


def slider_alphas(problem: Problem, descent: Descent) -> list[float]:
    automatic = problem.forecast.alpha_for(Descent(rule=descent.rule))
    low = min(problem.forecast.hessian_bound.alpha_limit / 2_500, automatic / 10)
    # A logistic step is bounded, so it takes a far larger α to end above the start.
    high = problem.forecast.curvature.alpha_limit * (2.5 if problem.family.quadratic else 40)
    high *= 1 + descent.rule.momentum
    for rungs in (FINE, MEDIUM, COARSE):
        alphas = ladder(low, high, rungs)
        if len(alphas) <= MOST_RUNGS:
            break
    return sorted({*alphas[:MOST_RUNGS], automatic})


def classic_alphas(problem: Problem) -> list[float]:
    """The course's 0.001, 0.003, 0.01, …: seven rungs that end near the limit."""
    limit = problem.forecast.curvature.alpha_limit
    return ladder(limit / 10_000, limit, COARSE)[-7:]


def zone_of(problem: Problem, alpha: float, momentum: float = 0) -> Zone:
    """Along the steepest direction a step multiplies the error by 1 − αλmax."""
    if alpha >= problem.forecast.curvature.alpha_limit * (1 + momentum) * (1 - 1e-9):
        return "diverging"
    if alpha > problem.forecast.curvature.alpha_limit / 2 * (1 + 1e-9):
        return "oscillating"
    if alpha < problem.forecast.hessian_bound.alpha_limit / 25:
        return "slow"
    # In a narrow valley no α is good.
    finishes = (
        not problem.exact.minimum
        or problem.forecast.steps_needed(alpha, None, momentum) <= AUTOMATIC_STEPS
    )
    return "good" if finishes else "slow"


def step_seconds(problem: Problem, descent: Descent, count: int = 1) -> float:
    """A rough forecast of the time of one step of `count` runs, on an ordinary processor."""
    size, rule, m = problem.coordinates.size, descent.rule, problem.design.m
    if rule.batch is not None and rule.noisy(m):
        each_step = 3e-5 + rule.batch * count * (6e-9 + 2e-10 * size)
    elif not problem.family.quadratic:
        outputs = problem.design.outputs
        each_step = 1e-5 * outputs + m * count * (6e-9 * outputs + 2e-10 * size)
    else:
        each_step = 3e-6 + count * size * (2e-9 + 1e-10 * size)
    return each_step


def sweep_seconds(problem: Problem, descent: Descent, count: int) -> float:
    steps = problem.forecast.most_steps(descent)
    return steps * step_seconds(problem, descent, count) + 2e-5 * count * problem.coordinates.size


def opening_of(problem: Problem, descent: Descent) -> Descent | None:
    """The first few steps, to show at once, if the whole run would keep a visitor waiting."""
    forecast, each = problem.forecast, step_seconds(problem, descent)
    alpha, steps = forecast.alpha_for(descent), float(forecast.most_steps(descent))
    if descent.steps is None and descent.rule.plain(problem.design.m):
        steps = min(steps, 2 * forecast.steps_needed(alpha))
    if steps * each < SECONDS_WORTH_AN_OPENING:
        return None
    return replace(descent, steps=int(min(max(SECONDS_OF_AN_OPENING / each, 2), steps // 2)))
