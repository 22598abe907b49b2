"""The seeded tables that are timed."""

import io

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from numpy.typing import NDArray

Array = NDArray[np.float64]


def problem(m: int, n: int, model: str = "linear") -> tuple[Array, Array]:
    """Mildly correlated features in NumPy's default row-major layout, and a noisy target."""
    random = np.random.default_rng([m, n])
    X = random.normal(size=(m, n)) + 0.3 * random.normal(size=(m, 1))
    signal = 0.5 + X @ random.normal(size=n) * 2 / np.sqrt(n)
    if model == "linear":
        return X, signal + random.normal(size=m)
    return X, (signal + random.logistic(size=m) > 0).astype(np.float64)


def with_categories(X: Array, levels: tuple[int, ...]) -> pd.DataFrame:
    """X's columns as c0, c1, …, then a category for each count of levels."""
    frame, random = pd.DataFrame(X).add_prefix("c"), np.random.default_rng(0)
    for count in levels:
        names = [f"level {k:03}" for k in range(count)]
        frame[f"group{count}"] = pd.Categorical.from_codes(
            random.integers(count, size=len(X)), names
        )
    return frame


def as_csv(table: Array | pd.DataFrame) -> bytes:
    stream = io.BytesIO()
    frame = table if isinstance(table, pd.DataFrame) else with_categories(table, ())
    pyarrow.csv.write_csv(pa.table(frame), stream)
    return stream.getvalue()
