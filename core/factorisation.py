"""Triangular factors: R with RᵀR = XᵀX, which stands in for X in any least-squares problem."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from .arrays import Matrix
from .blocks import Block
from .sharing import shared_reduce, shared_sum
from .watching import report

S = TypeVar("S")

# Cross-products lose about log₁₀ of their condition number in digits; QR loses half as many.
CHOLESKY_CONDITION = 1e5
MANY_COLUMNS = 500


def factorise(block: Callable[[S], Block], parts: Sequence[S]) -> Matrix:
    """R for the rows of every part's block. Reads them twice if Cholesky is unsafe."""
    gram = shared_sum(lambda part: block(part).gram(), parts)
    if _well_conditioned(gram):
        return np.linalg.cholesky(gram, upper=True).astype(np.float64, copy=False)
    return shared_reduce(
        lambda part: triangle(block(part).dense().T),
        parts,
        lambda a, b: triangle(np.vstack([a, b])),
    )


def _well_conditioned(gram: Matrix) -> bool:
    norms = np.sqrt(np.diag(gram))
    if not norms.all():
        return False
    eigenvalues = np.linalg.eigvalsh(gram / norms / norms[:, None])
    return bool(eigenvalues[0] * CHOLESKY_CONDITION > eigenvalues[-1])


def triangle(matrix: Matrix) -> Matrix:
    """The square R of a QR factorisation, with no negative on its diagonal."""
    _announce(matrix)
    upper = np.linalg.qr(matrix, mode="r")
    square = np.zeros((matrix.shape[1], matrix.shape[1]))
    square[: len(upper)] = upper * np.copysign(1.0, np.diag(upper))[:, None]
    return square


def invert(upper: Matrix) -> Matrix:
    """On a triangle LU never pivots, so this is back substitution without importing SciPy."""
    _announce(upper)
    return np.linalg.inv(upper).astype(np.float64, copy=False)


def _announce(matrix: Matrix) -> None:
    """LAPACK cannot be stopped or asked how far it is, so a watcher has its chance beforehand."""
    if matrix.shape[1] > MANY_COLUMNS:
        report(0.0)
