"""A fitted hypothesis, which predicts from raw inputs."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Mask, Vector, row_blocks, watched
from thetalab.core.data import Dataset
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

    def usable(self, data: Dataset) -> Mask:
        """Rows whose categories all have a level that the fit saw."""
        usable = np.ones(len(data), dtype=bool)
        for name, levels in self.levels.items():
            labels = data[name].labels
            usable &= np.array([*(level in levels for level in labels.levels), False])[labels.codes]
        return usable

    def predict(self, data: Dataset) -> Vector:
        """h for each row; NaN where it has a gap, an unseen level or is outside a term's domain."""
        z = np.empty(len(data))
        with np.errstate(all="ignore"):
            for rows in watched(row_blocks(len(data), len(self.basis))):
                z[rows] = self.beta @ self.basis.evaluate(data, rows)
        z[~(np.isfinite(z) & self.usable(data))] = np.nan
        return self.family.hypothesis(z)
