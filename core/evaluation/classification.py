"""How well probabilities sort rows into their classes, at any threshold."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Indices, Matrix, Vector


@dataclass(frozen=True)
class Confusion:
    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @property
    def precision(self) -> float | None:
        flagged = self.true_positives + self.false_positives
        return self.true_positives / flagged if flagged else None

    @property
    def recall(self) -> float:
        return self.true_positives / (self.true_positives + self.false_negatives)

    @property
    def false_alarm_rate(self) -> float:
        return self.false_positives / (self.false_positives + self.true_negatives)

    @property
    def accuracy(self) -> float:
        right = self.true_positives + self.true_negatives
        return right / (right + self.false_positives + self.false_negatives)


class Ranking:
    """Rows sorted by probability, after which any threshold is a look-up."""

    def __init__(self, probability: Vector, y: Vector) -> None:
        order = np.argsort(probability)
        self.probability = probability[order]
        self.positives_below = np.concatenate([[0], np.cumsum(y[order])])
        self.m, self.positives = len(y), int(self.positives_below[-1])

    @property
    def baseline(self) -> float:
        """The accuracy of always naming the commoner class."""
        return max(self.positives, self.m - self.positives) / self.m

    def confusion(self, threshold: float) -> Confusion:
        below = int(np.searchsorted(self.probability, threshold))
        missed = int(self.positives_below[below])
        caught = self.positives - missed
        return Confusion(caught, self.m - below - caught, missed, below - missed)

    def roc(self) -> tuple[Vector, Vector]:
        """False-alarm rate and recall, from the highest threshold down."""
        cuts = np.concatenate([[0], np.flatnonzero(np.diff(self.probability)) + 1, [self.m]])[::-1]
        caught = self.positives - self.positives_below[cuts]
        return (self.m - cuts - caught) / (self.m - self.positives), caught / self.positives

    @property
    def auc(self) -> float:
        false_alarms, recall = self.roc()
        return float(np.trapezoid(recall, false_alarms))

    def calibration(self) -> tuple[Vector, Vector]:
        """Mean probability and share of positives, in up to ten groups of about equal size."""
        groups = min(10, max(2, self.m // 10))
        # Equal probabilities stay together, or their order in the file would shape the curve.
        starts = np.unique(
            np.searchsorted(
                self.probability, self.probability[np.arange(groups) * self.m // groups]
            )
        )
        edges = np.append(starts, self.m)
        sizes = np.diff(edges)
        positives = np.diff(self.positives_below[edges])
        return np.add.reduceat(self.probability, starts) / sizes, positives / sizes


def confusion_matrix(predicted: Matrix, y: Vector) -> Indices:
    """Rows are the actual classes, and columns the likeliest. A row with NaN is not counted."""
    count, scored = len(predicted), ~np.isnan(predicted[0] + y)
    cells = y[scored].astype(np.intp) * count + predicted.argmax(axis=0)[scored]
    return np.bincount(cells, minlength=count**2).reshape(count, count)
