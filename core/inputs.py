"""Arrays and DataFrames as datasets."""

from collections.abc import Mapping
from itertools import repeat
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Matrix, row_blocks
from .dataset import Column, Dataset, Labels, Numbers
from .refusal import Refusal
from .sharing import shared_map

if TYPE_CHECKING:
    import pandas as pd

Table: TypeAlias = "Dataset | pd.DataFrame | Mapping[str, ArrayLike] | ArrayLike"
NUMERIC_OBJECTS = ("integer", "floating", "mixed-integer-float", "decimal", "boolean")


def dataset_of(table: Table) -> Dataset:
    """The columns of a plain array are called x1, x2, …."""
    if isinstance(table, Dataset):
        return table
    if hasattr(table, "items") and getattr(table, "ndim", 2) == 2:
        pairs = [(str(name), column_of(values)) for name, values in table.items()]
        names = [name for name, _ in pairs]
        if repeated := [name for name in dict(pairs) if names.count(name) > 1]:
            raise Refusal(f"Two columns are called “{repeated[0]}”. Rename one.")
        return Dataset.of(dict(pairs))
    try:
        matrix = np.asarray(table, dtype=np.float64)
    except (TypeError, ValueError):
        raise Refusal("X must be a rectangle of numbers. For text, pass a DataFrame.") from None
    if matrix.ndim not in (1, 2):
        raise Refusal(f"X must have one or two dimensions, not {matrix.ndim}.")
    matrix = matrix[:, None] if matrix.ndim == 1 else matrix
    bounds = _column_bounds(matrix) if len(matrix) > 1024 and matrix.size else repeat(None)
    columns = {
        f"x{j + 1}": Numbers(values, known_bounds=known, home=(matrix, j))
        for j, (values, known) in enumerate(zip(matrix.T, bounds, strict=False))
    }
    return Dataset.of(columns)


def _column_bounds(matrix: Matrix) -> list[tuple[float, float]]:
    """Down a row-major array NumPy reduces slowly, unless many rows are laid end to end."""
    n = matrix.shape[1]
    together = max(1, 1024 // n) if matrix.flags.c_contiguous else 1

    def extremes(rows: slice) -> Matrix:
        block = matrix[rows]
        whole = len(block) - len(block) % together
        wide = block[:whole].reshape(-1, together * n)
        ends = (wide.min(axis=0).reshape(-1, n), wide.max(axis=0).reshape(-1, n), block[whole:])
        lines = np.ascontiguousarray(np.vstack(ends).T)
        return np.stack([lines.min(axis=1), lines.max(axis=1)])

    found = np.vstack(shared_map(extremes, row_blocks(len(matrix), n)))
    return list(zip(found.min(axis=0).tolist(), found.max(axis=0).tolist(), strict=True))


def column_of(values: Any) -> Column:
    dtype = getattr(values, "dtype", None)
    if not isinstance(dtype, np.dtype) and str(dtype) in ("category", "str", "string"):
        return _labels_of(values)
    array = np.asarray(values)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise Refusal(f"A column must be one-dimensional, not of shape {array.shape}.")
    if array.dtype.kind in "biuf":
        return Numbers(np.asarray(array, dtype=np.float64))

    import pandas as pd  # Arrays of numbers need not wait for it.

    series = pd.Series(array).infer_objects()
    if series.dtype.kind == "M":
        days = (series - pd.Timestamp(0, tz=series.dt.tz)) / pd.Timedelta(days=1)
        return Numbers(np.asarray(days, dtype=np.float64), dates=True)
    if pd.api.types.infer_dtype(series) in NUMERIC_OBJECTS:
        return Numbers(series.to_numpy(dtype=np.float64, na_value=np.nan))
    return _labels_of(series)


def _labels_of(series: Any) -> Labels:
    codes, distinct = series.factorize()
    names = np.asarray(distinct)
    if names.dtype.kind in "biuf":
        levels = Numbers(names.astype(np.float64)).labels
        return Labels(np.append(levels.codes, -1)[codes], levels.levels)
    return Labels.of(codes, map(str, distinct))
