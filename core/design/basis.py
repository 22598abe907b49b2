"""The working basis: the model's terms, with each variable centred before it is multiplied.

Powers of a calendar year are all but collinear; powers of (year − 2010) are not. Both span the
same space, so every solver works on the centred terms and converts its answer back.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import takewhile
from typing import Any

import numpy as np

from thetalab.core.base import Matrix, Rows, lazy
from thetalab.core.data import Dataset, whole_array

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

    @lazy
    def parts(self) -> tuple[Term, ...]:
        """Every term after the two that it is multiplied from, which need not be terms."""
        heads = (term[:k] for term in self.terms for k in range(1, len(term) + 1))
        return tuple(dict.fromkeys(part for head in heads for part in (head[-1:], head)))

    def columns_of(self, j: int) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.variables[i].column for i in self.terms[j]))

    def uncentred(self) -> "Basis":
        return replace(self, centres=(0.0,) * len(self.centres))

    def evaluate(
        self, data: Dataset, rows: Rows = slice(None), out: Matrix | None = None
    ) -> Matrix:
        """The working terms of some rows, one term to a row: the transpose of a design matrix."""
        if out is None:
            out = np.empty((len(self), len(data.row_numbers[rows])))
        out[0] = 1.0
        done = 1
        if (
            tuple(data.columns) == self._leading_columns
            and (matrix := whole_array(data)) is not None
        ):
            # Many times quicker than a column at a time, if the array is row-major.
            done += matrix.shape[1]
            centres = np.array(self.centres[: done - 1])[:, None]
            np.subtract(matrix[rows].T, centres, out[1:done], order="C")
        values = dict(zip(self.terms[:done], out, strict=False))
        for part in self.parts[done - 1 :]:
            into = out[self.position[part]] if part in self.position else None
            if len(part) == 1:
                read = self.variables[part[0]].read(data, rows)
                values[part] = np.subtract(read, self.centres[part[0]], into)
            else:
                values[part] = np.multiply(values[part[:-1]], values[part[-1:]], into)
        return out

    @lazy
    def _leading_columns(self) -> tuple[str, ...]:
        """The columns that the first terms after the constant are, as they stand."""
        pairs = enumerate(zip(self.variables, self.terms[1:], strict=False))
        plain = (
            v.column if term == (i,) and v == Variable(v.column) else None for i, (v, term) in pairs
        )
        return tuple(map(str, takewhile(lambda name: name is not None, plain)))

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
        for term in self.parts:
            product = polynomials[term] = defaultdict(int)
            for factor, weight in polynomials[term[:-1]].items():
                product[(*factor, term[-1])] += weight
                if shifts[term[-1]]:
                    product[factor] += weight * shifts[term[-1]]
        for j, term in enumerate(self.terms):
            for factor, weight in polynomials[term].items():
                yield self.position[factor], j, weight


def uncentrable(terms: Collection[Term]) -> set[int]:
    """Centring x in a term adds a multiple of the term without that x, which must be there."""
    present = {(), *terms}
    return {i for t in terms for k, i in enumerate(t) if t[:k] + t[k + 1 :] not in present}


def centres_of(terms: Matrix) -> tuple[float, ...]:
    """For each row, a number near its median with few bits, so that subtracting it rounds little.

    One huge value would drag a mean so far that the other values lost their digits.
    """
    middle = terms.shape[1] // 2
    median = np.sort(terms)[:, middle]
    spread = np.sort(np.abs(terms - median[:, None]))[:, middle]
    grain = np.ldexp(1.0, np.frexp(np.maximum(spread, 1e-17 * np.abs(median)))[1] - 6)
    return tuple((np.round(median / grain) * grain + 0.0).tolist())
