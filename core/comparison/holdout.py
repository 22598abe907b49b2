"""How a fit does on rows that it has not seen, in the target's own units."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from thetalab.core.base import Refusal, Vector
from thetalab.core.data import Dataset
from thetalab.core.design import Classes, HeldRows
from thetalab.core.families import Family

from .problem import Problem
from .solution import Solution, exact_solution
from .unseen import unseen_of

Standing = Literal["useful", "overfits", "no_better_than_guessing"]
# It overfits if its error grows this many times, and by this share of a guess's.
OVERFIT_RATIO, OVERFIT_SHARE = 1.5, 0.1
NO_BETTER = 0.99
# The value of each score that is better when higher, for a perfect model.
PERFECT = {"r2": 1.0, "accuracy": 1.0}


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
    training: dict[str, float] = field(default_factory=dict)
    """The same on the fitted rows."""
    tested: bool = True
    """Whether the rows are a test set, rather than the fitted rows in turn."""
    search: Literal["allowed for", "saw the test set"] | None = None

    @property
    def error_name(self) -> str:
        return next(name for name in self.metrics if name not in PERFECT)

    @property
    def error(self) -> float:
        return self.metrics[self.error_name]

    @property
    def overfits(self) -> bool:
        own, guess = self.training[self.error_name], self.baseline[self.error_name]
        return self.error > max(OVERFIT_RATIO * own, own + OVERFIT_SHARE * guess)

    @property
    def standing(self) -> Standing | None:
        if not (self.baseline and self.training):
            return None
        if not self.error < NO_BETTER * self.baseline[self.error_name]:
            return "no_better_than_guessing"
        return "overfits" if self.overfits else "useful"


def held_out(
    problem: Problem, test: HeldRows | None = None, fallback: Solution | None = None
) -> HeldOut | None:
    """On a test set, or else the fitted rows in turn. None if there are too few for that."""
    design, recipe = problem.design, problem.recipe
    solution, searched = exact_solution(problem) or fallback, recipe.searched
    if (held := test or design.held) and solution:
        actual = actual_values(held.data, recipe.target, design.classes)
        guessed = design.aims(design.actual).mean(axis=-1, keepdims=True).repeat(len(actual), -1)
        found = scored(
            problem.family, solution.model.predict(held.data), actual, held.method, guessed
        )
        seen = searched and not test and searched.aside != recipe.test_rule
        return replace(
            found, training=solution.metrics, search="saw the test set" if seen else None
        )
    try:
        unseen = unseen_of(problem)
    except Refusal:
        return None
    found = scored(problem.family, unseen.predicted, design.actual, unseen.method, unseen.guessed)
    if 2 * found.rows < design.m:
        return None
    # Where classes separate, the folds were fitted with ridge, so the two do not compare.
    training = solution.metrics if solution and problem.exact.minimum else found.metrics
    found = replace(found, training=training, tested=False)
    if searched:
        gaps = zip(found.metrics, shortfalls(found.metrics) * searched.optimism, strict=True)
        metrics = {name: float(1 - gap if name in PERFECT else gap) for name, gap in gaps}
        return replace(found, metrics=metrics, search="allowed for")
    return found


def shortfalls(metrics: Mapping[str, float]) -> Vector:
    """How far each is from a perfect model's."""
    return np.array([abs(PERFECT.get(name, 0.0) - value) for name, value in metrics.items()])


def actual_values(data: Dataset, target: str, classes: Classes | None) -> Vector:
    return classes.codes(data[target].labels) if classes else data.numbers(target).values


def scored(
    family: Family, predicted: Vector, actual: Vector, method: str, guessed: Vector | None = None
) -> HeldOut:
    both = ~(np.isnan(np.atleast_2d(predicted)[0]) | np.isnan(actual))
    h, y = predicted[..., both], actual[both]
    if not len(y):
        return HeldOut(method, 0, len(actual), {}, {})
    with np.errstate(all="ignore"):
        baseline = {} if guessed is None else family.scores(guessed[..., both], y)
        return HeldOut(method, len(y), len(actual) - len(y), family.scores(h, y), baseline)
