"""HC3 standard errors, which hold when the noise is larger in some rows than in others."""

import numpy as np

from thetalab.core.base import Matrix, parallel_reduce, r_factor
from thetalab.core.solvers import ExactFit


def sandwich_root(exact: ExactFit, bread: Matrix, noise: float) -> Matrix:
    """L with LLᵀ = B Σ (eᵢ/(1 − hᵢ))² xᵢxᵢᵀ B, given a root of B = (XᵀWX)⁻¹."""
    design, family = exact.objective.summary.design, exact.objective.family
    to_unit, beta = exact.coordinates.to_working @ bread, exact.beta

    def meat(rows: slice) -> Matrix:
        terms = design.basis.evaluate(design.data, rows)
        h, U = family.hypothesis(beta @ terms), terms.T @ to_unit
        slack = 1 - family.slope(h) * np.einsum("ij,ij->i", U, U)
        # A row that the fit is forced through shows no residual, so it gets the usual one.
        left_out = np.where(slack > 1e-9, (design.y[rows] - h) / np.maximum(slack, 1e-9), noise)
        return r_factor(U * left_out[:, None])

    root: Matrix = parallel_reduce(meat, design.blocks, lambda a, b: r_factor(np.vstack([a, b])))
    return bread @ root.T
