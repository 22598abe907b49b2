"""The normal equation: θ = (XᵀX)⁻¹Xᵀy."""

import numpy as np

from thetalab.core.base import Matrix, Vector, r_factor


def normal_equation(X: Matrix, y: Vector) -> Vector:
    """The θ that makes ‖Xθ − y‖ least, for independent columns.

    With X = QR, XᵀXθ = Xᵀy becomes Rθ = Qᵀy, which loses half as many digits.

    >>> normal_equation(np.array([[1.0, 1], [1, 2], [1, 3]]), np.array([3.0, 5, 7])).round(9)
    array([1., 2.])
    """
    # Factoring [X y] leaves Qᵀy beside R.
    both = r_factor(np.column_stack([X, y]))
    R, Qty = both[:-1, :-1], both[:-1, -1]
    return np.linalg.solve(R, Qty).astype(np.float64, copy=False)
