"""The sampling uncertainty of the exact fit. None stands for what cannot be estimated."""

import math
from dataclasses import dataclass, replace
from itertools import cycle

import numpy as np

from thetalab.core.base import Matrix, Vector, kept_with_its_argument, one_blas_thread
from thetalab.core.design import Design, SeveralClasses, named_by_class
from thetalab.core.solvers import inverse_root

from .influence import sandwich_root
from .problem import Problem

LEVEL = 0.95


@dataclass(frozen=True)
class Estimate:
    value: float | None
    error: float | None = None
    lower: float | None = None
    upper: float | None = None
    p_value: float | None = None
    standardised: float | None = None
    """The change for one standard deviation of the term: in those of y, or in logits."""
    vif: float | None = None


def residual_freedom(problem: Problem) -> int:
    return problem.design.m - len(problem.summary.rank.kept)


def free_parameters(problem: Problem) -> int:
    """Of several classes, one's θ follows from the others'."""
    return len(problem.summary.rank.kept) * max(problem.design.outputs - 1, 1)


def t_freedom(problem: Problem) -> int | None:
    """None where no noise is estimated, so that errors are normal rather than Student's."""
    # Ridge leaves some to spare even with more terms than rows.
    spared = problem.design.m // 2 if problem.recipe.ridge else 1
    return max(residual_freedom(problem), spared) if problem.family.has_noise else None


def critical_value(freedom: int | None) -> float:
    """Student's t for a 95% interval, or the normal's with no degrees of freedom given."""
    from scipy.special import ndtri, stdtrit  # A quarter of a second that most fits never need.

    tail = (1 + LEVEL) / 2
    return float(ndtri(tail) if freedom is None else stdtrit(freedom, tail))


def has_inference(problem: Problem) -> bool:
    return bool(problem.exact.minimum and not problem.recipe.ridge and residual_freedom(problem))


def residual_deviation(problem: Problem) -> float:
    return math.sqrt(2 * problem.design.m * (problem.exact.cost or 0) / residual_freedom(problem))


def covariance_root(problem: Problem) -> Matrix | None:
    """L with Cov(θ) = LLᵀ in whitened coordinates; None with ridge or no rows to spare."""
    if problem.exact.minimum is None or not has_inference(problem):
        return None
    if problem.family.has_noise:
        root, noise = np.eye(problem.exact.coordinates.size), residual_deviation(problem)
    else:
        root, noise = inverse_root(problem.exact.objective, problem.exact.minimum.factor), 1.0
    if problem.recipe.robust:
        return sandwich_root(problem.exact, noise)
    return noise * root / math.sqrt(problem.design.m)


@kept_with_its_argument
def working_root(problem: Problem) -> Matrix | None:
    """Of the working coefficients' covariance. Under ridge it is that of their Bayesian posterior.

    That allows for ridge's bias on average, so its intervals hold across the data (Wahba, 1983).
    """
    exact, m = problem.exact, problem.design.m
    if exact.minimum is None or not problem.recipe.ridge:
        root = covariance_root(problem)
    else:
        root = inverse_root(exact.objective, exact.minimum.factor) / math.sqrt(m)
        if problem.family.has_noise:
            used = np.sum((problem.summary.factor @ exact.coordinates.to_working @ root) ** 2)
            loss = replace(exact.objective, ridge=0.0).cost(exact.minimum.theta[None])[0]
            root = root * math.sqrt(2 * m * loss / (m - used)) if m - used >= 1 else None
    return None if root is None else exact.coordinates.to_working @ root


def mean_band(problem: Problem, terms: Matrix) -> Matrix | None:
    """Lower and upper bounds for the mean, or the probability, at these working terms."""
    root = covariance_root(problem)
    if root is None or problem.exact.minimum is None or not problem.unique:
        return None
    X = terms.T @ problem.exact.coordinates.to_working
    critical = critical_value(t_freedom(problem))
    bounds: Matrix = X @ problem.exact.minimum.theta + np.outer(
        [-critical, critical], np.linalg.norm(X @ root, axis=1)
    )
    return problem.family.hypothesis(bounds)


