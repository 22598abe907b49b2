"""Names for the arrays that the maths passes around."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Rows = slice | Indices

EPSILON = float(np.finfo(np.float64).eps)
BLOCK_CELLS = 340_000
LEAST_BLOCK_ROWS = 2_048
SHARES = 8


def row_blocks(m: int, width: int) -> list[slice]:
    """Cut m rows of this many terms into equal runs that stay in the processor's cache."""
    count = -(-m // max(LEAST_BLOCK_ROWS, BLOCK_CELLS // width))
    # A count that divides evenly leaves no core waiting for the last block.
    even = SHARES if count > SHARES else 2 if count > 1 else 1
    count += -count % even
    return [slice(k * m // count, (k + 1) * m // count) for k in range(count)]


def sample_rows(m: int, most: int) -> Indices:
    """At most `most` of m row positions, in order, and the same ones every time."""
    if m <= most:
        return np.arange(m)
    return np.sort(np.random.default_rng(0).choice(m, most, replace=False))


def column_norms(matrix: Matrix) -> Vector:
    norms: Vector = np.linalg.norm(matrix, axis=0)
    return norms


def kronecker(pattern: ArrayLike, block: Matrix) -> Matrix:
    """The block times each number of the pattern, laid out as the pattern is."""
    return np.kron(np.asarray(pattern), block).astype(np.float64, copy=False)
