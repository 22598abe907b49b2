"""How a fit does on rows that it has not seen, in the target's own units."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Vector
from thetalab.core.data import Dataset
from thetalab.core.design import Classes, HeldRows
from thetalab.core.families import Family, Model

from .problem import Problem


@dataclass(frozen=True)
class HeldOut:
    method: str
    rows: int
    """Those that were scored."""
    unscored: int
    """Those with no target or no prediction."""
    metrics: dict[str, float]
    baseline: dict[str, float]
    """The same for always guessing the fitted rows' mean. Empty where that is not known."""


def held_out(problem: Problem, model: Model, held: HeldRows) -> HeldOut:
    design = problem.design
    mean = float(np.mean(np.exp(design.y) if design.logged else design.y))
    actual = actual_values(held.data, problem.recipe.target, design.classes)
    return scored(problem.family, model.predict(held.data), actual, held.method, mean)


def actual_values(data: Dataset, target: str, classes: Classes | None) -> Vector:
    """NaN for a gap, or for a third class where the fit had two."""
    if classes is None:
        return data.numbers(target).values
    labels = data[target].labels
    y = labels.equals(classes.positive)
    known = ~labels.missing if classes.negative is None else y + labels.equals(classes.negative)
    return np.where(known, y, np.nan)


def scored(
    family: Family, predicted: Vector, actual: Vector, method: str, mean: float | None = None
) -> HeldOut:
    both = ~(np.isnan(predicted) | np.isnan(actual))
    h, y = predicted[both], actual[both]
    if not len(y):
        return HeldOut(method, 0, len(actual), {}, {})
    with np.errstate(all="ignore"):
        baseline = {} if mean is None else family.scores(np.full(len(y), mean), y)
        return HeldOut(method, len(y), len(actual) - len(y), family.scores(h, y), baseline)
