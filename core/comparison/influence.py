"""How each row bears on an exact fit."""

import numpy as np

from thetalab.core.base import Matrix, Vector, parallel_map, parallel_reduce, r_factor, row_blocks
from thetalab.core.solvers import ExactFit, inverse_root

from .problem import Problem


class RowsInFit:
    def __init__(self, exact: ExactFit) -> None:
        assert exact.minimum
        design = self.design = exact.objective.summary.design
        self.root = inverse_root(exact.objective, exact.minimum.factor) / np.sqrt(design.m)
        """L with LLᵀ = (XᵀWX + λ)⁻¹."""
        both = exact.coordinates.to_working @ np.column_stack([exact.minimum.theta, self.root])
        self._to_both = np.ascontiguousarray(np.moveaxis(design.by_output(both.T), 0, -2))
        self.blocks = row_blocks(design.m, len(design.basis) * design.outputs**2)

    def at(self, rows: slice) -> tuple[Matrix, Matrix]:
        """θᵀx and Lᵀx."""
        both = self._to_both @ self.design.basis.evaluate(self.design.data, rows)
        return both[..., 0, :], both[..., 1:, :]


def fitted_and_spread(problem: Problem) -> tuple[Vector, Vector]:
    """θᵀx and xᵀ(XᵀWX + λ)⁻¹x for each row. The second, times its weight, is its leverage."""
    each_row, (z, spread) = RowsInFit(problem.exact), np.empty((2, problem.design.m))

    def fill(rows: slice) -> None:
        z[rows], reach = each_row.at(rows)
        spread[rows] = np.einsum("ij,ij->j", reach, reach)

    parallel_map(fill, each_row.blocks)
    return z, spread


def sandwich_root(exact: ExactFit, noise: float) -> Matrix:
    """A root of HC3's covariance, which holds when some rows are noisier than others.

    That is the sum of squares of how far θ moves as each row is left out.
    """
    each_row, design = RowsInFit(exact), exact.objective.summary.design

    def moves(rows: slice) -> Matrix:
        z, reach = each_row.at(rows)
        # A row that the fit is forced through shows no residual, so it gets the usual one.
        residual = np.nan_to_num(
            exact.objective.family.left_out(z, design.y[rows], reach)[1], nan=noise
        )
        each = (residual[..., None, :] * reach).reshape(design.outputs, *reach.shape[-2:])
        return r_factor(each.sum(axis=0).T)

    root: Matrix = parallel_reduce(moves, each_row.blocks, lambda a, b: r_factor(np.vstack([a, b])))
    sandwich: Matrix = each_row.root @ root.T
    return sandwich
