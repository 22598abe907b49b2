"""Several models of one target side by side, each refitted to the rows that all of them can use."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Literal

import numpy as np

from thetalab.core.base import Indices, Matrix, Refusal, Vector, parallel_reduce, r_factor
from thetalab.core.comparison import (
    Problem,
    affords_folds,
    critical_value,
    fit_statistics,
    free_parameters,
    has_inference,
    residual_freedom,
    unseen_predictions,
)
from thetalab.core.numerics import summarise

# What is left of a smaller model's term, as a share of it, if a larger model contains it.
CONTAINED = 1e-7


@dataclass(frozen=True)
class NestedTest:
    name: Literal["F", "χ²"]
    statistic: float
    extra_terms: int
    p_value: float


@dataclass(frozen=True)
class Rival:
    terms: int
    error: float
    difference: tuple[float, float, float] | None
    """From the first model's error, with its 95% interval."""
    aic: float | None
    test: NestedTest | None
    """Against the first model, if one of the two contains the other."""


@dataclass(frozen=True)
class Contest:
    rivals: tuple[Rival, ...]
    rows: int
    method: str


def contest(problems: Sequence[Problem]) -> Contest:
    if len({(p.recipe.target, p.recipe.model, p.design.classes) for p in problems}) > 1:
        raise Refusal("Models can be compared only if they predict the same thing.")
    shared = reduce(np.intersect1d, (p.design.data.row_numbers for p in problems))
    if len(shared) < 4:
        raise Refusal("These models have fewer than four rows in common, so they do not compare.")
    problems = [_on_rows(problem, shared) for problem in problems]
    first, by_folds = problems[0], all(affords_folds(p.design) for p in problems)
    unseen = [unseen_predictions(problem, by_folds) for problem in problems]
    family, y = first.family, first.design.actual
    losses = np.array([family.prediction_loss(one.predicted, y) for one in unseen])
    if not (losses := losses[:, ~np.isnan(losses).any(axis=0)]).size:
        raise Refusal("A model has as many terms as rows, so no row can be held out. Add ridge.")
    for loss, problem in zip(losses, problems, strict=True):
        if searched := problem.recipe.searched:
            # The first score's shortfall, 1 − R² or the log-loss, is in proportion to the loss.
            loss *= searched.optimism[0]

    def rival(problem: Problem, loss: Vector) -> Rival:
        error = float(family.error(loss.mean()))
        aic = fit_statistics(problem).get("aic")
        if aic is not None and problem.design.logged:
            # The density of y, not of ln y, so that it compares with a model of y itself.
            aic += 2 * float(problem.design.y.sum())
        if problem is first:
            return Rival(len(problem.design.parameters), error, None, aic, None)
        # For the logarithm of the ratio of the losses, so that no end is an error below 0.
        own, theirs = (values / max(values.mean(), 1e-300) for values in (loss, losses[0]))
        margin = critical_value(len(loss) - 1) * (own - theirs).std(ddof=1) / np.sqrt(len(loss))
        ends = family.error(loss.mean() * np.exp([0, -margin, margin]))
        middle, low, high = (ends - family.error(losses[0].mean())).tolist()
        test = _nested_test(first, problem)
        return Rival(len(problem.design.parameters), error, (middle, low, high), aic, test)

    return Contest(tuple(map(rival, problems, losses)), len(shared), unseen[0].method)


def _on_rows(problem: Problem, numbers: Indices) -> Problem:
    design = problem.design
    if design.m > len(numbers):
        design = design.take(np.flatnonzero(np.isin(design.data.row_numbers, numbers)))
        return Problem(summarise(design), problem.recipe)
    return replace(problem)


def _nested_test(a: Problem, b: Problem) -> NestedTest | None:
    from scipy.special import chdtrc, fdtrc

    small, large = sorted((a, b), key=residual_freedom, reverse=True)
    extra, freedom = free_parameters(large) - free_parameters(small), residual_freedom(large)
    usual = all(has_inference(p) and not p.recipe.robust for p in (a, b))
    if not (usual and extra and a.design.logged == b.design.logged and _contains(large, small)):
        return None
    low, high = large.exact.cost or 0.0, small.exact.cost or 0.0
    if not large.family.has_noise:
        ratio = max(2 * large.design.m * (high - low), 0)
        return NestedTest("χ²", ratio, extra, float(chdtrc(extra, ratio)))
    if low <= 1e-26 * large.summary.target_deviation**2:
        return None
    f = max(high - low, 0) / extra / (low / freedom)
    return NestedTest("F", f, extra, float(fdtrc(extra, freedom, f)))


def _contains(large: Problem, small: Problem) -> bool:
    """Whether the larger model spans the smaller, however each was written."""

    def factor(rows: slice) -> Matrix:
        units = (
            p.design.basis.evaluate(p.design.data, rows).T @ p.systems.orthonormal.to_working
            for p in (large, small)
        )
        return r_factor(np.hstack(list(units)))

    both = parallel_reduce(factor, large.design.blocks, lambda a, b: r_factor(np.vstack([a, b])))
    size = large.systems.orthonormal.size
    return bool(np.abs(both[size:, size:]).max() < CONTAINED * np.sqrt(large.design.m))
