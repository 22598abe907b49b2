"""R for a long table, a block of rows at a time."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

import numpy as np

from thetalab.core.base import Matrix, parallel_reduce, parallel_sum, r_factor

S = TypeVar("S")

# Cross-products lose about log₁₀ of their condition number in digits; QR loses half as many.
CHOLESKY_CONDITION = 1e5


class Factorable(Protocol):
    def gram(self) -> Matrix:
        """XᵀX."""

    def dense(self) -> Matrix:
        """Xᵀ, or any matrix with the same XᵀX."""


def factorise(block: Callable[[S], Factorable], parts: Sequence[S]) -> Matrix:
    """R for the rows of every part's block. Reads them twice if Cholesky is unsafe."""
    gram = parallel_sum(lambda part: block(part).gram(), parts)
    if _well_conditioned(gram):
        return np.linalg.cholesky(gram, upper=True).astype(np.float64, copy=False)
    return parallel_reduce(
        lambda part: r_factor(block(part).dense().T),
        parts,
        lambda a, b: r_factor(np.vstack([a, b])),
    )


def _well_conditioned(gram: Matrix) -> bool:
    norms = np.sqrt(np.diag(gram))
    if not norms.all():
        return False
    eigenvalues = np.linalg.eigvalsh(gram / norms / norms[:, None])
    return bool(eigenvalues[0] * CHOLESKY_CONDITION > eigenvalues[-1])
