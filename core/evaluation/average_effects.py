"""Each column's average effect on the prediction, over a step that means something."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from thetalab.core.base import (
    Dependency,
    Refusal,
    column_norms,
    one_blas_thread,
    round_step,
    sample_rows,
    watched,
)
from thetalab.core.comparison import (
    Importance,
    Problem,
    critical_value,
    exact_solution,
    importance,
    t_freedom,
    working_root,
)
from thetalab.core.data import Column, Labels, Numbers, Value, at_level, match_level
from thetalab.core.design import Variable
from thetalab.core.families import Probe

MOST_ROWS_TO_AVERAGE, MOST_CELLS_TO_AVERAGE = 20_000, 2_000_000
MOST_LEVELS_TO_TRY = 12
NO_EFFECTS = "The classes are separable, so no effect has a finite size. Add ridge."


@dataclass(frozen=True)
class Effect:
    column: str
    importance: float
    value: float | None
    """None where the data cannot tell it from other columns' effects."""
    interval: tuple[float, float] | None
    step: float | None = None
    between: tuple[Value, Value] | None = None
    """A level or value, and the one that it is set against, where there is no step."""
    spread: tuple[float, float] = (0.0, 0.0)
    """The effect in a row at the 10th and at the 90th percentile."""
    along_with: tuple[str, ...] = ()
    """Columns that were moved too, as they do in the data, since they cannot be told from it."""
    by_output: tuple[float, ...] = ()
    """The mean change in each output. `value` is the largest."""

    @property
    def is_clear(self) -> bool:
        return self.interval is None or not self.interval[0] <= 0 <= self.interval[1]


@one_blas_thread()
def effects(problem: Problem) -> list[Effect]:
    """Most important first."""
    design, exact = problem.design, exact_solution(problem)
    if exact is None:
        raise Refusal(NO_EFFECTS)
    most = min(MOST_ROWS_TO_AVERAGE, MOST_CELLS_TO_AVERAGE // len(design.basis))
    probe = Probe(exact.model, design.data.take(sample_rows(design.m, most)))
    with np.errstate(all="ignore"):
        return [_effect(problem, probe, one) for one in watched(importance(problem))]


def _effect(problem: Problem, probe: Probe, ranked: Importance) -> Effect:
    name, column = ranked.column, problem.design.data[ranked.column]
    found = Effect(name, ranked.size, None, None)
    if isinstance(column, Labels):
        between = _levels(problem, probe, name, column)
        level, base = ({name: at_level(column, v, len(probe.data))} for v in between)
        return _measured(problem, probe, replace(found, between=between), base, level)

    own, (least, most) = probe.data.numbers(name), column.bounds
    if column.has_at_most(2):
        found, step, start = (
            replace(found, between=(most, least)),
            most - least,
            0 * own.values + least,
        )
    else:
        whole = not (own.values % 1).any()
        step = min(round_step(float(own.values.std() or most - least), whole), most - least)
        # The step is centred on each row, but stays within the data.
        start = np.clip(own.values - (step // 2 if whole else step / 2), least, most - step)
        found = replace(found, step=step)
    low, high = (Numbers(start + shift, filled=own.filled) for shift in (0, step))
    alone = _measured(problem, probe, found, {name: low}, {name: high})

    tied = (
        c
        for f in problem.summary.rank.findings
        if isinstance(f, Dependency) and name in f.columns
        for c in f.columns
    )
    others = ranked.partners if alone.value is not None else tuple(dict.fromkeys(tied))
    others = tuple(n for n in others if n != name)
    if (
        not others
        or (alone.value is not None and alone.is_clear)
        or not all(isinstance(probe.data[n], Numbers) for n in others)
    ):
        return alone
    lows, highs = (
        {name: end} | {n: _following(probe.data.numbers(n), own, end) for n in others}
        for end in (low, high)
    )
    together = _measured(problem, probe, replace(found, along_with=others), lows, highs)
    # An effect that is known to be small is no victim of its partners.
    blurred = alone.value is None or (
        alone.interval and np.ptp(alone.interval) > abs(together.value or np.inf) / 2
    )
    return (
        together
        if blurred and together.value is not None and (together.is_clear or alone.value is None)
        else alone
    )


def _following(partner: Numbers, leader: Numbers, moved: Numbers) -> Numbers:
    """The partner, moved along its regression on the leader."""
    slope = np.cov(partner.values, leader.values, ddof=0)[0, 1] / leader.values.var()
    return Numbers(partner.values + slope * (moved.values - leader.values), filled=partner.filled)


def _measured(
    problem: Problem,
    probe: Probe,
    effect: Effect,
    low: Mapping[str, Column],
    high: Mapping[str, Column],
) -> Effect:
    start, end = (probe.model.mean(probe.z_with(columns)) for columns in (low, high))
    each = np.atleast_1d((end - start).mean(axis=-1))
    largest = probe.of_output(int(np.abs(each).argmax()))
    (before, pull), (after, push) = largest.mean_with(low), largest.mean_with(high)
    if not np.isfinite(change := after - before).all() or _breaks_a_dependency(
        problem, probe, low, high
    ):
        return effect
    value, interval = float(change.mean()), None
    if (root := working_root(problem)) is not None:
        # By the delta method.
        margin = critical_value(t_freedom(problem)) * float(np.linalg.norm((push - pull) @ root))
        limit = 1.0 if problem.design.classes else np.inf
        interval = (max(value - margin, -limit), min(value + margin, limit))
    tenth, ninetieth = np.quantile(change, [0.1, 0.9]).tolist()
    return replace(
        effect,
        value=value,
        interval=interval,
        spread=(tenth, ninetieth),
        by_output=tuple(each.tolist()),
    )


def _breaks_a_dependency(
    problem: Problem, probe: Probe, low: Mapping[str, Column], high: Mapping[str, Column]
) -> bool:
    if problem.unique:
        return False
    (places, before), (_, after) = probe.changed_terms(low), probe.changed_terms(high)
    rank, sizes = (
        problem.summary.rank,
        column_norms(problem.summary.factor) / np.sqrt(problem.design.m),
    )
    relations = rank.span @ rank.null
    breach = np.abs(relations[places].T @ (after - before)).max(axis=1)
    return bool((breach > 1e-3 * (sizes @ np.abs(relations))).any())


def _levels(problem: Problem, probe: Probe, name: str, column: Labels) -> tuple[Value, Value]:
    """The level that moves most rows furthest, against the reference or else the commonest."""
    counts = column.counts
    common = sorted(counts, key=lambda level: -counts[level])[:MOST_LEVELS_TO_TRY]
    chosen = match_level(dict(problem.recipe.references).get(name, ""), counts)
    base = chosen or (next(iter(counts)) if len(counts) == 2 else common[0])
    z = {v: probe.z_with({name: at_level(column, v, len(probe.data))}) for v in {*common, base}}
    others = [level for level in common if level != base]
    free = [v for v in others if Variable(name, level=v).name not in problem.summary.rank.involved]
    return max(free or others, key=lambda v: counts[v] * np.abs(z[v] - z[base]).mean()), base
