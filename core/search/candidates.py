"""The changes that are worth trying on a fit, each with the leave-one-out loss that it gives."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from thetalab.core.base import Vector
from thetalab.core.data import Factor, degree_of

from .plan import Change
from .screen import Screen
from .trial import Trial

SHORTLIST = 18
RIDGES_TO_TRY = (0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0, 3000.0)
# Rows that a new term must bear on; of each class, or it would have no finite θ.
LEAST_SUPPORT = 4


class Attempt(NamedTuple):
    change: Change
    loss: Vector
    width: int = 0
    """How many terms it adds or drops."""


def attempts(trial: Trial, screen: Screen, refitting: bool) -> Iterator[Attempt]:
    """`refitting` allows those that take a fit of their own."""
    pool, plan = trial.pool, trial.plan
    yield from _additions(trial, [*_terms(trial, screen), *_columns(trial)])
    yield from _drops(trial)
    for ridge, loss in zip(RIDGES_TO_TRY, trial.with_ridges(RIDGES_TO_TRY), strict=True):
        yield Attempt(Change("ridge", ridge=ridge), loss)
    tails = tuple((factor,) for factor in pool.tamed if plan.is_plain(factor.column))
    refits = [Change("tails", tails)] * bool(tails)
    if not (plan.fill or pool.fitted.all()):
        refits.append(Change("fill", fills=True))
    # Taken back from the logarithm, a square or a long tail would predict enormous values.
    loggable = pool.loggable and all(f.power == 1 for p in plan.products if len(p) > 1 for f in p)
    if loggable and tails and not plan.log_target:
        refits.append(Change("log", tails))
    elif loggable:
        yield Attempt(Change("log"), trial.with_other_target())
    for change in refits if refitting else ():
        yield Attempt(change, trial.after(change).loss)


def _additions(trial: Trial, changes: Sequence[Change]) -> Iterator[Attempt]:
    added = {}
    for change in changes:
        values = trial.pool.terms(change.products[0], trial.plan.products).values
        # The number that a category replaces stands in for one of its levels.
        values = values[change.kind == "category" and change.columns[0] in trial.plan.uses :]
        if len(values):
            added[change] = values
    losses = trial.with_each(list(added.values())) if added else ()
    for (change, values), loss in zip(added.items(), losses, strict=True):
        if loss is not None:
            yield Attempt(change, loss, len(values))


def is_supported(trial: Trial, change: Change) -> bool:
    """Whether enough rows lie in each level, and on each side of the knot."""
    pool, (product,) = trial.pool, change.products
    *parent, shape = product
    within, own = (pool.values(part) != 0 for part in (tuple(parent), (shape,)))
    sides = np.vstack([own, ~own]) if shape.knot is not None else own
    separable = not (pool.family.quadratic or trial.plan.ridge)
    groups = [trial.used & (trial.y == y) for y in (0, 1)] if separable else [trial.used]
    counts = ((within & side & group).sum(axis=1).min() for side in sides for group in groups)
    return bool(
        min(counts) >= (LEAST_SUPPORT // len(groups) if change.kind == "term" else separable)
    )


def _terms(trial: Trial, screen: Screen) -> Iterator[Change]:
    """The screen's best, with no more than two knots for any one idea."""
    plan, ideas = trial.plan, Counter[object]()
    present = set(map(frozenset, plan.products))
    labelled = {f.column for p in plan.products for f in p if f.function == "category"}
    for product in screen.ranked(trial):
        columns, parent, shape = frozenset(f.column for f in product), product[:-1], product[-1]
        if (
            frozenset(product) not in present
            and len(columns) == len(product)
            and shape.column in plan.uses.keys() - labelled
            and (not parent or parent in trial.terms)
            and not (plan.log_target and parent and degree_of(product) > len(product))
            and ideas[idea := (columns, shape.function)] < (2 if len(ideas) < 4 else 1)
        ):
            present.add(frozenset(product))
            ideas[idea] += 1
            yield Change("term", (product,))
            if ideas.total() == SHORTLIST:
                return


def _columns(trial: Trial) -> Iterator[Change]:
    pool, plan = trial.pool, trial.plan
    absent = [name for name in pool.unused if name not in plan.uses]
    for name in absent:
        yield Change("column", ((Factor(name),),), fills=name in pool.gappy)
    for name in pool.countable:
        if name in absent or plan.is_plain(name):
            yield Change("category", ((Factor(name, "category"),),))


def _drops(trial: Trial) -> Iterator[Attempt]:
    """Of two alike, each looks useless beside the other, so fewer than all are tried too."""
    products = {p: frozenset(p) for p, terms in trial.terms.items() if len(terms.values)}
    crossed = [factors for factors in products.values() if len(factors) > 1]
    leaves = [p for p, own in products.items() if not any(own < other for other in crossed)]
    if len(products) < 2:
        return
    losses = (loss @ trial.judged for loss in trial.without_each([[p] for p in leaves]))
    now, alone = trial.loss @ trial.judged, dict(zip(leaves, losses, strict=True))
    useless = sorted((p for p in leaves if alone[p] < now), key=alone.__getitem__)
    if useless := useless[: len(products) - 1]:
        counts = sorted({len(useless), (len(useless) + 1) // 2, 1})
        groups = [tuple(useless[:count]) for count in counts]
        for group, loss in zip(groups, trial.without_each(groups), strict=True):
            yield Attempt(
                Change("drop", group), loss, sum(len(trial.terms[p].values) for p in group)
            )
