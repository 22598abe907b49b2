"""A fitted hypothesis, which predicts from raw inputs."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Mask, Matrix, Vector, row_blocks, watched
from thetalab.core.data import Dataset, Preparation
from thetalab.core.design import Basis

from .family import Family
from .logistic import Logistic


@dataclass(frozen=True, eq=False)
class Model:
    basis: Basis
    beta: Vector
    """Coefficients of the working terms, which keep digits that the raw ones lose. With several
    classes, a row for each."""
    levels: dict[str, tuple[str, ...]]
    """The levels that each category had in the fit."""
    family: Family
    preparation: Preparation
    smearing: float | None
    """For a log target, what takes exp(z) to the mean of y."""

    def of_output(self, k: int | None) -> "Model":
        """As a model of one number. Of several classes: class k's chance, or the likeliest's."""
        if self.beta.ndim == 1:
            return self
        return OneClass(self.basis, self.beta, self.levels, Logistic(), self.preparation, None, k)

    def score(self, products: Matrix) -> Matrix:
        """The z that `mean` takes, from β times the terms."""
        return products

    def score_slopes(self, products: Matrix) -> Matrix:
        """How z moves with each of those."""
        return np.ones(products.shape)

    def score_gradients(self, terms: Matrix) -> Matrix:
        """Of each row's z, in β."""
        return terms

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
        data, z = self.preparation.apply(data), np.empty((*self.beta.shape[:-1], len(data)))
        with np.errstate(all="ignore"):
            for rows in watched(row_blocks(len(data), len(self.basis))):
                z[..., rows] = self.beta @ self.basis.evaluate(data, rows)
            mean = self.mean(z := self.score(z))
        return np.where(np.isfinite(z) & np.isfinite(mean) & self.usable(data), mean, np.nan)


@dataclass(frozen=True, eq=False)
class OneClass(Model):
    """One of softmax's probabilities is the sigmoid of its class's log odds against the rest."""

    focus: int | None

    def _split(self, products: Matrix) -> tuple[Mask, Matrix, Vector]:
        """Which is the class, the others' scores, and the log of the sum of their exponentials."""
        chosen = products.argmax(axis=0) if self.focus is None else self.focus
        own = np.arange(len(products))[:, None] == chosen
        others = np.where(own, -np.inf, products)
        top = others.max(axis=0)
        return own, others, top + np.log(np.exp(others - top).sum(axis=0))

    def score(self, products: Matrix) -> Vector:
        own, _, rest = self._split(products)
        odds: Vector = (own * products).sum(axis=0) - rest
        return odds

    def score_slopes(self, products: Matrix) -> Matrix:
        own, others, rest = self._split(products)
        slopes: Matrix = own - np.exp(others - rest)
        return slopes

    def score_gradients(self, terms: Matrix) -> Matrix:
        return (self.score_slopes(self.beta @ terms)[:, None] * terms).reshape(self.beta.size, -1)
