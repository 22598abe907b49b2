"""A fitted hypothesis, which predicts from raw inputs."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Mask, Matrix, Vector, row_blocks, watched
from thetalab.core.data import Dataset, Preparation
from thetalab.core.design import Basis

from .family import Family


@dataclass(frozen=True, eq=False)
class Model:
    basis: Basis
    beta: Vector
    """Coefficients of the working terms, which keep digits that the raw ones lose."""
    levels: dict[str, tuple[str, ...]]
    """The levels that each category had in the fit."""
    family: Family
    preparation: Preparation
    smearing: float | None
    """For a log target, what takes exp(z) to the mean of y."""

    def mean(self, z: Matrix) -> Matrix:
        """In the target's own units."""
        return self.case(z) * (1.0 if self.smearing is None else self.smearing)

    def case(self, z: Matrix) -> Matrix:
        """One case's value, or a quantile, in the target's own units."""
        with np.errstate(over="ignore"):
            return self.family.hypothesis(z) if self.smearing is None else np.exp(z)

    def slope(self, mean: Matrix) -> Matrix:
        return self.family.slope(mean) if self.smearing is None else mean

    def usable(self, data: Dataset) -> Mask:
        """Rows whose categories all have a level that the fit saw."""
        usable = np.ones(len(data), dtype=bool)
        for name, levels in self.levels.items():
            labels = data[name].labels
            usable &= np.array([*(level in levels for level in labels.levels), False])[labels.codes]
        return usable

    def predict(self, data: Dataset) -> Vector:
        """h for each row; NaN where it has a gap, an unseen level or is outside a term's domain."""
        data, z = self.preparation.apply(data), np.empty(len(data))
        with np.errstate(all="ignore"):
            for rows in watched(row_blocks(len(data), len(self.basis))):
                z[rows] = self.beta @ self.basis.evaluate(data, rows)
            mean = self.mean(z)
        return np.where(np.isfinite(z) & np.isfinite(mean) & self.usable(data), mean, np.nan)
