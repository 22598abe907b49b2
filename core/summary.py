"""Everything that least squares needs to know about the rows, from one pass over them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import perf_counter

import numpy as np

from .arrays import Matrix, Vector, column_norms, row_blocks
from .basis import Basis, centre_of
from .design import Design
from .factorisation import factorise, triangle
from .lazy import lazy
from .rank import Rank, rank_of

# Up to this many, transposing a row-major array is quicker than working along its short rows.
FEW_TERMS = 12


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
        # The constant term comes first, so the factor's first line holds the means.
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
    square = triangle(augmented)
    return Summary(design, square[:, :-1], square[:, -1], seconds=0.0)


def summarise(design: Design) -> Summary:
    started = perf_counter()
    shift = centre_of(design.y[:: max(1, design.m // 256)])
    slab = design.slab if len(design.basis) > FEW_TERMS else None
    gram = None if slab is None else _row_major_gram(design, slab, shift)
    augmented = factorise(lambda: design.blocks(shift), gram)
    factor = augmented[:, :-1]
    target = augmented[:, -1] + shift * factor[:, 0]
    return Summary(design, factor, target, perf_counter() - started)


def _row_major_gram(design: Design, slab: Matrix, shift: float) -> Matrix:
    """The cross-products of [1 X y] without transposing X, which would take longer than they do."""
    n = slab.shape[1]
    # Short blocks of a narrow table stay in the cache, and are too small for BLAS to share out.
    blocks = row_blocks(design.m, 512 if n <= 32 else 4096)
    centres = np.tile(design.basis.centres, (blocks[0].stop, 1))
    buffer, ends = np.empty_like(centres), np.ones((2, blocks[0].stop))
    inner, cross, corners = np.zeros((n, n)), np.zeros((2, n)), np.zeros((2, 2))
    for rows in blocks:
        count = rows.stop - rows.start
        X, one_and_y = np.subtract(slab[rows], centres[:count], buffer[:count]), ends[:, :count]
        np.subtract(design.y[rows], shift, one_and_y[1])
        inner += X.T @ X
        cross += one_and_y @ X
        corners += one_and_y @ one_and_y.T
    order = [0, *range(2, n + 2), 1]
    return np.block([[corners, cross], [cross.T, inner]])[np.ix_(order, order)]
