"""Columns that depend on others except for having been rounded to a few decimals."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import (
    Indices,
    Matrix,
    Vector,
    column_norms,
    invert,
    r_factor,
    report,
    watched,
)
from thetalab.core.design import Design

# What the other columns leave unexplained must be this small a share of a column's spread.
MOST_UNEXPLAINED = 0.02
LEAST_SPARE_ROWS = 5
MOST_DECIMALS = 12
# Chance gives a coefficient this many standard errors once in 16,000 long tables.
SIGNIFICANT = 4
# Where more columns than this all but follow from earlier ones, they are a spectrum or the like,
# and not sums that someone rounded.
MOST_RELATIONS = 12
MOST_COLUMNS_TRIED = 24
# Past this many, the columns that add nothing are set aside a quarter at a time.
MANY_OTHERS = 32


@dataclass(frozen=True, eq=False)
class NearNull:
    combination: Vector
    """Of the span's columns: within rounding of 0 in every row. Its last non-zero weight is 1."""
    errors: Matrix
    """A root of its covariance, which says how many digits of the weights mean anything."""


def rounded_dependency(
    design: Design, span: Matrix, columns: Matrix, kept: list[int], target: Vector
) -> NearNull | None:
    terms = design.basis.terms[design.fitted]
    linear = [j for j in kept if len(terms[j]) <= 1]
    if len(linear) < 2 + design.intercept or design.m - len(linear) < LEAST_SPARE_ROWS:
        return None
    upper, spread = r_factor(columns[:, linear]), column_norms(columns[1:, linear])
    if np.sum(np.diag(upper) < MOST_UNEXPLAINED * spread) > MOST_RELATIONS:
        return None
    close = 1 / np.linalg.norm(invert(upper), axis=1) < MOST_UNEXPLAINED * spread
    for j in watched(np.compress(close, linear)[::-1][:MOST_COLUMNS_TRIED].tolist()):
        found = _explain(design, span, columns, linear, j)
        if found and not found.combination[_significant(columns, kept, target, design.m)].any():
            return found
    return None


def _significant(columns: Matrix, kept: list[int], target: Vector, m: int) -> Indices:
    """The varying columns whose own effect the data can tell, however alike they are to others."""
    reduced = r_factor(np.column_stack([columns[:, kept], target]))
    inverse = invert(reduced[:-1, :-1])
    # The floor keeps the rounding of a perfect fit from passing for an effect.
    noise = max(reduced[-1, -1], 1e-13 * np.linalg.norm(target)) / np.sqrt(m - len(kept))
    t = np.abs(inverse @ reduced[:-1, -1]) / (noise * np.linalg.norm(inverse, axis=1))
    varies = column_norms(columns[1:, kept]) > 1e-13 * np.abs(columns[0, kept])
    return np.compress(varies & (t > SIGNIFICANT), kept)


def _explain(
    design: Design, span: Matrix, columns: Matrix, linear: list[int], j: int
) -> NearNull | None:
    """Column j from the fewest others, if what is left is no more than their rounding."""
    own = _quantum(design, j)
    if not own:
        return None
    others = [k for k in linear if k != j]
    while True:
        reduced = r_factor(columns[:, [*others, j]])
        inverse = invert(reduced[:-1, :-1])
        noise = reduced[-1, -1] / np.sqrt(design.m - len(others))
        weights = inverse @ reduced[:-1, -1]
        strength = np.abs(weights) / (noise * np.linalg.norm(inverse, axis=1))
        strength[: design.intercept] = np.inf
        if strength.min() > 5 or len(others) == 1 + design.intercept:
            break
        count = (
            min(len(others) // 4, int(np.sum(strength <= 5))) if len(others) > MANY_OTHERS else 1
        )
        others = np.delete(others, np.argsort(strength, kind="stable")[:count]).tolist()
        report(0, 1)
    # A coarser column is taken as exact, or any small noise beside it would pass for rounding.
    quanta = np.array([q if (q := _quantum(design, k)) <= own else 0 for k in others])
    shares = np.append(np.abs(weights) * quanta, own)
    if noise > np.linalg.norm(shares) / np.sqrt(12) * (1.05 + 1.5 / np.sqrt(design.m)):
        return None
    combination, errors = np.zeros(span.shape[1]), np.zeros((span.shape[1], len(others)))
    combination[[*others, j]], errors[others] = np.append(-weights, 1), noise * inverse
    blocks = (design.basis.evaluate(design.data, rows) for rows in watched(design.blocks))
    worst = max(np.abs(span @ combination @ block).max() for block in blocks)
    if worst > shares.sum() / 2 * (1.05 + 2 / np.sqrt(design.m)):
        return None
    last = combination[max(*others, j)]
    return NearNull(combination / last, errors / last)


def _quantum(design: Design, j: int) -> float:
    """The last decimal place that a column uses; 0 for whole numbers and for full precision."""
    term = design.basis.terms[design.fitted][j]
    if not term:
        return 0.0
    values = design.basis.variables[term[0]].read(
        design.data, slice(None, None, max(1, design.m // 2000))
    )
    places = (d for d in range(MOST_DECIMALS + 1) if np.array_equal(np.round(values, d), values))
    decimals = next(places, 0)
    return 10.0**-decimals if decimals else 0.0


def simplest(value: float, error: float) -> float:
    """The number with the fewest digits that is within `error` of `value`."""
    candidates = (0.0, *(float(f"{value:.{digits}g}") for digits in range(1, 17)), value)
    return next(candidate for candidate in candidates if abs(candidate - value) <= error)
