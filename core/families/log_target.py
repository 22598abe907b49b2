"""A fit of ln y, taken back to y's own units."""

from collections.abc import Callable

import numpy as np

from thetalab.core.base import BLOCK_CELLS, Matrix, Vector, parallel_sum
from thetalab.core.design import Design


def smearing(design: Design, beta: Matrix) -> Vector:
    """Duan's factor for each β: the mean of exp(residual). exp(ŷ) times it is the mean of y."""
    return _mean(design, beta, lambda z, y, _: np.exp(y - z))


def squared_error(design: Design, beta: Matrix, factor: Vector) -> Vector:
    return _mean(design, beta, lambda z, y, k: (factor[k, None] * np.exp(z) - np.exp(y)) ** 2)


def _mean(design: Design, beta: Matrix, term: Callable[[Matrix, Vector, slice], Matrix]) -> Vector:
    def total(rows: slice) -> Vector:
        terms, y = design.basis.evaluate(design.data, rows), design.y[rows]
        # A few β at a time, so that their predictions stay in the cache.
        some = max(1, BLOCK_CELLS // len(y))
        parts = (slice(k, k + some) for k in range(0, len(beta), some))
        return np.concatenate([term(beta[k] @ terms, y, k).sum(axis=1) for k in parts])

    with np.errstate(all="ignore"):
        return parallel_sum(total, design.blocks) / design.m
