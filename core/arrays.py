"""Names for the arrays that the maths passes around."""

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Rows = slice | Indices

EPSILON = float(np.finfo(np.float64).eps)


def row_blocks(m: int, size: int = 4096) -> list[slice]:
    """Cut m rows into runs that stay in the processor's cache."""
    return [slice(start, min(start + size, m)) for start in range(0, m, size)]


def sample_rows(m: int, most: int) -> Indices:
    """At most `most` of m row positions, in order, and the same ones every time."""
    if m <= most:
        return np.arange(m)
    return np.sort(np.random.default_rng(0).choice(m, most, replace=False))


def column_norms(matrix: Matrix) -> Vector:
    norms: Vector = np.linalg.norm(matrix, axis=0)
    return norms
