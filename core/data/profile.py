"""A first look at a column: its distribution, and how it moves with the target."""

import numpy as np

from thetalab.core.base import Vector

from .dataset import Column, Labels

BINS = 20


def distribution(column: Column) -> list[int]:
    """A histogram, or the counts of the commonest levels."""
    if isinstance(column, Labels):
        return sorted(column.counts.values(), reverse=True)[:BINS]
    present = column.values[~column.missing] if column.gaps else column.values
    low, high = column.bounds
    if not 0 < high - low < np.inf:
        return [len(present)]
    if np.array_equal(present, np.round(present)):
        # Each bin must hold as many whole numbers as the next, or some would stand out.
        bins = ((present - low) // max(1.0, round((high - low + 1) / BINS, 0))).astype(np.intp)
    else:
        bins = np.minimum((present - low) / (high - low) * BINS, BINS - 1).astype(np.intp)
    counts: list[int] = np.bincount(bins).tolist()
    return counts


def correlation(column: Column, target: Vector) -> float | None:
    """Pearson's r where both are present. For labels, that of the level means."""
    both = ~(column.missing | np.isnan(target))
    if both.sum() < 3 or (isinstance(column, Labels) and column.unique):
        return None
    y = target[both]
    with np.errstate(all="ignore"):
        if isinstance(column, Labels):
            codes = column.codes[both]
            x = (np.bincount(codes, y) / np.bincount(codes))[codes]
        else:
            x = column.values[both]
        r = np.corrcoef(x, y)[0, 1] if np.ptp(x) and np.ptp(y) else np.nan
    return float(r) if np.isfinite(r) else None
