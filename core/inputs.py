"""Arrays and DataFrames as datasets."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Matrix, row_blocks
from .dataset import Column, Dataset, Labels, Numbers
from .refusal import Refusal

if TYPE_CHECKING:
    import pandas as pd

Table: TypeAlias = "Dataset | pd.DataFrame | Mapping[str, ArrayLike] | ArrayLike"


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
    if len(matrix) < 1024 or not matrix.size or not matrix.flags.c_contiguous:
        columns = list(map(Numbers, matrix.T))
    else:
        bounds = enumerate(_column_bounds(matrix))
        columns = [Numbers(matrix[:, j], known_bounds=b, home=(matrix, j)) for j, b in bounds]
    return Dataset.of({f"x{j}": column for j, column in enumerate(columns, 1)})


def _column_bounds(matrix: Matrix) -> list[tuple[float, float]]:
    """Down a row-major array NumPy reduces slowly, unless many rows are laid end to end."""
    m, n = matrix.shape
    extremes = [matrix[m - m % 64 :]]
    for rows in row_blocks(m - m % 64):
        wide = matrix[rows].reshape(-1, 64 * n)
        extremes += [wide.min(axis=0).reshape(64, n), wide.max(axis=0).reshape(64, n)]
    stacked = np.vstack(extremes)
    return list(zip(stacked.min(axis=0).tolist(), stacked.max(axis=0).tolist(), strict=True))


def column_of(values: Any) -> Column:
    array = np.asarray(values)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise Refusal(f"A column must be one-dimensional, not of shape {array.shape}.")
    categorical = str(getattr(values, "dtype", "")) == "category"
    if array.dtype.kind in "biuf":
        numbers = Numbers(np.asarray(array, dtype=np.float64))
        return numbers.labels if categorical else numbers
    import pandas as pd  # Arrays of numbers need not wait for it.

    series = pd.Series(array).infer_objects()
    if series.dtype.kind == "M":
        days = (series - pd.Timestamp(0, tz=series.dt.tz)) / pd.Timedelta(days=1)
        return Numbers(np.asarray(days, dtype=np.float64), dates=True)
    if pd.api.types.infer_dtype(series) in NUMERIC_OBJECTS:
        return Numbers(series.to_numpy(dtype=np.float64, na_value=np.nan))
    codes, names = pd.factorize(series)
    return Labels.of(codes, map(str, names))


NUMERIC_OBJECTS = ("integer", "floating", "mixed-integer-float", "decimal", "boolean")
