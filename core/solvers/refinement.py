"""Correction of a least-squares fit, with its residual computed to twice the precision."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from thetalab.core.base import EPSILON, Rows, Vector, column_norms, watched
from thetalab.core.data import Dataset
from thetalab.core.design import Basis, Design, Term, typical_size
from thetalab.core.numerics import Coordinates, Pair, Summary, add, exact_sum, multiply, total

WANTED_ERROR = 1e-14
# Up to this many cells a correction takes no noticeable time.
CHEAP = 5_000
# Beyond that, it is made only if conditioning can cost more than three digits.
MOST_AMPLIFICATION = 1e3
# An outlier can cost every digit, so corrections go on until one is this small.
SETTLED = 1e-8
MOST_CORRECTIONS = 12


@dataclass(frozen=True, eq=False)
class Refined:
    raw: Vector
    beta: Vector
    """Of the working terms."""
    residual_squares: float


def needs_refinement(summary: Summary, white: Coordinates, theta: Vector) -> bool:
    design = summary.design
    reach = np.linalg.norm(white.to_raw, axis=1)
    # Scaled to length 1, the working terms have singular values of at most √n and at least this.
    condition = np.linalg.norm(
        column_norms(summary.factor)[:, None] * white.to_working, axis=0
    ).max()
    condition /= np.sqrt(summary.m)
    error = EPSILON * condition * reach * np.linalg.norm(summary.target) / np.sqrt(summary.m)
    size = np.abs(white.to_raw @ theta)
    if design.m * len(design.basis) <= CHEAP:
        return bool(np.any(10 * error > WANTED_ERROR * size))
    inflation = (reach * summary.deviations[design.fitted]).max()
    if condition * inflation > MOST_AMPLIFICATION:
        return True
    return bool(np.any(error > SETTLED * size) and design.outlier)


def refine(summary: Summary, white: Coordinates, theta: Vector) -> Refined:
    design = summary.design
    basis, to_terms = design.basis, white.to_working
    if not design.intercept:
        basis, to_terms = basis.uncentred(), np.vstack([0 * theta, white.to_raw])
    beta = (to_terms @ theta, np.zeros(len(basis)))
    for _ in range(MOST_CORRECTIONS):
        gradient, squares = _residual_sums(design, basis, beta)
        # Whitened, XᵀX is m times the identity.
        step = gradient @ to_terms / design.m
        beta = add(beta, (to_terms @ step, np.zeros(len(basis))))
        exact = [Fraction(high) + Fraction(low) for high, low in zip(*beta, strict=True)]
        raw = np.array(basis.exactly_to_raw(exact)[design.fitted])
        if _settled(design, white, step, raw) or not design.outlier:
            working = beta[0] if design.intercept else design.basis.from_raw @ beta[0]
            return Refined(raw, working, max(squares - design.m * float(step @ step), 0.0))
    assert design.outlier
    raise design.outlier.refusal()


def _settled(design: Design, white: Coordinates, step: Vector, raw: Vector) -> bool:
    # A coefficient that is truly 0 has no digits of its own, so it borrows an ordinary row's scale.
    floor = 1e-6 * typical_size(design.y) * np.linalg.norm(white.to_raw, axis=1)
    return bool(np.all(np.abs(white.to_raw @ step) <= SETTLED * np.maximum(np.abs(raw), floor)))


def _residual_sums(design: Design, basis: Basis, beta: Pair) -> tuple[Vector, float]:
    """Xᵀr and rᵀr, for r = y − Xβ."""
    zero = np.zeros(len(basis))
    gradient, squares = (zero, zero), 0.0
    # Double-double arithmetic keeps a dozen arrays alive, so its blocks are smaller.
    size = max(64, 16_384 // len(basis))
    for start in watched(range(0, design.m, size)):
        rows = slice(start, start + size)
        terms, y = _exact_terms(basis, design.data, rows), design.y[rows]
        fitted = total(multiply(terms, (beta[0][:, None], beta[1][:, None])), axis=0)
        residual = add((y, 0 * y), (-fitted[0], -fitted[1]))
        gradient = add(gradient, total(multiply(terms, residual), axis=1))
        squares += float(residual[0] @ residual[0])
    return gradient[0], squares


def _exact_terms(basis: Basis, data: Dataset, rows: Rows) -> Pair:
    count = len(data.row_numbers[rows])
    values: dict[Term, Pair] = {(): (np.ones(count), np.zeros(count))}
    for part in basis.parts:
        if len(part) == 1:
            read = basis.variables[part[0]].read(data, rows)
            values[part] = exact_sum(read, -basis.centres[part[0]])
        else:
            values[part] = exact_sum(*multiply(values[part[:-1]], values[part[-1:]]))
    high, low = (np.array([values[term][k] for term in basis.terms]) for k in (0, 1))
    return high, low
