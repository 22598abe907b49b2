"""Whether a boundary separates the classes, settled by a linear programme, and which columns do."""

from collections.abc import Collection

import numpy as np

from thetalab.core.base import (
    Indices,
    Mask,
    Matrix,
    Separation,
    Vector,
    column_norms,
    invert,
    r_factor,
    report,
    reserve,
    row_blocks,
    sample_rows,
    watched,
)
from thetalab.core.data import Labels
from thetalab.core.design import Design, Variable, shrunk
from thetalab.core.numerics import Summary

# Margins are on whitened terms and a direction of size 1.
ON_THE_BOUNDARY = 1e-11
CLEAR_OF_IT = 1e-8
# Narrowing down costs a programme a column, which wide models cannot afford.
MOST_TERMS_TO_NARROW = 60


def find_separation(summary: Summary) -> Separation | None:
    design = summary.design
    columns = list(design.data.columns)
    separated = separated_rows(summary, columns)
    if not separated.any():
        return None
    count = int(separated.sum())
    culprits = _culprits(summary, columns, count) if len(columns) > 1 else columns
    return Separation(tuple(culprits), count, count == design.m, _pure_levels(design, culprits))


def _culprits(summary: Summary, columns: list[str], count: int) -> list[str]:
    """Few columns that between them separate as many rows as all do."""
    alone = {name: separated_rows(summary, [name]) for name in columns}
    if sufficient := [name for name in columns if alone[name].sum() == count]:
        return sufficient
    partial = [name for name in columns if alone[name].any()]
    if partial and separated_rows(summary, partial).sum() == count:
        return partial
    if len(summary.design.names) <= MOST_TERMS_TO_NARROW:
        for name in reversed(columns):
            rest = [other for other in columns if other != name]
            if rest and separated_rows(summary, rest).sum() == count:
                columns = rest
    return columns


def separated_rows(summary: Summary, columns: Collection[str]) -> Mask:
    """The most rows that one boundary in these columns can put strictly on their own side."""
    design, rank = summary.design, summary.rank
    span = rank.span[:, [j for j in rank.kept if set(design.columns_of(j)).issubset(columns)]]
    if not span.size:
        return np.zeros(design.m, dtype=bool)
    reserve(24 * design.m * span.shape[1])
    signed = np.vstack([block.matvec(span.T).T for block in design.signed_blocks])
    if not design.outlier:
        return _clear_rows(signed, summary.factor @ span)
    # Beside an outlier the other rows all seem to lie on the boundary. Shrinking it mends that, but
    # blurs one outlier into another, so an answer stands only if its boundary is a real one.
    for rows in (shrunk(signed), signed):
        separated = _clear_rows(rows, rows)
        if separated.all() or (separated.any() and _flat(signed[~separated])):
            return separated
    return np.zeros(design.m, dtype=bool)


def _flat(rows: Matrix) -> bool:
    """Whether the rows lie in one hyperplane."""
    even = shrunk(rows)
    singular = np.linalg.svdvals(r_factor(even / np.maximum(column_norms(even), 1e-300)))
    return bool(singular[-1] <= CLEAR_OF_IT * singular[0])


def _clear_rows(signed: Matrix, factor: Matrix) -> Mask:
    return clear_rows(Inequalities(signed @ invert(r_factor(factor)) * np.sqrt(len(signed))))


class Inequalities:
    """Rows a, each of which asks of a direction d that aᵀd ≥ 0."""

    def __init__(self, terms: Matrix) -> None:
        self.terms = terms
        self.count, self.size = terms.shape

    def rows(self, which: Indices) -> Matrix:
        return self.terms[which]

    def margins(self, direction: Vector) -> Vector:
        return self.terms @ direction


def clear_rows(wanted: Inequalities) -> Mask:
    """The most that one direction can meet strictly, while it meets them all."""
    separated = np.zeros(wanted.count, dtype=bool)
    # A large enough multiple of one direction outweighs the next, so rows once clear stay clear.
    while not separated.all():
        rest = np.flatnonzero(~separated)
        clear = _best_margins(wanted, rest) > CLEAR_OF_IT
        if not clear.any():
            break
        separated[rest[clear]] = True
    return separated


def _best_margins(wanted: Inequalities, among: Indices) -> Vector:
    """Maximise the sum of margins with none negative, adding rows as they prove to matter."""
    from scipy.optimize import linprog  # Half a second to import, and seldom needed.

    batch, blocks = max(500, 4 * wanted.size), row_blocks(len(among), wanted.size)
    active = sample_rows(len(among), batch)
    total = np.sum([wanted.rows(among[block]).sum(axis=0) for block in watched(blocks)], axis=0)
    while True:
        report(0, 1)
        answer = linprog(
            -total / len(among),
            A_ub=-wanted.rows(among[active]),
            b_ub=np.zeros(len(active)),
            bounds=(-1, 1),
            options={"primal_feasibility_tolerance": 1e-10, "presolve": False},
        )
        if answer.x is None:
            return np.zeros(len(among))
        margins = wanted.margins(answer.x)[among]
        wrong = np.flatnonzero(margins < -ON_THE_BOUNDARY * wanted.size)
        if not wrong.size:
            return margins
        unseen = np.setdiff1d(wrong, active)
        if not unseen.size:
            # The solver's tolerance hid a real overlap.
            return np.zeros(len(among))
        active = np.concatenate([active, unseen[np.argsort(margins[unseen])[:batch]]])


def _pure_levels(design: Design, columns: list[str]) -> tuple[str, ...]:
    return tuple(
        Variable(name, level=level).name
        for name in columns
        if isinstance(column := design.data[name], Labels)
        for level, count in column.counts.items()
        if column.equals(level) @ design.y in (0, count)
    )
