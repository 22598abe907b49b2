"""Double-double arithmetic on arrays: each number is a pair whose sum holds about 32 digits."""

import numpy as np

from thetalab.core.base import Vector

Pair = tuple[Vector, Vector]


def exact_sum(a: Vector, b: Vector | float) -> Pair:
    """Knuth's two-sum."""
    total = a + b
    shared = total - a
    return total, (a - (total - shared)) + (b - shared)


def _halves(a: Vector) -> Pair:
    """Veltkamp's split into 26-bit parts, whose products are exact."""
    spread = 134_217_729.0 * a
    high = spread - (spread - a)
    return high, a - high


def multiply(a: Pair, b: Pair) -> Pair:
    """Dekker's product."""
    product = a[0] * b[0]
    (a1, a2), (b1, b2) = _halves(a[0]), _halves(b[0])
    error = ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2
    return product, error + (a[0] * b[1] + a[1] * b[0])


def add(a: Pair, b: Pair) -> Pair:
    total, error = exact_sum(a[0], b[0])
    return exact_sum(total, error + a[1] + b[1])


def total(a: Pair, axis: int) -> Pair:
    """Rump's extraction: the parts above a common grid add without rounding."""
    high, low = a
    grid = 2.0 ** np.frexp(2 * high.shape[axis] * np.abs(high).max(axis, keepdims=True))[1]
    coarse = (high + grid) - grid
    return exact_sum(coarse.sum(axis), ((high - coarse) + low).sum(axis))
