"""Values that look like a slip, or a code for "missing", rather than a measurement."""

import re
from collections import defaultdict

import numpy as np

from thetalab.core.base import CopiesTarget, LoneClass, MissingCode, Vector

from .dataset import Column, Dataset, Labels, Numbers, number_label
from .profile import correlation

# Correlations past which a feature is more likely made from the target than a cause of it.
COPY, COPY_OF_A_CLASS = 0.995, 0.95
LEAST_ROWS_FOR_A_COPY, ROWS_FOR_A_COPY = 30, 1_000
NINES = re.compile(r"-?9{2,}(\.9+|\.25)?|-9|-?(?:7{3,}|8{3,})")
ROUND = re.compile(r"-1|-[1-9]0{2,}")


def missing_codes(data: Dataset) -> tuple[MissingCode, ...]:
    suspects: dict[float, dict[str, int]] = defaultdict(dict)
    for name, column in data.columns.items():
        if isinstance(column, Numbers) and not column.dates:
            for value in column.bounds:
                if count := _stands_apart(column, value):
                    suspects[value][name] = count
    return tuple(
        MissingCode(tuple(counts), number_label(value), sum(counts.values()))
        for value, counts in suspects.items()
    )


def lone_classes(data: Dataset, target: str) -> tuple[LoneClass, ...]:
    """Rare labels beside two common ones, which would silently count as the negative class."""
    classes = data[target].labels
    rare = [level for level, count in classes.counts.items() if count <= max(1, len(data) // 50)]
    if len(classes.counts) - len(rare) != 2:
        return ()
    firsts = (int(data.row_numbers[classes.equals(level).argmax()]) for level in rare)
    return tuple(
        LoneClass((target,), level, row) for level, row in zip(rare[:3], firsts, strict=False)
    )


def _stands_apart(column: Numbers, value: float) -> int:
    """How often an extreme value occurs, if it is shaped like a code and far from the others."""
    label = number_label(value)
    if not (NINES.fullmatch(label) or ROUND.fullmatch(label)):
        return 0
    rest = Numbers(column.values[column.values != value])
    count = len(column.values) - len(rest.values)
    if count < (1 if "999" in label else 2 if NINES.fullmatch(label) else 3) or rest.has_at_most(3):
        return 0
    low, high = rest.bounds
    distance = max(low - value, value - high) / (high - low)
    lone_negative = value < 0 <= low and (value < -1 or low > 0)
    return count if distance > (0.1 if lone_negative else 1) and np.isfinite(distance) else 0


def leaks(data: Dataset, y: Vector) -> tuple[CopiesTarget, ...]:
    """Where every feature follows the target so closely, it is just a clean measurement."""
    if len(data.columns) < 2 or len(y) < LEAST_ROWS_FOR_A_COPY:
        return ()
    rows = slice(None, None, 1 + len(y) // ROWS_FOR_A_COPY)
    names = tuple(n for n, column in data.columns.items() if copies_target(column[rows], y[rows]))
    return (CopiesTarget(names),) if 0 < len(names) < len(data.columns) else ()


def copies_target(column: Column, y: Vector) -> bool:
    """Whether it all but repeats the target, or a rising or falling function of it."""
    if isinstance(column, Labels) and not column.has_at_most(len(y) // 10):
        return False
    classes = Numbers(y).has_at_most(2)
    if isinstance(column, Numbers) and not classes:
        known = ~column.missing
        column, y = Numbers(_ranks(column.values[known])), _ranks(y[known])
    return abs(correlation(column, y) or 0) > (COPY_OF_A_CLASS if classes else COPY)


def _ranks(values: Vector) -> Vector:
    return np.searchsorted(np.sort(values), values).astype(np.float64)
