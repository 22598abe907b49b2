"""Which of several classes a boundary sets apart, so that softmax has no finite optimum."""

from dataclasses import replace

import numpy as np

from thetalab.core.base import (
    Indices,
    Matrix,
    Separation,
    Vector,
    invert,
    r_factor,
    reserve,
    watched,
)
from thetalab.core.numerics import Summary

from .separation import Inequalities, clear_rows, find_separation, separated_rows


def separated_classes(summary: Summary) -> Separation | None:
    """One class from all the others, which is usual and quick to find; or else in any way."""
    design, columns = summary.design, tuple(summary.design.data.columns)

    def against_the_rest(k: int) -> Summary:
        return replace(summary, design=replace(design, y=1.0 * (design.y == k)))

    clear = [
        separated_rows(against_the_rest(k), columns).sum() for k in watched(range(design.outputs))
    ]
    if max(clear) and (found := find_separation(against_the_rest(k := int(np.argmax(clear))))):
        return replace(found, classes=(design.output_names[k],), pure_levels=())
    beaten = clear_rows(Contests(summary)).reshape(design.m, -1)
    if not (rows := beaten.any(axis=1)).any():
        return None
    classes = tuple(design.output_names[int(k)] for k in np.unique(design.y[rows]))
    return Separation(columns, int(rows.sum()), bool(beaten.all()), classes=classes)


class Contests(Inequalities):
    """Each row's own class must score at least as high as each other one. Made as needed."""

    def __init__(self, summary: Summary) -> None:
        design, span = summary.design, summary.rank.span[:, summary.rank.kept]
        to_white = span @ invert(r_factor(summary.factor @ span)) * np.sqrt(design.m)
        reserve(8 * design.m * (2 * span.shape[1] + 8 * design.outputs))
        self.terms = np.vstack([block.matvec(to_white.T).T for block, _ in design.coded_blocks])
        self.y, self.classes = design.y.astype(np.intp), design.outputs
        self.count, self.size = design.m * (self.classes - 1), self.classes * span.shape[1]

    def _contest(self, which: Indices) -> tuple[Indices, Indices, Indices]:
        row, turn = np.divmod(which, self.classes - 1)
        return row, self.y[row], (self.y[row] + 1 + turn) % self.classes

    def rows(self, which: Indices) -> Matrix:
        (row, own, other), unit = self._contest(which), np.eye(self.classes)
        signed: Matrix = (unit[own] - unit[other])[:, :, None] * self.terms[row, None]
        return signed.reshape(len(which), -1)

    def margins(self, direction: Vector) -> Vector:
        row, own, other = self._contest(np.arange(self.count))
        scores = self.terms @ direction.reshape(self.classes, -1).T
        return scores[row, own] - scores[row, other]
