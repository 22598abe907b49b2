"""Quick ways through an array that is stored a row at a time, as NumPy's are by default."""

import numpy as np

from thetalab.core.base import Matrix, parallel_map, row_blocks

from .dataset import Dataset


def column_bounds(matrix: Matrix) -> list[tuple[float, float]]:
    """Down a row-major array NumPy reduces slowly, unless many rows are laid end to end."""
    n = matrix.shape[1]
    together = max(1, 1024 // n) if matrix.flags.c_contiguous else 1

    def extremes(rows: slice) -> Matrix:
        block = matrix[rows]
        whole = len(block) - len(block) % together
        wide = block[:whole].reshape(-1, together * n)
        ends = (wide.min(axis=0).reshape(-1, n), wide.max(axis=0).reshape(-1, n), block[whole:])
        columns = np.ascontiguousarray(np.vstack(ends).T)
        return np.stack([columns.min(axis=1), columns.max(axis=1)])

    found = np.vstack(parallel_map(extremes, row_blocks(len(matrix), n)))
    return list(zip(found.min(axis=0).tolist(), found.max(axis=0).tolist(), strict=True))


def whole_array(data: Dataset) -> Matrix | None:
    """Part of the caller's array, if the dataset is a run of its columns, to be read as one."""
    homes = [getattr(column, "home", None) for column in data.columns.values()]
    if not homes or not homes[0]:
        return None
    matrix: Matrix = homes[0][0]
    first: int = homes[0][1]
    in_order = all(
        home and home[0] is matrix and home[1] == j for j, home in enumerate(homes, first)
    )
    return matrix[:, first : first + len(homes)] if in_order else None
