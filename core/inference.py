"""The sampling uncertainty of the exact fit."""

import numpy as np

from .arrays import Matrix
from .factorisation import invert, triangle
from .problem import Problem


def residual_freedom(problem: Problem) -> int:
    return problem.design.m - len(problem.summary.rank.kept)


def covariance_root(problem: Problem) -> Matrix | None:
    """L with Cov(θ) = LLᵀ in whitened coordinates; None with ridge or no rows to spare."""
    minimum, freedom = problem.minimum, residual_freedom(problem)
    if minimum is None or problem.recipe.ridge or not freedom:
        return None
    objective = problem.objective_in(problem.white)
    if problem.logistic:
        root: Matrix = invert(triangle(objective.curvature(minimum.theta))) / np.sqrt(objective.m)
        return root
    # σ² = 2mJ / freedom, and whitened XᵀX is m times the identity.
    variance = 2 * objective.cost(minimum.theta[None])[0] / freedom
    return np.eye(problem.white.size) * float(np.sqrt(variance))


def standard_errors(problem: Problem) -> dict[str, float | None]:
    """By term, in the file's units. None marks one that cannot be estimated."""
    names, root = problem.design.names, covariance_root(problem)
    if root is None:
        return dict.fromkeys(names)
    errors = np.linalg.norm(problem.white.to_raw @ root, axis=1).tolist()
    involved = problem.summary.rank.involved
    return {n: None if n in involved else error for n, error in zip(names, errors, strict=True)}
