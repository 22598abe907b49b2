"""A recipe applied to a dataset: the rows that are used, their terms and their target."""

from dataclasses import dataclass, replace

import numpy as np

from thetalab.core.base import (
    Finding,
    Indices,
    Matrix,
    Vector,
    lazy,
    parallel_map,
    r_factor,
    row_blocks,
)
from thetalab.core.data import Dataset

from .basis import Basis
from .blocks import Block, Packing
from .outliers import Outlier, find_outlier, shrunk
from .target import Classes


@dataclass(frozen=True, eq=False)
class Design:
    data: Dataset
    """The complete rows of the columns that the terms read."""
    y: Vector
    basis: Basis
    intercept: bool
    classes: Classes | None
    rows_read: int
    findings: tuple[Finding, ...]

    @property
    def m(self) -> int:
        return len(self.y)

    @property
    def fitted(self) -> slice:
        """The terms of the basis that get a coefficient."""
        return slice(0 if self.intercept else 1, None)

    @property
    def names(self) -> tuple[str, ...]:
        return self.basis.names[self.fitted]

    def columns_of(self, parameter: int) -> tuple[str, ...]:
        return self.basis.columns_of(parameter + self.fitted.start)

    def take(self, rows: Indices) -> "Design":
        """Some of the rows, with the same terms."""
        return replace(self, data=self.data.take(rows), y=self.y[rows])

    @lazy
    def blocks(self) -> list[slice]:
        return row_blocks(self.m, len(self.basis))

    @lazy
    def packing(self) -> Packing:
        return Packing(self.basis, self.data)

    @lazy
    def signed_blocks(self) -> list[Block]:
        """The terms, negated in the rows of class 0, so that θᵀx is the margin of being right."""
        packing, width = self.packing, self.packing.width
        # One allocation gets large pages, which are several times quicker to touch first.
        store = np.empty(width * self.m)

        def signed(rows: slice) -> Block:
            terms = store[width * rows.start : width * rows.stop].reshape(width, -1)
            block = packing.block(rows, terms)
            terms *= 2 * self.y[rows] - 1
            return block

        return parallel_map(signed, packing.blocks)

    @lazy
    def outlier(self) -> Outlier | None:
        return find_outlier(self.data, self.basis)

    @lazy
    def shrunk_factor(self) -> Matrix:
        """A factor of the working terms in which an outlier's row does not drown the others."""
        return r_factor(shrunk(self.basis.evaluate(self.data).T))

    @lazy
    def ranges(self) -> Vector:
        """max − min of each raw term."""
        raw = self.basis.uncentred()

        def extremes(rows: slice) -> Matrix:
            terms = raw.evaluate(self.data, rows)
            return np.stack([terms.min(axis=1), terms.max(axis=1)])

        spread: Vector = np.ptp(np.vstack(parallel_map(extremes, self.blocks)), axis=0)
        return spread
