"""Following the best change until nothing helps, and keeping as many steps as hold up."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from thetalab.core.base import Mask, Vector, one_blas_thread, parallel_map, task
from thetalab.core.comparison import Comparison, HeldOut, Problem, compare
from thetalab.core.data import is_feature

from .greedy import MOST_SEARCH_STEPS, path
from .outcome import SEARCH_FOLDS, Outcome, Search
from .plan import Change, Plan
from .pool import Pool
from .steps import SearchStep, step_of
from .suggestions import suggest

MOST_ROWS_TO_IMPROVE = 20_000
# A step that clears its bar by this much is no luck, whatever order the folds found it in.
BEYOND_DOUBT = 10.0
MOST_RETREATS = 4
# Errors compare only if they are on much the same rows.
SAME_ROWS = 0.98


@dataclass(frozen=True, eq=False)
class Improvement:
    steps: tuple[SearchStep, ...]
    before: HeldOut | None
    outcome: Outcome | None
    """None when nothing helps."""


@dataclass(frozen=True, eq=False)
class Stage:
    """A step on all the rows, and how the search did without each fold, after as many steps."""

    step: SearchStep | None
    merit: float
    loss: Vector
    predicted: Vector


def improve(problem: Problem, barred: Collection[str] = ()) -> Improvement:
    """`barred` columns are not brought in."""
    found = _followed(problem, barred)
    reached = found.outcome.after if found.outcome else found.before
    if reached and not reached.tested and reached.standing != "useful":
        # A path that ends in overfitting can do worse than its best single step.
        for one in suggest(problem, barred)[:1]:
            if (
                one.outcome.after.rows >= SAME_ROWS * reached.rows
                and one.outcome.after.error < reached.error
            ):
                return Improvement((one.step,), found.before, one.outcome)
    return found


@one_blas_thread()
@np.errstate(all="ignore")
def _followed(problem: Problem, barred: Collection[str]) -> Improvement:
    with task("search", MOST_SEARCH_STEPS) as advance:
        search, stages = Search(Pool(problem, MOST_ROWS_TO_IMPROVE, barred)), list[Stage]()
        for stage in _stages(search):
            advance(len(stages))
            stages.append(stage)
        first = [SearchStep(change, search.start) for change in search.needed]
        count, validated = _steps_to_keep(stages), _validated(search, stages)
        # Only the real fit shows a dependency or a separation that the last steps brought.
        for kept in dict.fromkeys(
            [*range(count, max(count - MOST_RETREATS, 0), -1), count // 2, 0]
        ):
            steps = [*first, *(stage.step for stage in stages[: kept + 1] if stage.step)]
            estimates = (stages[kept].predicted, validated)
            if steps and (outcome := search.outcome(steps[-1].plan, *estimates)):
                lasting = _lasting(steps, search.pool.start)
                if lasting and search.is_gain(outcome):
                    return Improvement(lasting, search.before, outcome)
    return Improvement((), search.before, None)


def improved(comparison: Comparison, found: Improvement) -> Comparison:
    """Both methods on the better model, if there is one."""
    if found.outcome is None:
        return comparison
    problem = found.outcome.problem
    notes = (
        replace(note, columns=tuple(n for n in note.columns if n not in problem.recipe.columns))
        for note in comparison.notes
    )
    return compare(problem, comparison.settings, tuple(note for note in notes if note.columns))


def _stages(search: Search) -> Iterator[Stage]:
    """The searches advance together, so that all stop when the caller does."""
    trials = search.trials(search.start)
    paths, step, merit = list(map(path, trials)), None, 0.0
    while True:
        held = (
            search.held([getattr(t, name) for t in trials[1:]]) for name in ("loss", "predicted")
        )
        yield Stage(step, merit, *held)
        taken = parallel_map(lambda own: next(own, None), paths)
        if taken[0] is None:
            return
        trials = [last if new is None else new[2] for new, last in zip(taken, trials, strict=True)]
        step, merit = step_of(taken[0][0], trials[0]), taken[0][1]


def _validated(search: Search, stages: Sequence[Stage]) -> Vector:
    """Predictions for each fold, after the number of steps that the other folds would keep."""
    fold = search.fold[search.pool.fitted]
    counts = (_steps_to_keep(stages, fold != k) for k in range(SEARCH_FOLDS))
    return np.choose(fold, [stages[count].predicted for count in counts])


def _steps_to_keep(stages: Sequence[Stage], rows: Mask | slice = slice(None)) -> int:
    """Of those within a standard error of the best, the simplest: with ridge, and adding least."""
    losses = np.nan_to_num([stage.loss[rows] for stage in stages], nan=1e150, posinf=1e150)
    means = losses.mean(axis=1)
    excess = losses - losses[means.argmin()]
    ties = np.flatnonzero(excess.mean(axis=1) <= excess.std(axis=1) / np.sqrt(excess.shape[1]))
    added = np.cumsum([bool(stage.step and stage.step.change.enlarges) for stage in stages])
    loose = [not (stage.step and stage.step.plan.ridge) for stage in stages]
    count = int(min(ties, key=lambda k: (loose[k], added[k], means[k])))
    while (
        count + 1 < len(stages)
        and stages[count + 1].merit > BEYOND_DOUBT
        and means[count + 1] < means[0]
    ):
        count += 1
    return count


def _lasting(steps: Sequence[SearchStep], start: Plan) -> tuple[SearchStep, ...]:
    """Without what a later step took back."""
    end, kept = steps[-1].plan, []
    last = {step.change.kind: step for step in steps}
    for step in steps:
        change = step.change
        if change.kind == "drop":
            gone = {p[0].column for p in start.products if is_feature(p)} - end.uses.keys()
            own = (
                p
                for p in change.products
                if p in start.products or (len(p) == 1 and p[0].column in gone)
            )
            products = tuple(p for p in own if p not in end.products)
        else:
            products = tuple(p for p in change.products if p in end.products)
        if change.kind == "log" and end.log_target == start.log_target:
            change = Change("tails", change.products)
        if products or (change.kind in ("log", "ridge", "fill") and step is last[change.kind]):
            kept.append(replace(step, change=replace(change, products=products)))
    return tuple(kept)
