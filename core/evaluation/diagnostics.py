"""How each row sits in a fit: its residual, its leverage and its influence."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Matrix, Refusal, Vector
from thetalab.core.comparison import Problem, fitted_and_spread, has_inference, residual_deviation

MOST_RESIDUAL_BINS = 40


@dataclass(frozen=True, eq=False)
class Diagnostics:
    fitted: Vector
    residuals: Vector
    leverage: Vector
    studentised: Vector | None
    """None with ridge or a perfect fit. NaN for a row that the fit is forced through."""
    cooks_distance: Vector | None


def diagnose(problem: Problem) -> Diagnostics:
    if problem.exact.minimum is None:
        raise Refusal("The classes are separable, so there is no fit to have residuals. Add ridge.")
    family, (z, spread) = problem.family, fitted_and_spread(problem)
    fitted = family.hypothesis(z)
    residuals, weights = problem.design.y - fitted, family.slope(fitted)
    leverage = weights * spread

    sigma = residual_deviation(problem) if family.has_noise and has_inference(problem) else 1.0
    if (
        not has_inference(problem)
        or sigma <= 1e-13 * problem.summary.target_deviation * family.has_noise
    ):
        return Diagnostics(fitted, residuals, leverage, None, None)
    slack = np.where((leverage < 1 - 1e-9) & (weights > 0), 1 - leverage, np.nan)
    studentised = residuals / (sigma * np.sqrt(weights * slack))
    cooks = studentised**2 * leverage / (problem.exact.coordinates.size * slack)
    return Diagnostics(fitted, residuals, leverage, studentised, cooks)


def binned_residuals(found: Diagnostics) -> Matrix:
    """Of probabilities, in groups: the mean, the mean residual and two standard errors of that."""
    order = np.argsort(found.fitted)
    count = int(np.clip(np.sqrt(len(order)) / 1.5, 1, MOST_RESIDUAL_BINS))
    # Equal probabilities stay together, or their order in the file would shape the chart.
    edges = np.unique(found.fitted[order[np.arange(1, count) * len(order) // count]])
    bins = np.unique(np.searchsorted(edges, found.fitted), return_inverse=True)[1]
    h, sizes = found.fitted, np.bincount(bins)
    mean, residual, variance = (
        np.bincount(bins, v) / sizes for v in (h, found.residuals, h * (1 - h))
    )
    return np.stack([mean, residual, 2 * np.sqrt(variance / sizes)])


def normal_quantiles(ranks: Vector, count: int) -> Vector:
    """Where the values of these ranks, from 0, would fall in a normal sample."""
    from scipy.special import ndtri

    quantiles: Vector = ndtri((ranks + 0.5) / count)
    return quantiles
