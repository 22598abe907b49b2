"""Times in one unit, whether they are written 1:00:34, 55:57 or 59.20."""

import numpy as np

from core.arrays import Indices, Vector
from core.origin import ColumnReading

# A plain number among times is a count of their seconds, minutes or hours only below this.
MOST_PLAIN = 100
UNITS = 60.0 ** np.arange(-2, 3)


def clock_units(values: Vector, parts: Indices, learnt: ColumnReading | None) -> dict[int, float]:
    """What each spelling's first part is worth: the unit that puts it nearest the other times."""
    groups = {n: np.abs(values[parts == n]) for n in (1, 3, 2) if (parts == n).any()}
    if learnt and learnt.span:
        units, anchor = dict(learnt.clock_units or {1: 1.0}), np.abs(learnt.span).mean()
    else:
        first = next(iter(groups), 2)
        units, anchor = {first: 1.0}, np.median(groups.get(first, 1))
    if 2 not in units and {2, 3} <= groups.keys() and groups[2].max() >= 24 > groups[3].max():
        units[2] = units.get(3, 1.0) / 60
    for n in groups.keys() - units.keys():
        with np.errstate(all="ignore"):
            distance = np.abs(np.log(UNITS * np.median(groups[n]) / anchor))
        units[n] = float(UNITS[distance.argmin()]) if np.isfinite(distance).all() else 1.0
    return units
