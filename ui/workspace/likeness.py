"""Whether an upload is a corrected copy of a table, or another with the same column names."""

import numpy as np

from thetalab.core.base import Rows
from thetalab.core.data import Dataset
from thetalab.files.table import Table
from thetalab.present.words.reading import cell_texts

ROWS_COMPARED = 300
COLUMNS_COMPARED = 30


def is_same_table(old: Table, new: Table, same_name: bool) -> bool:
    shared = _shared(old.dataset, new.dataset)
    if 2 * len(shared) <= len(old.dataset.columns):
        return False
    # Any two small tables may be x and y in data.csv, so only more than that speaks for itself.
    if same_name and old.how.header and (len(shared) > 2 or len(old.sheets) > 1):
        return True
    before = _rows(old.dataset, shared, slice(ROWS_COMPARED))
    after = _rows(new.dataset, shared, slice(2 * ROWS_COMPARED))
    present = set(after)
    if 2 * sum(row in present for row in before) > len(before):
        return True
    in_place = [
        a == b for x, y in zip(before, after, strict=False) for a, b in zip(x, y, strict=True)
    ]
    return len(shared) > 2 and bool(np.mean(in_place) > 0.6)


def unchanged_rows(old: Dataset, new: Dataset, numbers: tuple[int, ...]) -> tuple[int, ...]:
    """Those of these row numbers that still mean the same cells."""
    shared = _shared(old, new)

    def cells(dataset: Dataset) -> dict[int, tuple[str, ...]]:
        at = np.flatnonzero(np.isin(dataset.row_numbers, numbers))
        return dict(zip(dataset.row_numbers[at].tolist(), _rows(dataset, shared, at), strict=True))

    before, after = cells(old), cells(new)
    return tuple(number for number in numbers if before[number] == after.get(number))


def _shared(old: Dataset, new: Dataset) -> list[str]:
    return [name for name in old.columns if name in new.columns]


def _rows(dataset: Dataset, names: list[str], rows: Rows) -> list[tuple[str, ...]]:
    columns = (cell_texts(dataset[name], rows) for name in names[:COLUMNS_COMPARED])
    return list(zip(*columns, strict=True))
