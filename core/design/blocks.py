"""The terms of some rows, and the three products that the solvers need of them.

A category of a hundred levels would be a hundred columns that are nearly all 0, so it is held as
its codes, and its products are counted rather than multiplied.
"""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from thetalab.core.base import Indices, Matrix, Vector, row_blocks
from thetalab.core.data import Dataset

from .basis import Basis

# With fewer indicators than this, multiplying is as quick as counting.
LEAST_INDICATORS = 10


@dataclass(frozen=True, eq=False)
class Category:
    codes: Indices
    """For each row, a position in `places`, or one past them for a level that has no term."""

    places: Indices

    def sums(self, terms: Matrix) -> Matrix:
        """Each row's total at each level."""
        return np.array([np.bincount(self.codes, v, len(self.places) + 1)[:-1] for v in terms])


@dataclass(frozen=True, eq=False)
class Block:
    terms: Matrix
    """One term to a row. The first is the constant, which is also each indicator's value."""

    places: Indices
    """Which term each row is."""

    categories: tuple[Category, ...]
    size: int

    def scaled(self, weights: Vector) -> "Block":
        return replace(self, terms=self.terms * weights)

    def matvec(self, beta: Matrix) -> Matrix:
        """βXᵀ, for each row of β."""
        if not self.categories:
            return beta @ self.terms
        padding = np.zeros((len(beta), 1))
        effects = (
            np.hstack([beta[:, c.places], padding]).take(c.codes, 1) for c in self.categories
        )
        combined: Matrix = beta[:, self.places] @ self.terms + sum(effects) * self.terms[0]
        return combined

    def rmatvec(self, weights: Matrix) -> Matrix:
        """wX, for each row of w."""
        if not self.categories:
            return weights @ self.terms.T
        sums = np.empty((len(weights), self.size))
        sums[:, self.places] = weights @ self.terms.T
        for category in self.categories:
            sums[:, category.places] = category.sums(weights * self.terms[0])
        return sums

    def gram(self) -> Matrix:
        """XᵀX."""
        if not self.categories:
            return self.terms @ self.terms.T
        gram, weighted = np.zeros((self.size, self.size)), self.terms * self.terms[0]

        def fill(rows: Indices, columns: Indices, part: Matrix) -> None:
            gram[np.ix_(rows, columns)], gram[np.ix_(columns, rows)] = part, part.T

        fill(self.places, self.places, self.terms @ self.terms.T)
        for k, a in enumerate(self.categories):
            fill(self.places, a.places, a.sums(weighted))
            gram[a.places, a.places] = gram[0, a.places]
            for b in self.categories[:k]:
                down, across = len(a.places) + 1, len(b.places) + 1
                pairs = np.bincount(a.codes * across + b.codes, weighted[0], down * across)
                fill(a.places, b.places, pairs.reshape(down, across)[:-1, :-1].astype(np.float64))
        return gram

    def dense(self) -> Matrix:
        """Xᵀ."""
        if not self.categories:
            return self.terms
        terms = np.zeros((self.size + 1, self.terms.shape[1]))
        terms[self.places] = self.terms
        for category in self.categories:
            places = np.append(category.places, self.size)[category.codes]
            terms[places, np.arange(len(places))] = self.terms[0]
        return terms[:-1]


class Packing:
    """Which of a basis's terms a block holds as values, and which as codes."""

    def __init__(self, basis: Basis, data: Dataset) -> None:
        self.data, self.size = data, len(basis)
        multiplied = {i for term in basis.terms if len(term) > 1 for i in term}
        indicators: dict[str, dict[str, int]] = defaultdict(dict)
        for i, variable in enumerate(basis.variables):
            if variable.level is not None and i not in multiplied and not basis.centres[i]:
                indicators[variable.column][variable.level] = basis.position[i,]
        self._coded = {}
        for name, places in indicators.items():
            if len(places) >= LEAST_INDICATORS:
                order = {level: k for k, level in enumerate(places)}
                recode = [order.get(level, len(order)) for level in data[name].labels.levels]
                self._coded[name] = np.array(recode), np.array(list(places.values()))
        coded = {j for _, places in self._coded.values() for j in places.tolist()}
        self.places = np.array([j for j in range(len(basis)) if j not in coded])
        self._dense = replace(basis, terms=tuple(basis.terms[j] for j in self.places.tolist()))
        self.width = len(self.places)
        # A category's codes and their temporaries take the room of a few terms.
        self.blocks = row_blocks(len(data), self.width + 4 * len(self._coded))

    def block(self, rows: slice, out: Matrix) -> Block:
        """Fills `out`. Any rows that it has beyond `width` count as further terms."""
        self._dense.evaluate(self.data, rows, out)
        size = self.size + len(out) - self.width
        categories = tuple(
            Category(recode[self.data[name].labels.codes[rows]], places)
            for name, (recode, places) in self._coded.items()
        )
        return Block(out, np.append(self.places, np.arange(self.size, size)), categories, size)
