"""The working basis: the model's terms, with each variable centred before it is multiplied.

Powers of a calendar year are all but collinear; powers of (year − 2010) are not. Both span the
same space, so every solver works on the centred terms and converts its answer back.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from .arrays import Matrix, Rows, Vector
from .dataset import Dataset
from .lazy import lazy
from .terms import Term, Variable, term_names


@dataclass(frozen=True, eq=False)
class Basis:
    variables: tuple[Variable, ...]
    centres: tuple[float, ...]
    terms: tuple[Term, ...]
    """Starts with the constant term, even for a model with no intercept."""

    def __len__(self) -> int:
        return len(self.terms)

    @lazy
    def names(self) -> tuple[str, ...]:
        return term_names(self.variables, self.terms)

    @lazy
    def position(self) -> dict[Term, int]:
        return {term: j for j, term in enumerate(self.terms)}

    def columns_of(self, j: int) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.variables[i].column for i in self.terms[j]))

    def uncentred(self) -> "Basis":
        return replace(self, centres=(0.0,) * len(self.centres))

    def evaluate(
        self, data: Dataset, rows: Rows = slice(None), out: Matrix | None = None
    ) -> Matrix:
        """The working terms of some rows, one term to a line: the transpose of a design matrix."""
        if out is None:
            out = np.empty((len(self), len(data.row_numbers[rows])))
        out[0] = 1.0
        for j, term in enumerate(self.terms[1:], 1):
            if len(term) == 1:
                np.subtract(self.variables[term[0]].read(data, rows), self.centres[term[0]], out[j])
            else:
                np.multiply(out[self.position[term[:-1]]], out[self.position[term[-1:]]], out[j])
        return out

    @lazy
    def from_raw(self) -> Matrix:
        """Takes coefficients of the raw terms to those of the working terms."""
        return self._expand(self.centres)

    @lazy
    def to_raw(self) -> Matrix:
        return self._expand(tuple(-centre for centre in self.centres))

    def exactly_to_raw(self, beta: Sequence[Fraction]) -> list[float]:
        """`to_raw` in rational arithmetic, for when its cancellation would cost digits."""
        raw = [Fraction(0)] * len(self)
        for i, j, weight in self._expansion([-Fraction(centre) for centre in self.centres]):
            raw[i] += weight * beta[j]
        return list(map(float, raw))

    def _expand(self, shifts: tuple[float, ...]) -> Matrix:
        matrix = np.zeros((len(self), len(self)))
        for i, j, weight in self._expansion(shifts):
            matrix[i, j] = weight
        return matrix

    def _expansion(self, shifts: Sequence[Any]) -> Iterator[tuple[int, int, Any]]:
        """The weight of term i in term j, once (v + shift) is put for each variable v."""
        polynomials: dict[Term, dict[Term, Any]] = {(): {(): 1}}
        for term in self.terms[1:]:
            product = polynomials[term] = defaultdict(int)
            for factor, weight in polynomials[term[:-1]].items():
                product[(*factor, term[-1])] += weight
                product[factor] += weight * shifts[term[-1]]
        for j, term in enumerate(self.terms):
            for factor, weight in polynomials[term].items():
                yield self.position[factor], j, weight


def centre_of(values: Vector) -> float:
    """A number near the mean with few significant bits, so that subtracting it rounds little."""
    mean, spread = float(values.mean()), float(np.ptp(values))
    if spread == 0:
        return float(values[0])
    grain = 2.0 ** (math.frexp(spread)[1] - 8)
    return round(mean / grain) * grain
