"""A recipe applied to a dataset: the rows that are used, their terms and their target."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from thetalab.core.base import (
    Finding,
    Indices,
    Mask,
    Matrix,
    Vector,
    lazy,
    parallel_map,
    r_factor,
    reserve,
    row_blocks,
)
from thetalab.core.data import Dataset, Formula, Numbers, Preparation, Product

from .basis import Basis
from .blocks import Block, Packing
from .classes import Classes, SeveralClasses
from .outliers import Outlier, find_outlier, shrunk
from .rows import HeldRows
from .terms import Term, named_by_class


@dataclass(frozen=True, eq=False)
class Design:
    data: Dataset
    """The complete rows of the columns that the terms read."""
    y: Vector
    basis: Basis
    intercept: bool
    classes: Classes | None
    source: Dataset
    """The whole table."""
    findings: tuple[Finding, ...]
    formula: Formula
    sources: Mapping[Term, Product]
    """The part of the formula that each term comes from."""
    preparation: Preparation
    """What has been done to `data`, and must be done to new rows."""
    held: HeldRows | None

    @property
    def logged(self) -> bool:
        """Whether y is the logarithm of the target."""
        return self.formula.log_target

    @property
    def actual(self) -> Vector:
        """y in the target's own units."""
        return np.exp(self.y) if self.logged else self.y

    @property
    def rows_read(self) -> int:
        return len(self.source)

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

    @property
    def output_names(self) -> tuple[str, ...]:
        """The classes that each have a θ and an h of their own. Other models have one of each."""
        return self.classes.levels if isinstance(self.classes, SeveralClasses) else ()

    @property
    def outputs(self) -> int:
        return len(self.output_names) or 1

    @lazy
    def parameters(self) -> tuple[str, ...]:
        """A name for each number in θ, which holds one output's terms after another's."""
        return named_by_class(self.output_names, self.names) or self.names

    def by_output(self, beta: Matrix) -> Matrix:
        """β in the shape that multiplies terms: with a row for each class, if there are several."""
        return beta.reshape(*beta.shape[:-1], self.outputs, -1) if self.output_names else beta

    def aims(self, y: Vector) -> Matrix:
        """What h should be: y itself, or for each class whether y is that one."""
        return 1.0 * (y == np.arange(self.outputs)[:, None]) if self.output_names else y

    def columns_of(self, parameter: int) -> tuple[str, ...]:
        return self.basis.columns_of(parameter % len(self.names) + self.fitted.start)

    def take(self, rows: Indices) -> "Design":
        """Some of the rows, with the same terms."""
        return replace(self, data=self.data.take(rows), y=self.y[rows])

    @property
    def filled(self) -> dict[str, Mask]:
        masks = {n: c.filled for n, c in self.data.columns.items() if isinstance(c, Numbers)}
        return {name: mask for name, mask in masks.items() if mask is not None}

    def refilled(self, rows: Indices) -> "Design":
        """With the gaps filled from these rows alone."""
        columns = dict(self.data.columns)
        for name, filled in self.filled.items():
            column = self.data.numbers(name)
            if len(known := column.values[rows][~filled[rows]]):
                values = np.where(filled, np.median(known), column.values)
                columns[name] = Numbers(values, column.dates, filled=filled)
        return replace(self, data=replace(self.data, columns=columns))

    @lazy
    def blocks(self) -> list[slice]:
        return row_blocks(self.m, len(self.basis))

    @lazy
    def packing(self) -> Packing:
        return Packing(self.basis, self.data)

    @lazy
    def signed_blocks(self) -> list[Block]:
        """The terms, negated in the rows of class 0, so that θᵀx is the margin of being right."""
        return self._stored_blocks(signed=True)

    @lazy
    def coded_blocks(self) -> list[tuple[Block, Indices]]:
        """The terms, with each row's class."""
        codes = (self.y[rows].astype(np.intp) for rows in self.packing.blocks)
        return list(zip(self._stored_blocks(signed=False), codes, strict=True))

    def _stored_blocks(self, signed: bool) -> list[Block]:
        packing, width = self.packing, self.packing.width
        reserve(8 * width * self.m)
        # One allocation gets large pages, which are several times quicker to touch first.
        store = np.empty(width * self.m)

        def stored(rows: slice) -> Block:
            terms = store[width * rows.start : width * rows.stop].reshape(width, -1)
            block = packing.block(rows, terms)
            if signed:
                terms *= 2 * self.y[rows] - 1
            return block

        return parallel_map(stored, packing.blocks)

    @lazy
    def outlier(self) -> Outlier | None:
        return find_outlier(self.data, self.basis)

    @lazy
    def shrunk_factor(self) -> Matrix:
        """A factor of the working terms in which an outlier's row does not drown the others."""
        reserve(32 * len(self.basis) * self.m)
        return r_factor(shrunk(self.basis.evaluate(self.data).T))

    @lazy
    def bounds(self) -> Matrix:
        """The least of each raw term, and the greatest."""
        raw = self.basis.uncentred()

        def extremes(rows: slice) -> Matrix:
            terms = raw.evaluate(self.data, rows)
            return np.stack([terms.min(axis=1), terms.max(axis=1)])

        found = np.vstack(parallel_map(extremes, self.blocks))
        return np.stack([found.min(axis=0), found.max(axis=0)])