@one_blas_thread()
def standard_errors(problem: Problem) -> dict[str, float | None]:
    """By term, in the file's units."""
    errors = _errors(problem, problem.exact.coordinates.to_raw)
    return dict(zip(problem.design.parameters, errors, strict=True))


def _errors(problem: Problem, to_raw: Matrix) -> list[float | None]:
    if (root := covariance_root(problem)) is None:
        return [None] * len(to_raw)
    errors, involved = np.linalg.norm(to_raw @ root, axis=1).tolist(), problem.summary.rank.involved
    return [None if n in involved else e for n, e in zip(cycle(problem.design.names), errors)]


def contrasts(design: Design, theta: Matrix) -> tuple[tuple[str, ...], Matrix]:
    """What inference is about, by name: θ itself, or each class's less the reference class's."""
    if not isinstance(classes := design.classes, SeveralClasses):
        return design.names, theta
    each, at = theta.reshape(design.outputs, -1), classes.levels.index(classes.reference)
    pairs = (
        f"{level} vs {classes.reference}" for level in classes.levels if level != classes.reference
    )
    differences = np.delete(each, at, axis=0) - each[at]
    return named_by_class(pairs, design.names), differences.reshape(-1, *theta.shape[1:])


def estimates(problem: Problem) -> dict[str, Estimate]:
    from scipy.special import ndtr, stdtr

    design, summary = problem.design, problem.summary
    names, to_raw = contrasts(design, problem.exact.coordinates.to_raw)
    if problem.exact_theta is None:
        return dict.fromkeys(names, Estimate(None))
    theta = contrasts(design, problem.exact_theta)[1].tolist()
    errors, inflation = _errors(problem, to_raw), _variance_inflation(problem)
    freedom, unit = t_freedom(problem), problem.family.unit(summary)
    critical, table = critical_value(freedom), {}
    for name, value, error, (j, term) in zip(names, theta, errors, cycle(enumerate(design.names))):
        spread, tangled = float(summary.deviations[design.fitted][j]), term in summary.rank.involved
        effect = value * spread / unit if spread else None
        inflated = spread and not tangled and term not in summary.constant_terms
        vif = float(inflation[j]) if inflated else None
        if tangled and not problem.recipe.ridge:
            table[name] = Estimate(None)
        elif error is None:
            table[name] = Estimate(value, standardised=effect, vif=vif)
        else:
            size = -abs(value) / error if error > _rounding(problem, j) else None
            tail = None if size is None else ndtr(size) if freedom is None else stdtr(freedom, size)
            low, high = value - critical * error, value + critical * error
            p_value = None if tail is None else 2 * float(tail)
            table[name] = Estimate(value, error, low, high, p_value, effect, vif)
    return table


def _rounding(problem: Problem, j: int) -> float:
    """A standard error this small comes from a perfect fit, and a test against it means nothing."""
    reach = float(np.linalg.norm(problem.exact.coordinates.to_raw[j]))
    return 1e-14 * reach * problem.summary.target_deviation if problem.family.has_noise else 0.0


def _variance_inflation(problem: Problem) -> Vector:
    """1/(1 − R²) of each term on the others; about 0 where they span no constant."""
    summary, design = problem.summary, problem.design
    raw = summary.factor @ design.basis.from_raw[:, design.fitted]
    centred = summary.deviations[design.fitted] ** 2 * (design.m - 1)
    squares = centred if summary.spans_constant else (raw**2).sum(axis=0)
    inflation: Vector = (problem.systems.orthonormal.to_raw**2).sum(axis=1) / design.m * squares
    return inflation


def fit_statistics(problem: Problem) -> dict[str, float]:
    """Statistics of the whole fit, as statsmodels defines them. Only those that hold are given."""
    if not has_inference(problem) or problem.exact.cost is None:
        return {}
    found = problem.family.statistics(problem.summary, problem.exact.cost, free_parameters(problem))
    # F assumes the even noise that robust errors do without.
    return {name: v for name, v in found.items() if name != "f" or not problem.recipe.robust}


def f_test(problem: Problem, f: float) -> float:
    from scipy.special import fdtrc

    freedom = residual_freedom(problem)
    slopes = problem.design.m - freedom - problem.summary.spans_constant
    return float(fdtrc(slopes, freedom, max(f, 0)))
