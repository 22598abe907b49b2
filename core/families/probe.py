"""What a model would say of some rows if a few of their columns were otherwise."""

from collections import defaultdict
from collections.abc import Mapping
from copy import copy
from dataclasses import replace

from thetalab.core.base import Matrix, Vector
from thetalab.core.data import Column, Dataset

from .model import Model


class Probe:
    """Only the terms that hold those columns are worked out again."""

    def __init__(self, model: Model, data: Dataset) -> None:
        self.model, self.data, basis = model, data, model.basis
        self.terms = basis.evaluate(data)
        self._products = model.beta @ self.terms
        self._places: dict[str, list[int]] = defaultdict(list)
        for j in range(len(basis)):
            for name in basis.columns_of(j):
                self._places[name].append(j)

    @property
    def z(self) -> Vector:
        return self.model.score(self._products)

    def of_output(self, k: int) -> "Probe":
        other = copy(self)
        other.model = self.model.of_output(k)
        return other

    def changed_terms(self, columns: Mapping[str, Column]) -> tuple[list[int], Matrix]:
        """Which terms hold these columns, and their new values."""
        basis, places = self.model.basis, sorted({j for n in columns for j in self._places[n]})
        part = replace(basis, terms=((), *(basis.terms[j] for j in places)))
        data = replace(self.data, columns={**self.data.columns, **columns})
        return places, part.evaluate(data)[1:]

    def _products_with(self, places: list[int], terms: Matrix) -> Matrix:
        products: Matrix = self._products + self.model.beta[..., places] @ (
            terms - self.terms[places]
        )
        return products

    def z_with(self, columns: Mapping[str, Column]) -> Vector:
        return self.model.score(self._products_with(*self.changed_terms(columns)))

    def change(self, columns: Mapping[str, Column]) -> None:
        """From now on."""
        places, terms = self.changed_terms(columns)
        self._products, self.terms[places] = self._products_with(places, terms), terms
        self.data = replace(self.data, columns={**self.data.columns, **columns})

    def mean_with(self, columns: Mapping[str, Column]) -> tuple[Vector, Vector]:
        """Each row's prediction, and the gradient of their mean in the working coefficients."""
        (places, terms), model = self.changed_terms(columns), self.model
        mean = model.mean(model.score(products := self._products_with(places, terms)))
        slopes = model.score_slopes(products) * model.slope(mean) / len(mean)
        gradient = slopes @ self.terms.T
        gradient[..., places] = slopes @ terms.T
        return mean, gradient.ravel()
