"""What a search's result is worth: the whole search is run again without each fifth of the rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np

from thetalab.core.base import Refusal, Vector, parallel_map
from thetalab.core.comparison import HeldOut, Problem, dealt, held_out, shortfalls, unseen_of
from thetalab.core.data import MOST_OPTIMISM, Searched

from .plan import Change, Plan
from .pool import Pool
from .trial import Trial

SEARCH_FOLDS = 5
LEAST_ROWS = 20
RIDGE_FOR_SEPARATION = Change("ridge", ridge=1.0)


@dataclass(frozen=True, eq=False)
class Outcome:
    changes: Mapping[str, Any]
    """New values for fields of the recipe."""
    problem: Problem
    after: HeldOut


class Search:
    """The first fit on all the pool's rows, and one without each fold."""

    def __init__(self, pool: Pool) -> None:
        if pool.fitted.sum() < LEAST_ROWS:
            raise Refusal(f"With fewer than {LEAST_ROWS} rows, a search would find only luck.")
        self.pool = pool
        self.before = held_out(pool.problem)
        self.needed = [] if pool.problem.exact.minimum else [RIDGE_FOR_SEPARATION]
        """What must come first, since without it there is no model."""
        self.start = reduce(Plan.after, self.needed, pool.start)
        self.fold = np.argsort(dealt(pool.y, bool(pool.problem.design.classes), 0)) % SEARCH_FOLDS

    def trials(self, plan: Plan) -> list[Trial]:
        """On all the rows, then without each fold."""
        folds = range(-1, SEARCH_FOLDS)
        return parallel_map(lambda k: Trial(self.pool, plan, self.fold != k), folds)

    def held(self, each: Sequence[Vector]) -> Vector:
        """For each fitted row, what the fit without its fold gave."""
        return np.choose(self.fold, each)[self.pool.fitted]

    def outcome(self, plan: Plan, *validated: Vector) -> Outcome | None:
        """The real fit, unless it is unsound. The worst of the `validated` predictions counts."""
        pool, recipe, start = self.pool, self.pool.recipe, self.pool.problem
        fixed = self.held([trial.predicted for trial in self.trials(plan)[1:]])
        y = pool.y[pool.fitted]
        flattered, *others = (shortfalls(pool.family.scores(h, y)) for h in (fixed, *validated))
        honest = np.max(others, axis=0)
        # Rows outside the pool played no part in the search.
        ratios = 1 + pool.share * np.maximum(honest / np.maximum(flattered, 1e-300) - 1, 0)
        if recipe.searched:
            ratios *= recipe.searched.optimism
        aside = recipe.test_rule if recipe.searched is None else recipe.searched.aside
        searched = Searched(tuple(np.minimum(ratios, MOST_OPTIMISM).round(4).tolist()), aside)
        changes = {**pool.changes_for(plan), "searched": searched}
        try:
            problem = Problem.of(start.design.source, replace(recipe, **changes))
            sound = problem.exact.minimum and (problem.unique or not start.unique)
        except Refusal:
            return None
        after = held_out(problem) if sound else None
        return Outcome(changes, problem, after) if after and after.rows else None

    def is_gain(self, outcome: Outcome) -> bool:
        """A test set has no say, or it would be flattered. Nor have figures on other rows."""
        before, after = self.before, outcome.after
        if self.needed or not before or before.tested or before.rows != after.rows:
            return True
        if before.overfits and outcome.problem.recipe.ridge > self.pool.recipe.ridge:
            return after.error < before.error or _ties(self.pool.problem, outcome.problem)
        return after.error < before.error


def _ties(a: Problem, b: Problem) -> bool:
    """Whether b's held-out loss is within a standard error of a's, on the same rows."""
    first, second = (
        p.family.prediction_loss(unseen_of(p).predicted, p.design.actual) for p in (a, b)
    )
    excess = (
        (second - first)[~np.isnan(second - first)] if len(first) == len(second) else np.ones(2)
    )
    return bool(excess.mean() <= excess.std() / np.sqrt(len(excess)))
