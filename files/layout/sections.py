"""A second table under the first, which must not be fitted as more of its rows."""

from itertools import pairwise

import numpy as np

from thetalab.core.base import AnotherTable, Indices, Vector
from thetalab.files.base.arrow import Raw, text_at
from thetalab.files.base.markers import is_no_number
from thetalab.files.values.labels import label_key

from .header import Layout

MOST_LOOKED_AT = 200


def another_table(
    raws: list[Raw],
    values: dict[int, Vector],
    bare: Indices,
    blank: Indices,
    layout: Layout,
    missing: tuple[str, ...],
) -> AnotherTable | None:
    """A gap, perhaps a title, then a row of new names over columns of numbers.

    `bare` are the rows that are not blank but hold no number.
    """
    m, absent = len(raws[0]), set(map(label_key, missing))
    heading = [label_key(name) for name in layout.heading if name]
    between = np.union1d(bare, blank)
    edges = [0, *(np.flatnonzero(np.diff(between) > 1) + 1).tolist(), len(between)]
    runs = (between[a:b] for a, b in pairwise(edges[:MOST_LOOKED_AT]) if b > a + 1)
    for run in runs:
        start, row, worded = int(run[0]), int(run[-1]), np.intersect1d(run, bare)
        # Where every other row is blank, a gap sets nothing apart.
        apart = len(worded) < len(run) and np.searchsorted(blank, start) < start / 3
        if not apart or row + 1 == m or row not in worded:
            continue
        lines = list(zip(*(text_at(raw, worded[-5:]) for raw in raws), strict=True))
        repeated = any([label_key(cell) for cell in line if cell] == heading for line in lines)
        if repeated or lines[-1][0].startswith(("# ", "//")):
            continue
        names = [lines[-1][j] for j, column in values.items() if not np.isnan(column[row + 1])]
        if len(names) == 1:
            names = [cell for cell in lines[-1] if cell] if names[0] else []
        enough = len(set(names)) == len(names) >= min(2, len(raws))
        if enough and all(_is_name(name, absent) for name in names):
            first = layout.first_row
            return AnotherTable(first + start, first + m - 1, first + row, tuple(names))
    return None


def _is_name(cell: str, absent: set[str]) -> bool:
    wordy = any(map(str.isalpha, cell))
    return wordy and not is_no_number(cell) and label_key(cell) not in absent
