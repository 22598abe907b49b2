"""Values so far from the rest of their column that, in any sum, the rest round away."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Matrix, Refusal, Vector
from thetalab.core.data import Dataset, Numbers

from .basis import Basis

# In typical distances from the centre, after raising to the model's degree, up to the third.
FAR = 1e6
MOST_AFTER_SHRINKING = 100


@dataclass(frozen=True)
class Outlier:
    column: str
    value: float
    row: int

    def refusal(self) -> Refusal:
        return Refusal(
            f"“{self.column}” is {self.value:g} in row {self.row:,}, so far from its other values "
            "that a fit with these terms would lose them in rounding. Mend or exclude that row."
        )


def find_outlier(data: Dataset, basis: Basis) -> Outlier | None:
    """The furthest value of any variable, if it is far."""
    most, found = FAR ** (1 / min(max(map(len, basis.terms)), 3)), None
    spaced = slice(None, None, max(1, len(data) // 256))
    for variable, centre in zip(basis.variables, basis.centres, strict=True):
        if not isinstance(column := data[variable.column], Numbers):
            continue
        some = variable.read(data, spaced) - centre
        if np.count_nonzero(some) < 16:
            some = variable.read(data) - centre
        ends = variable.read(data) if variable.function else np.array(column.bounds)
        if (distance := np.abs(ends - centre).max() / typical_size(some)) > most:
            at = np.abs(variable.read(data) - centre).argmax()
            most = distance
            found = Outlier(variable.column, float(column.values[at]), int(data.row_numbers[at]))
    return found


def shrunk(X: Matrix) -> Matrix:
    """X with its far rows scaled down, which changes neither its rank nor what separates it."""
    sizes = np.abs(X / [typical_size(column) for column in X.T]).max(axis=1)
    rows: Matrix = X / np.maximum(1, sizes / MOST_AFTER_SHRINKING)[:, None]
    return rows


def typical_size(values: Vector) -> float:
    """The median size of those that are not 0."""
    sizes = np.sort(np.abs(values[values != 0]))
    return float(sizes[(len(sizes) - 1) // 2]) if sizes.size else 1.0
