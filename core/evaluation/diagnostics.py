"""How each row sits in a linear fit: its residual, its leverage and its influence."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Vector, watched
from thetalab.core.comparison import Problem, has_inference, residual_deviation


@dataclass(frozen=True, eq=False)
class Diagnostics:
    fitted: Vector
    residuals: Vector
    leverage: Vector
    studentised: Vector | None
    """None with ridge or a perfect fit. NaN for a row that the fit is forced through."""
    cooks_distance: Vector | None


def diagnose(problem: Problem) -> Diagnostics:
    design, white = problem.design, problem.exact.coordinates
    assert problem.exact.minimum is not None
    fitted, leverage = np.empty((2, design.m))
    for rows in watched(design.blocks):
        X = design.basis.evaluate(design.data, rows).T @ white.to_working
        fitted[rows], leverage[rows] = (
            X @ problem.exact.minimum.theta,
            (X * X).sum(axis=1) / design.m,
        )
    residuals = design.y - fitted
    sigma = residual_deviation(problem) if has_inference(problem) else 0.0
    if sigma <= 1e-13 * problem.summary.target_deviation:
        return Diagnostics(fitted, residuals, leverage, None, None)
    slack = np.where(leverage < 1 - 1e-9, 1 - leverage, np.nan)
    studentised = residuals / (sigma * np.sqrt(slack))
    cooks = studentised**2 * leverage / (white.size * slack)
    return Diagnostics(fitted, residuals, leverage, studentised, cooks)


def normal_quantiles(ranks: Vector, count: int) -> Vector:
    """Where the values of these ranks, from 0, would fall in a normal sample."""
    from scipy.special import ndtri

    quantiles: Vector = ndtri((ranks + 0.5) / count)
    return quantiles
