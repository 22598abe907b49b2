"""Which terms repeat earlier ones, and how. Decided on scaled columns, so units never matter."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import (
    EPSILON,
    Dependency,
    Finding,
    Matrix,
    TooFewRows,
    Vector,
    column_norms,
    invert,
    r_factor,
    watched,
)
from thetalab.core.design import Design

from .rounded import rounded_dependency, simplest

# Spreadsheets save fifteen digits, so a computed column can be off by this much of its size.
ROUNDING = 64 * EPSILON


@dataclass(frozen=True, eq=False)
class Rank:
    span: Matrix
    """The best-conditioned basis of the model, as working coefficients: a column a parameter."""
    to_raw: Matrix
    """Takes coefficients of `span` to those of the raw terms."""
    kept: list[int]
    """The columns of `span` that do not depend on earlier ones."""
    null: Matrix
    """For each other column, the combination of `span` that is 0 in every row."""
    findings: tuple[Finding, ...]
    involved: frozenset[str]
    """The terms whose coefficient the data cannot determine."""

    @property
    def full(self) -> bool:
        return self.null.size == 0


def rank_of(design: Design, factor: Matrix, target: Vector) -> Rank:
    basis, identity = design.basis, np.eye(len(design.names))
    # Centring needs the constant term, so a model without one is spanned by its raw terms.
    span, to_raw = (
        (identity, basis.to_raw) if design.intercept else (basis.from_raw[:, 1:], identity)
    )
    columns = factor @ span
    kept, null = _independent(design, factor, span)
    # Columns that are huge in the same row only look alike.
    outlier = design.outlier if null.size else None
    if outlier and len(_independent(design, design.shrunk_factor, span)[0]) > len(kept):
        raise outlier.refusal()
    relations = list(_tidy(null, column_norms(columns), to_raw).T)
    exact = len(relations)
    while len(kept) < design.m and (
        near := rounded_dependency(design, span, columns, kept, target)
    ):
        kept.remove(int(np.flatnonzero(near.combination)[-1]))
        null = np.column_stack([null, near.combination])
        margins = 3 * np.linalg.norm(to_raw @ near.errors, axis=1)
        relations.append(np.array(list(map(simplest, to_raw @ near.combination, margins))))
    involved = frozenset(design.names[j] for weights in relations for j in np.flatnonzero(weights))
    findings: list[Finding] = []
    if len(kept) == design.m:
        findings.append(TooFewRows(tuple(design.data.columns), design.m, len(design.names)))
    else:
        findings += [
            _dependency(design, weights, k >= exact) for k, weights in enumerate(relations)
        ]
    return Rank(span, to_raw, kept, null, tuple(findings), involved)


def constant_terms(design: Design, factor: Matrix, rank: Rank) -> frozenset[str]:
    """The terms of which some weighted sum is 1 in every row."""
    if design.intercept:
        return frozenset(design.names[:1])
    span = np.column_stack([rank.span[:, rank.kept], np.eye(len(rank.span), 1)])
    kept, null = _independent(design, factor, span)
    if len(rank.kept) in kept:
        return frozenset()
    weights = _tidy(null[:, -1:], column_norms(factor @ span), np.eye(len(null)))[:, 0]
    return frozenset(design.names[rank.kept[j]] for j in np.flatnonzero(weights[:-1]))


def _noise(design: Design, factor: Matrix) -> Vector:
    """How far rounding of the inputs can move each working term. Centring does not shrink it."""
    basis, norms = design.basis, column_norms(factor)
    noise = norms.copy()
    for j, term in enumerate(basis.terms):
        for k, i in enumerate(term):
            if centre := abs(basis.centres[i]):
                noise[j] += centre * norms[basis.position[term[:k] + term[k + 1 :]]]
    # The cap keeps a column that varies only in its last digits from passing as constant.
    return np.minimum(ROUNDING * noise, 1e-6 * norms)


def _independent(design: Design, factor: Matrix, span: Matrix) -> tuple[list[int], Matrix]:
    """Gram–Schmidt from left to right, skipping each column that earlier ones explain."""
    columns, noise = factor @ span, _noise(design, factor) @ np.abs(span)
    p, most = columns.shape[1], design.m
    upper = r_factor(columns)
    with np.errstate(all="ignore"):
        # Most tables pass the loop's test in every column, which the inverse shows at once.
        if p <= most and np.diag(upper).all() and (noise @ np.abs(invert(upper))).max() < 0.01:
            return list(range(p)), np.zeros((p, 0))
    units = np.zeros((p, len(columns)))
    recipes = np.zeros((p, p))  # units = recipes @ columns.T
    kept: list[int] = []
    null = []
    for j in watched(range(p)):
        rest, recipe, found = columns[:, j], np.eye(1, p, j)[0], len(kept)
        for _ in range(2):  # The second round removes the rounding of the first.
            overlap = units[:found] @ rest
            rest, recipe = rest - overlap @ units[:found], recipe - overlap @ recipes[:found]
        length = np.linalg.norm(rest)
        if found < most and length > np.abs(recipe) @ noise:
            units[found], recipes[found] = rest / length, recipe / length
            kept.append(j)
        else:
            null.append(recipe)
    return kept, np.array(null).reshape(-1, p).T


def _tidy(null: Matrix, sizes: Vector, to_raw: Matrix) -> Matrix:
    """Null combinations as weights of the raw terms, with those that are only rounding zeroed."""
    if not null.size:
        return null
    shares = np.abs(null) * sizes[:, None]
    last = (len(null) - 1 - (null[::-1] != 0).argmax(axis=0), np.arange(null.shape[1]))
    real = np.where(shares > 1e-9 * shares[last], null, 0.0)
    real[last] = 1.0
    weights = to_raw @ real
    return np.where(np.abs(weights) > 1e-10 * (np.abs(to_raw) @ np.abs(real)), weights, 0.0)


def _dependency(design: Design, weights: Vector, rounded: bool) -> Dependency:
    *others, last = (int(j) for j in np.flatnonzero(weights))
    weights = weights / weights[last]
    columns = dict.fromkeys(name for j in (*others, last) for name in design.columns_of(j))
    return Dependency(
        columns=tuple(columns),
        term=design.names[last],
        weights={design.names[j]: -float(weights[j]) for j in others if design.columns_of(j)},
        constant=0.0 - float(weights[0]) if design.intercept else 0.0,
        term_columns=design.columns_of(last),
        rounded=rounded,
    )
