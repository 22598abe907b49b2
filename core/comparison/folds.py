"""Dealing a model's rows into folds, and the summary of the rows outside each."""

import numpy as np

from thetalab.core.base import Indices, Refusal, Vector, reserve
from thetalab.core.design import Design
from thetalab.core.numerics import Summary, merged, summarise

FOLDS = 10


def dealt(y: Vector, classes: bool, seed: int) -> Indices:
    """Shuffled rows to deal out in turn; class after class, so that folds are stratified."""
    order = np.random.default_rng(seed).permutation(len(y))
    return order[np.argsort(y[order], kind="stable")] if classes else order


def fold_rows(design: Design, folds: int, seed: int) -> list[Indices]:
    most = int(np.unique(design.y, return_counts=True)[1].min()) if design.classes else design.m
    if most < 2 or design.m < 4:
        raise Refusal("Cross-validation needs four rows or more, and two or more of each class.")
    order, count = dealt(design.y, bool(design.classes), seed), min(folds, most)
    return [np.sort(order[k::count]) for k in range(count)]


class Folds:
    def __init__(self, design: Design, count: int = FOLDS, seed: int = 0) -> None:
        self.design, self.seed = design, seed
        reserve(24 * design.m * len(design.data.columns) + 16 * count * len(design.basis) ** 2)
        self.rows = fold_rows(design, count, seed)
        self.held = [summarise(self.filled_for(k).take(rows)) for k, rows in enumerate(self.rows)]

    def filled_for(self, k: int) -> Design:
        """All the rows, with their gaps filled from fold k's training rows."""
        return self.design.refilled(self.training_rows(k)) if self.design.filled else self.design

    def training_rows(self, k: int) -> Indices:
        return np.delete(np.arange(self.design.m), self.rows[k])

    def training(self, k: int) -> Summary:
        """Merged from the other folds' summaries, unless each fills its gaps its own way."""
        design = self.filled_for(k).take(self.training_rows(k))
        if design.filled:
            return summarise(design)
        return merged(design, self.held[:k] + self.held[k + 1 :])
