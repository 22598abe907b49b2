"""The few single changes that would help a model most."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import reduce

import numpy as np

from thetalab.core.base import one_blas_thread, parallel_map, task
from thetalab.core.comparison import HeldOut, Problem

from .greedy import helpful
from .outcome import Outcome, Search
from .plan import Change
from .pool import Pool
from .screen import Screen
from .steps import Misses, Pattern, SearchStep, picture, step_of
from .trial import Trial

MOST_SUGGESTIONS = 3
MOST_ROWS_TO_SUGGEST = 6_000


@dataclass(frozen=True, eq=False)
class Suggestion:
    step: SearchStep
    before: HeldOut | None
    outcome: Outcome
    picture: Pattern | Misses


@one_blas_thread()
@np.errstate(all="ignore")
def suggest(problem: Problem, barred: Collection[str] = ()) -> list[Suggestion]:
    """Best first. `barred` columns are not brought in."""
    with task("search", 2 + MOST_SUGGESTIONS) as advance:
        search = Search(Pool(problem, MOST_ROWS_TO_SUGGEST, barred))
        trials = search.trials(search.pool.start)
        advance(1)
        if search.needed:
            best = [search.needed] * len(trials)
        else:
            best = parallel_map(_best_changes, trials)
        found = []
        for rank, change in enumerate(best[0]):
            advance(2 + rank)
            # A fold that finds this change vouches for it. Another takes what it ranks as high.
            picks = [[change] if change in own else own[rank : rank + 1] for own in best]
            whole, *folds = (reduce(Trial.after, p, t) for p, t in zip(picks, trials, strict=True))
            was, now = (search.held([t.loss for t in part]).sum() for part in (trials[1:], folds))
            if now < was or search.needed:
                outcome = search.outcome(whole.plan, search.held([t.predicted for t in folds]))
                if outcome and search.is_gain(outcome):
                    drawn = picture(change, trials[0], whole)
                    found.append(Suggestion(step_of(change, whole), search.before, outcome, drawn))
    if problem.design.held:
        return found
    return sorted(found, key=lambda one: one.outcome.after.error)


def _best_changes(trial: Trial) -> list[Change]:
    """One for each idea: others of the same kind, columns or knot would say much the same."""
    best, ideas = list[Change](), set[object]()
    for change, _ in helpful(trial, Screen(trial)):
        own: set[object] = {change.kind}
        if change.enlarges:
            own = {
                frozenset(change.columns),
                *(f for f in change.products[0] if f.knot is not None),
            }
        if ideas.isdisjoint(own):
            best, ideas = [*best, change], ideas | own
        if len(best) == MOST_SUGGESTIONS:
            break
    return best
