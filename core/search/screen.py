"""Every product of a term with a shape, ranked at once by how much of the residual it explains.

The products are never formed: for a vector v, all their sums with v are one matrix product.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from thetalab.core.base import Matrix
from thetalab.core.data import Factor, Product, correlation, degree_of

from .trial import Trial

MOST_FACTORS = 3
MOST_FIRST_PARENTS = 40
MOST_SHAPED_COLUMNS = 24
# As χ²: what a level must earn, and the head start of a term that is no product.
LEVEL_COST, HEAD_START = 2, 4
MOST_RANKED = 300
LEAST_ROWS_OF_A_PARENT = 10


class Screen:
    """It only shortlists, so it keeps the first fit's weights and works in single precision."""

    def __init__(self, trial: Trial) -> None:
        pool, self.rows = trial.pool, np.flatnonzero(trial.used)
        self.pool, self.root = pool, np.sqrt(trial.weights[self.rows])
        some, columns = self.rows[:: 1 + len(self.rows) // 2_000], pool.data.columns
        strength = {n: abs(correlation(c[some], trial.y[some]) or 0) for n, c in columns.items()}
        names = [n for n, c in columns.items() if n in pool.shapes or c.has_at_most(2)]
        names = sorted(names, key=strength.__getitem__, reverse=True)[:MOST_SHAPED_COLUMNS]
        self.shapes = [f for name in names for f in pool.shapes.get(name, [Factor(name)])]
        self.values = np.empty((len(self.shapes), len(self.rows)), np.float32)
        for into, shape in zip(self.values, self.shapes, strict=True):
            values = pool.values((shape,))[-1:, self.rows]
            into[:] = _single(values - values.mean())

        self.squares = self.values**2
        self.span = self.parents = np.zeros((0, len(self.rows)), np.float32)
        """An orthonormal basis of the model, and the terms that shapes are multiplied by."""
        self.owners: list[Product] = []
        self.whole = self.explained = np.zeros((0, len(self.shapes)))
        self._widen(np.vstack([np.ones(len(pool.y)), trial.axes]))
        self._adopt([()])
        for product in sorted(trial.terms, key=lambda p: -max(strength[f.column] for f in p)):
            if len(self.owners) + len(trial.terms[product].values) < MOST_FIRST_PARENTS:
                self._adopt([product])

    def follow(self, trial: Trial, products: Sequence[Product]) -> None:
        if added := [product for product in products if product in trial.terms]:
            self._widen(np.vstack([trial.terms[product].values for product in added]))
            self._adopt(added)

    def _squared_sums(self, vectors: Any, parents: Any) -> Matrix:
        """For each parent times each shape, the sum of its squared products with the vectors."""
        total = np.zeros((len(parents), len(self.shapes)))
        if len(vectors) < len(parents):
            for vector in vectors:
                total += ((parents * vector) @ self.values.T) ** 2
        else:
            for k, parent in enumerate(parents):
                total[k] = (((vectors * parent) @ self.values.T) ** 2).sum(axis=0)
        return total

    def _widen(self, terms: Matrix) -> None:
        rest = terms[:, self.rows] * self.root
        rest /= np.maximum(np.linalg.norm(rest, axis=1, keepdims=True), 1e-6)
        rest -= rest.astype(np.float32) @ self.span.T @ self.span
        sizes, axes = np.linalg.eigh(rest @ rest.T)
        units = (axes[:, sizes > 1e-8] / np.sqrt(sizes[sizes > 1e-8])).T @ rest
        units = units.astype(np.float32)
        units -= units @ self.span.T @ self.span
        self.explained = self.explained + self._squared_sums(units, self.parents)
        self.span = np.vstack([self.span, units])

    def _adopt(self, products: Sequence[Product]) -> None:
        small = [p for p in products if degree_of(p) < MOST_FACTORS and p not in self.owners]
        small = [p for p in small if not any(map(self.pool.runs_wild, p))]
        values = {p: self.pool.values(p) for p in small if sum(map(self.pool.is_category, p)) < 2}
        values = {
            p: v
            for p, v in values.items()
            if np.count_nonzero(v, axis=1).min() >= LEAST_ROWS_OF_A_PARENT
        }
        if not values:
            return
        parents = _single(np.vstack(list(values.values()))[:, self.rows] * self.root)
        self.whole = np.vstack([self.whole, parents**2 @ self.squares.T])
        self.explained = np.vstack([self.explained, self._squared_sums(self.span, parents)])
        self.parents = np.vstack([self.parents, parents])
        self.owners += [product for product, rows in values.items() for _ in rows]

    def ranked(self, trial: Trial) -> Iterator[Product]:
        residual = _single(trial.residual[None, self.rows] / self.root)
        residual -= residual @ self.span.T @ self.span
        left = np.maximum(self.whole - self.explained, 0) + 1e-4 * self.whole
        gains = self._squared_sums(residual, self.parents) / (left * float(residual.var()) + 1e-100)
        gains -= LEVEL_COST
        firsts = [k for k, p in enumerate(self.owners) if not k or p != self.owners[k - 1]]
        # Levels may each explain the same thing, so take the mean of their sum and their best.
        gains = (np.add.reduceat(gains, firsts) + np.maximum.reduceat(gains, firsts)) / 2
        gains[0] += HEAD_START
        gains[1:, list(map(self.pool.runs_wild, self.shapes))] = -np.inf
        for at in np.argsort(-gains, axis=None)[:MOST_RANKED].tolist():
            parent, shape = divmod(at, len(self.shapes))
            if gains[parent, shape] > -np.inf:
                yield (*self.owners[firsts[parent]], self.shapes[shape])


def _single(values: Matrix) -> Any:
    return (values / np.maximum(np.abs(values).max(axis=1, keepdims=True), 1e-300)).astype(
        np.float32
    )
