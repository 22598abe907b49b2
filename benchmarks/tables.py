"""The seeded tables that are timed."""

import io
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Case:
    m: int
    n: int
    frame: bool = False
    levels: tuple[int, ...] = ()
    degree: int = 1

    def __str__(self) -> str:
        parts = [f"{self.m:,} × {self.n}", "a DataFrame" * self.frame]
        parts += [f"a category of {count}" for count in self.levels]
        parts += [f"all products to degree {self.degree}"] * (self.degree > 1)
        return ", ".join(filter(None, parts))


def correlated(
    m: int, n: int, rho: float, model: str, levels: int = 0
) -> tuple[pd.DataFrame, Array]:
    """A fresh table whose columns have their own centres and spreads, and all correlate by ρ."""
    random = np.random.default_rng()
    Z = np.sqrt(1 - rho) * random.normal(size=(m, n)) + np.sqrt(rho) * random.normal(size=(m, 1))
    signal = Z @ random.normal(size=n)
    signal = 0.5 + 1.5 * signal / signal.std()
    X = Z * random.uniform(0.5, 5, n) + random.uniform(-5, 5, n)
    frame = with_categories(X, (levels,) * bool(levels)).copy()
    if model == "linear":
        return frame, signal + random.normal(size=m)
    return frame, (signal + random.logistic(size=m) > 0).astype(np.float64)
