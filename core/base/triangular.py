"""The triangular factor R with RᵀR = XᵀX, which stands in for X in least squares."""

import numpy as np

from .arrays import Matrix
from .progress import report

MANY_COLUMNS = 500


def r_factor(matrix: Matrix) -> Matrix:
    """The square R of a QR factorisation, with no negative on its diagonal."""
    announce(matrix)
    upper = np.linalg.qr(matrix, mode="r")
    square = np.zeros((matrix.shape[1], matrix.shape[1]))
    square[: len(upper)] = upper * np.copysign(1.0, np.diag(upper))[:, None]
    return square


def invert(upper: Matrix) -> Matrix:
    """On a triangle LU never pivots, so this is back substitution without importing SciPy."""
    announce(upper)
    return np.linalg.inv(upper).astype(np.float64, copy=False)


def announce(matrix: Matrix) -> None:
    """LAPACK cannot be stopped or asked how far it is, so a watcher has its chance beforehand."""
    if matrix.shape[1] > MANY_COLUMNS:
        report(0, 1)
