"""Everything that least squares needs to know about the rows, from one pass over them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import perf_counter

import numpy as np

from thetalab.core.base import (
    Matrix,
    Vector,
    column_norms,
    lazy,
    one_blas_thread,
    r_factor,
    reserve,
)
from thetalab.core.design import Basis, Block, Design, centres_of

from .factorisation import factorise
from .rank import Rank, constant_terms, rank_of

# At most, by a fit and its page: matrices of parameters × parameters, and vectors of the rows.
SQUARES_HELD, VECTORS_HELD = 25, 10


@dataclass(frozen=True, eq=False)
class Summary:
    """‖Wβ − y‖ = ‖factor·β − target‖ for the working terms W and every β."""

    design: Design
    factor: Matrix
    target: Vector
    seconds: float

    @property
    def m(self) -> int:
        return self.design.m

    @lazy
    def working_means(self) -> Vector:
        # The constant term comes first, so the factor's first row holds the means.
        means: Vector = self.factor[0] / self.factor[0, 0]
        return means

    @lazy
    def deviations(self) -> Vector:
        """The sample standard deviation of each raw term; exactly 0 where it is only rounding."""
        centred, from_raw = self.factor[1:], self.design.basis.from_raw
        spread = column_norms(centred @ from_raw)
        rounding = 1e-13 * column_norms(self.factor)[1:] @ np.abs(from_raw[1:])
        deviations: Vector = np.where(spread > rounding, spread, 0.0) / np.sqrt(self.m - 1)
        return deviations

    @property
    def target_deviation(self) -> float:
        return float(np.linalg.norm(self.target[1:]) / np.sqrt(self.m - 1))

    @lazy
    def rank(self) -> Rank:
        return rank_of(self.design, self.factor, self.target)

    @lazy
    def constant_terms(self) -> frozenset[str]:
        """The intercept, or what plays its part: a column of ones, or a category's levels."""
        return constant_terms(self.design, self.factor, self.rank)

    @property
    def spans_constant(self) -> bool:
        """Whether the model can fit the mean, so that R², F and VIF are measured about it."""
        return self.design.intercept or bool(self.constant_terms)

    @property
    def total_squares(self) -> float:
        """Σ(y − ȳ)², or Σy² where the terms span no constant."""
        spread = self.target[int(self.spans_constant) :]
        return float(spread @ spread)

    def restricted(self, basis: Basis) -> "Summary":
        """The summary of a basis whose terms are among this one's."""
        if len(basis) == len(self.design.basis):
            return self
        kept = self.factor[:, [self.design.basis.position[term] for term in basis.terms]]
        return _reduced(replace(self.design, basis=basis), np.column_stack([kept, self.target]))


def merged(design: Design, parts: Sequence[Summary]) -> Summary:
    """The summary of a design whose rows are those of the parts."""
    return _reduced(design, np.vstack([np.column_stack([p.factor, p.target]) for p in parts]))


def _reduced(design: Design, augmented: Matrix) -> Summary:
    square = r_factor(augmented)
    return Summary(design, square[:, :-1], square[:, -1], seconds=0.0)


@one_blas_thread()
def summarise(design: Design) -> Summary:
    started, packing = perf_counter(), design.packing
    reserve(
        SQUARES_HELD * 8 * (len(design.basis) * design.outputs) ** 2
        + VECTORS_HELD * 8 * design.m * design.outputs
    )
    (shift,) = centres_of(design.y[None, :: max(1, design.m // 256)])

    def block(rows: slice) -> Block:
        """[1 X y]."""
        terms = np.empty((packing.width + 1, rows.stop - rows.start))
        np.subtract(design.y[rows], shift, terms[-1])
        return packing.block(rows, terms)

    augmented = factorise(block, packing.blocks)
    factor = augmented[:, :-1]
    target = augmented[:, -1] + shift * factor[:, 0]
    return Summary(design, factor, target, perf_counter() - started)
