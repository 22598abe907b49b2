"""What a model would say of some rows if a few of their columns were otherwise."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from thetalab.core.base import Matrix, Vector
from thetalab.core.data import Column, Dataset

from .model import Model


class Probe:
    """Only the terms that hold those columns are worked out again."""

    def __init__(self, model: Model, data: Dataset) -> None:
        self.model, self.data, basis = model, data, model.basis
        self.terms = basis.evaluate(data)
        self.z = model.beta @ self.terms
        self._places: dict[str, list[int]] = defaultdict(list)
        for j in range(len(basis)):
            for name in basis.columns_of(j):
                self._places[name].append(j)

    def changed_terms(self, columns: Mapping[str, Column]) -> tuple[list[int], Matrix]:
        """Which terms hold these columns, and their new values."""
        basis, places = self.model.basis, sorted({j for n in columns for j in self._places[n]})
        part = replace(basis, terms=((), *(basis.terms[j] for j in places)))
        data = replace(self.data, columns={**self.data.columns, **columns})
        return places, part.evaluate(data)[1:]

    def z_with(self, columns: Mapping[str, Column]) -> Vector:
        places, terms = self.changed_terms(columns)
        z: Vector = self.z + self.model.beta[places] @ (terms - self.terms[places])
        return z

    def change(self, columns: Mapping[str, Column]) -> None:
        """From now on."""
        self.z, (places, terms) = self.z_with(columns), self.changed_terms(columns)
        self.terms[places] = terms
        self.data = replace(self.data, columns={**self.data.columns, **columns})

    def mean_with(self, columns: Mapping[str, Column]) -> tuple[Vector, Vector]:
        """Each row's prediction, and the gradient of their mean in the working coefficients."""
        places, terms = self.changed_terms(columns)
        mean = self.model.mean(self.z_with(columns))
        slope = self.model.slope(mean) / len(mean)
        gradient = self.terms @ slope
        gradient[places] = terms @ slope
        return mean, gradient
