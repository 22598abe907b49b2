"""The curves, steps and hinges that are tried for a column, with knots that a person would pick."""

from itertools import pairwise

import numpy as np

from thetalab.core.base import Vector, roundest
from thetalab.core.data import Factor, Numbers, median

KNOT_BANDS = np.array([0.01, *np.linspace(0.05, 0.95, 10), 0.99])
LEAST_ROWS_BESIDE_A_KNOT = 10
# With no more values than this, and many rows at each, any of them may be a knot or a level.
FEW_VALUES = 31
LONG_TAIL = 4.5


def shapes_of(name: str, column: Numbers, bounds: tuple[float, float]) -> list[Factor]:
    """`bounds` are those of the whole table, of which `column` may be a sample."""
    shapes, (low, high), distinct = [Factor(name)], bounds, np.unique(column.values)
    if len(distinct) <= 2:
        return shapes
    if not has_long_tail(column):
        shapes.append(Factor(name, power=2))
    # Far from 0 a logarithm is all but a line, and a date has no true 0.
    if 0 <= 2 * low < high and not column.dates:
        # One unit of rounding above 0, new rows are likely to hold 0 itself.
        shapes.append(Factor(name, "ln" if low > 1.5 * np.diff(distinct).min() else "sqrt"))
    for knot in _knots(np.sort(column.values), distinct):
        shapes += [Factor(name, ">", knot), *[Factor(name, "hinge", knot)] * (knot > low)]
    return shapes


def has_long_tail(column: Numbers) -> bool:
    """A square would let its furthest values rule the fit."""
    values = column.values
    return bool(np.abs(values - values.mean()).max() > LONG_TAIL * values.std())


def is_skewed(column: Numbers) -> bool:
    return (
        has_long_tail(column)
        and column.values.mean() > median(column)
        and not column.has_at_most(10)
    )


def could_be_category(column: Numbers) -> bool:
    """A category has no prediction for a new value, so new ones must be unlikely."""
    if column.dates or column.has_at_most(2) or not column.has_at_most(FEW_VALUES):
        return False
    counts, span = column.labels.counts, np.ptp(column.bounds) + 1
    scale_with_holes = 5 < len(counts) < span < 2 * len(counts)
    return min(counts.values()) >= 3 and not (column.gaps or scale_with_holes)


def _knots(ordered: Vector, distinct: Vector) -> list[float]:
    m, edges = len(ordered), ordered[(KNOT_BANDS * (len(ordered) - 1)).astype(np.intp)].tolist()
    knots = [roundest(low, high) for low, high in pairwise(edges)]
    if len(distinct) <= min(FEW_VALUES, m // 50):
        knots = [roundest(low, (low + high) / 2) for low, high in pairwise(distinct.tolist())]
    below = {int(np.searchsorted(ordered, knot, "right")): knot for knot in knots}
    return [k for count, k in below.items() if min(count, m - count) >= LEAST_ROWS_BESIDE_A_KNOT]
