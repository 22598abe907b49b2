"""A quick fit that says what each change would do to its leave-one-out loss, without refitting.

The updates are exact for least squares. Otherwise they are one step of Newton's method.
"""

from collections.abc import Iterable, Iterator, Sequence, Sized
from itertools import accumulate, pairwise

import numpy as np

from thetalab.core.base import Mask, Matrix, Vector
from thetalab.core.data import Product

from .plan import Change, Plan
from .pool import Pool, Terms

# Too little ridge to matter, but enough to settle a dependency, or classes that separate.
LEAST_RIDGE_A_ROW = 1e-8
LEAST_RIDGE_OF_CLASSES = 0.01
MOST_REWEIGHTINGS = 25
# A new term must have this share of its spread to itself.
LEAST_NOVELTY = 1e-6


class Trial:
    def __init__(self, pool: Pool, plan: Plan, training: Mask, last: "Trial | None" = None) -> None:
        """Rows outside `training` have no weight, so their predictions are held-out ones."""
        self.pool, self.plan, self.training = pool, plan, training
        self.used, self.judged = training & (pool.fitted | plan.fill), training & pool.fitted
        known = last.terms if last else {}
        self.terms: dict[Product, Terms] = {
            p: known.get(p) or pool.terms(p, plan.products) for p in plan.products
        }
        self.places = dict(
            zip(plan.products, _ranges(t.values for t in self.terms.values()), strict=True)
        )
        self.y = np.log(pool.y) if plan.log_target else pool.y
        quadratic, m = pool.family.quadratic, len(self.y)
        self.penalty = plan.ridge + (LEAST_RIDGE_A_ROW * m if quadratic else LEAST_RIDGE_OF_CLASSES)
        self.z: Vector = last.z if last and not quadratic else np.zeros(m)
        values = np.vstack([terms.values for terms in self.terms.values()])
        for _ in range(MOST_REWEIGHTINGS):
            if self._newton_step(values) < 0.01 or quadratic:
                break
        self.leverage = self._leverage(self.penalty)
        left_out = self._left_out(self.z, self.leverage, self.response, plan.log_target)
        self.loss = pool.family.loss(left_out, pool.y)
        self.predicted = pool.family.hypothesis(left_out)

    def after(self, change: Change) -> "Trial":
        return Trial(self.pool, self.plan.after(change), self.training, self)

    def _newton_step(self, values: Matrix) -> float:
        """Weighted least squares, along the eigenvectors of XᵀWX. Returns how far it moved."""
        h = self.pool.family.hypothesis(self.z)
        self.weights = np.maximum(self.pool.family.slope(h), 1e-9) * self.used
        self.response = self.weights * self.z + (self.y - h) * self.used
        self.constant = self.pool.recipe.intercept / self.weights.sum()
        centred = self._centred(values)
        weighted = centred * np.sqrt(self.weights)
        spectrum, self.rotation = np.linalg.eigh(weighted @ weighted.T)
        self.spectrum, self.axes = np.maximum(spectrum, 0), self.rotation.T @ centred
        before, self.z = self.z, self._fitted(self.response, self.penalty)
        return float(self.weights @ (self.z - before) ** 2)

    def _centred(self, values: Matrix) -> Matrix:
        centred: Matrix = values - (values @ self.weights * self.constant)[:, None]
        return centred

    def _fitted(self, response: Vector, penalty: float | Matrix) -> Matrix:
        slopes = self.axes @ response / (self.spectrum + penalty)
        fitted: Matrix = response.sum() * self.constant + slopes @ self.axes
        return fitted

    def _leverage(self, penalty: float | Matrix) -> Matrix:
        """xᵀ(XᵀWX + λ)⁻¹x."""
        leverage: Matrix = self.constant + 1 / (self.spectrum + penalty) @ self.axes**2
        return leverage

    @property
    def residual(self) -> Vector:
        residual: Vector = self.response - self.weights * self.z
        return residual

    def coefficients(self, product: Product) -> Vector:
        slopes = self.axes @ self.response / (self.spectrum + self.penalty)
        coefficients: Vector = self.rotation[self.places[product]] @ slopes
        return coefficients

    def _left_out(self, z: Vector, leverage: Vector, response: Vector, logged: bool) -> Vector:
        """Each row's θᵀx from a fit without it; for a log target, its prediction."""
        left_out = _without_own_row(z, response - self.weights * z, leverage, self.weights)
        if logged:
            left_out = np.exp(response - z)[self.used].mean() * np.exp(np.minimum(left_out, 200))
        return left_out

    def _loss(self, z: Vector, leverage: Vector) -> Vector:
        left_out = self._left_out(z, leverage, self.response, self.plan.log_target)
        return self.pool.family.loss(left_out, self.pool.y)

    def with_ridges(self, ridges: Sequence[float]) -> Iterator[Vector]:
        each = np.array(ridges)[:, None]
        return map(self._loss, self._fitted(self.response, each), self._leverage(each))

    def with_other_target(self) -> Vector:
        logged, y = not self.plan.log_target, self.pool.y
        response = self.used * (np.log(y) if logged else y)
        z = self._fitted(response, self.penalty)
        return self.pool.family.loss(self._left_out(z, self.leverage, response, logged), y)

    def without_each(self, groups: Sequence[Sequence[Product]]) -> Iterator[Vector]:
        places = [np.r_[tuple(self.places[product] for product in group)] for group in groups]
        rows = self.rotation[np.concatenate(places)]
        solved = rows / (self.spectrum + self.penalty)
        pulls = solved @ self.axes
        for at in _ranges(places):
            effects = _whitening(solved[at] @ rows[at].T) @ pulls[at]
            z = self.z - effects @ self.response @ effects
            yield self._loss(z, self.leverage - (effects**2).sum(axis=0))

    def with_each(self, additions: Sequence[Matrix]) -> Iterator[Vector | None]:
        """None for terms that the others all but repeat."""
        new = self._centred(np.vstack(additions))
        weighted = new * self.weights
        overlap = weighted @ self.axes.T
        rest = new - overlap / (self.spectrum + self.penalty) @ self.axes
        # Ridge would let a repeated term pass, to share another's penalty.
        repeated = overlap / np.sqrt(self.spectrum + LEAST_RIDGE_A_ROW * self.weights.sum())
        for at in _ranges(additions):
            novel = weighted[at] @ new[at].T - repeated[at] @ repeated[at].T
            if np.linalg.eigvalsh(novel)[0] < LEAST_NOVELTY * self.weights.sum():
                yield None
                continue
            own = weighted[at] @ rest[at].T
            effects = _whitening(own + self.penalty * np.eye(len(own))) @ rest[at]
            z = self.z + effects @ self.response @ effects
            yield self._loss(z, self.leverage + (effects**2).sum(axis=0))


def _ranges(parts: Iterable[Sized]) -> list[slice]:
    """Where each part lies, once they are stacked."""
    return [slice(a, b) for a, b in pairwise([0, *accumulate(map(len, parts))])]


def _whitening(square: Matrix) -> Matrix:
    """F with FᵀF = the inverse."""
    sizes, axes = np.linalg.eigh(square)
    whitening: Matrix = (axes / np.sqrt(np.maximum(sizes, 1e-16 * sizes[-1]))).T
    return whitening


def _without_own_row(z: Vector, residual: Vector, spread: Vector, weights: Vector) -> Vector:
    """θᵀx, had each row been left out of the fit (Sherman and Morrison)."""
    return z - spread * residual / np.maximum(1 - weights * spread, 1e-12)
