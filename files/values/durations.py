"""Times in one unit, whether they are written 1:00:34, 55:57 or 59.20."""

import numpy as np

from thetalab.core.base import Indices, Vector
from thetalab.core.data import ColumnReading

# A plain number among times is a count of their last part only below this.
MOST_PLAIN = 100
# Times of day centre on this hour or a later one. Durations that drop their hours seldom do.
MORNING = 6


def clock_units(values: Vector, parts: Indices, learnt: ColumnReading | None) -> dict[int, float]:
    """What the first part of each spelling is worth, by its number of parts.

    A shorter spelling has dropped its first part, unless these are times of day.
    """
    groups = {n: np.abs(values[parts == n]) for n in (1, 3, 2) if (parts == n).any()}
    units = {next(iter(groups), 2): 1.0}
    if learnt:
        units = dict(learnt.clock_units or {1: 1.0})
        groups |= {n: np.abs(learnt.span) / unit for n, unit in units.items() if learnt.span}
    short, long = groups.get(2, np.zeros(1)), groups.get(3, np.zeros(1))
    hours = short if learnt and 3 not in units else long
    of_day = max(short.max(), long.max()) < 24 and np.median(hours) >= MORNING
    sizes = {1: 1, 2: 60, 3: 60 if of_day else 3600}
    known, worth = max(units.items())
    return units | {n: worth * sizes[n] / sizes[known] for n in groups if n not in units}
