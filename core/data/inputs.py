"""Arrays and DataFrames as datasets."""

from collections import Counter
from collections.abc import Mapping
from itertools import repeat
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike

from thetalab.core.base import Matrix, Refusal

from .dataset import Column, Dataset, Labels, Numbers, number_label
from .row_major import column_bounds

if TYPE_CHECKING:
    import pandas as pd

Table: TypeAlias = "Dataset | pd.DataFrame | Mapping[str, ArrayLike] | ArrayLike"
NUMERIC_OBJECTS = ("integer", "floating", "mixed-integer-float", "decimal", "boolean")


def dataset_of(table: Table) -> Dataset:
    """The columns of a plain array are called x1, x2, …."""
    if isinstance(table, Dataset):
        return table
    if hasattr(table, "items") and getattr(table, "ndim", 2) == 2:
        names, whole = list(map(str, cast(Any, table))), _as_one_array(table)
        if repeated := [name for name, count in Counter(names).items() if count > 1]:
            raise Refusal(f"Two columns are called “{repeated[0]}”. Rename one.")
        columns = (
            [column_of(values) for _, values in table.items()]
            if whole is None
            else _columns_of(whole, _view_of(table))
        )
        return Dataset.of(dict(zip(names, columns, strict=True)))
    try:
        matrix = np.asarray(table, dtype=np.float64)
    except (TypeError, ValueError):
        raise Refusal("X must be a rectangle of numbers. For text, pass a DataFrame.") from None
    if matrix.ndim not in (1, 2):
        raise Refusal(f"X must have one or two dimensions, not {matrix.ndim}.")
    columns = _columns_of(matrix[:, None] if matrix.ndim == 1 else matrix)
    return Dataset.of({f"x{j}": column for j, column in enumerate(columns, 1)})


def _as_one_array(frame: Any) -> Matrix | None:
    """A DataFrame's numbers, if it holds them all in one array, which its first row shows."""
    if not (hasattr(frame, "iloc") and frame.size and set(frame.dtypes) == {np.dtype(np.float64)}):
        return None
    first: Matrix = frame.iloc[:1].to_numpy()
    return frame.to_numpy() if np.may_share_memory(first, frame.iloc[:, 0].to_numpy()) else None


def _view_of(table: Any) -> object:
    return table.copy(deep=False) if hasattr(table, "iloc") else None


def _columns_of(matrix: Matrix, owner: object = None) -> list[Column]:
    bounds = column_bounds(matrix) if len(matrix) > 1024 and matrix.size else repeat(None)
    pairs = enumerate(zip(matrix.T, bounds, strict=False))
    return [
        Numbers(values, known_bounds=known, home=(matrix, j), owner=owner)
        for j, (values, known) in pairs
    ]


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
        return Numbers(np.asarray(array, dtype=np.float64), owner=_view_of(values))

    import pandas as pd  # Arrays of numbers need not wait for it.

    series = pd.Series(array).infer_objects()
    if pd.api.types.infer_dtype(series) == "date":
        series = pd.to_datetime(series)
    if series.dtype.kind == "m":
        return Numbers(np.asarray(series.to_numpy() / np.timedelta64(1, "D"), np.float64))
    if series.dtype.kind == "M":
        days = (series - pd.Timestamp(0, tz=series.dt.tz)) / pd.Timedelta(days=1)
        return Numbers(np.asarray(days, dtype=np.float64), dates=True)
    if pd.api.types.infer_dtype(series) in NUMERIC_OBJECTS:
        return Numbers(series.to_numpy(dtype=np.float64, na_value=np.nan))
    return _labels_of(series)


def _labels_of(series: Any) -> Labels:
    if str(series.dtype) == "category":
        ordered = getattr(series, "array", series)
        numbers = np.asarray(ordered.categories).dtype.kind in "biuf"
        levels = (number_label(float(c)) if numbers else str(c) for c in ordered.categories)
        return Labels(np.asarray(ordered.codes, dtype=np.intp), tuple(levels))
    codes, distinct = series.factorize()
    return Labels.of(codes, map(str, distinct))


def require_same_order(X: Any, y: Any) -> None:
    """Rows are paired by place, which an index in another order says is not what was meant."""
    ours, theirs = (cast(Any, getattr(table, "index", None)) for table in (X, y))
    if (
        hasattr(ours, "equals")
        and hasattr(theirs, "equals")
        and not ours.equals(theirs)
        and set(ours) == set(theirs)
    ):
        raise Refusal(
            "X and y have the same index in different orders. Pass y.loc[X.index], "
            "or y.to_numpy() to pair them by place."
        )
