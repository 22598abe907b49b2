"""A change with what it found, so that it can be put in words and drawn."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Mask, Vector, roundest
from thetalab.core.data import Factor, Labels, number_label

from .plan import Change, Plan
from .pool import Pool
from .trial import Trial

BINS = 12
MOST_GROUPS = 4
WORST = 10


@dataclass(frozen=True)
class SearchStep:
    change: Change
    plan: Plan
    """Once it is made."""
    category: str | None = None
    level: str | None = None
    """Of a product with a category: the level where it matters most, if one stands out."""
    rises: bool = True


def step_of(change: Change, after: Trial) -> SearchStep:
    if change.kind != "term":
        return SearchStep(change, after.plan)
    (product,) = change.products
    slopes, levels = after.coefficients(product), after.terms[product].levels
    top = int(np.abs(slopes).argmax())
    category = next((f.column for f in product if after.pool.is_category(f)), None)
    stands_out = np.sum(np.abs(slopes) > abs(slopes[top]) / 3) == 1
    return SearchStep(
        change, after.plan, category, levels[top] if stands_out else None, slopes[top] > 0
    )


@dataclass(frozen=True, eq=False)
class Series:
    name: str
    x: Vector
    missed: Vector
    """The mean residual of the model as it stands."""
    caught: Vector
    """The mean change in its predictions."""


@dataclass(frozen=True, eq=False)
class Pattern:
    column: str | None
    """None for the prediction itself."""
    series: tuple[Series, ...]
    levels: tuple[str, ...] = ()
    dates: bool = False


@dataclass(frozen=True, eq=False)
class Misses:
    """The largest held-out errors, largest first, where no one column has a pattern."""

    before: Vector
    after: Vector


def picture(change: Change, before: Trial, after: Trial) -> Pattern | Misses:
    pool, rows = before.pool, before.judged
    missed, caught = pool.y - before.predicted, after.predicted - before.predicted
    if change.kind == "log":
        return Pattern(None, (_series("", before.predicted, None, rows, missed, caught),))
    if not change.enlarges:
        return Misses(*(np.sort(np.abs(e[rows]))[::-1][:WORST] for e in (missed, missed - caught)))
    # The plainest number goes along the axis, and another factor splits the rows.
    *others, shape = sorted(change.products[0], key=lambda f: not pool.is_category(f))
    column, levels = pool.data[shape.column], tuple[str, ...]()
    if isinstance(column, Labels):
        x, levels, dates = column.codes.astype(np.float64), column.levels, False
    else:
        x, dates = column.values, column.dates
    groups = _groups(pool, others[0]) if others else {"": rows}
    series = (
        _series(n, x, shape.knot, rows & own, missed, caught)
        for n, own in groups.items()
        if (rows & own).any()
    )
    return Pattern(shape.column, tuple(series), levels, dates)


def _groups(pool: Pool, factor: Factor) -> dict[str, Mask]:
    name = factor.column
    if pool.is_category(factor):
        labels = pool.data[name].labels
        commonest = sorted(labels.counts, key=labels.counts.__getitem__, reverse=True)
        return {f"{name} = {v}": labels.equals(v) > 0 for v in commonest[:MOST_GROUPS]}
    values = pool.data.numbers(name).values
    knot = roundest(*np.quantile(values, [0.4, 0.6])) if factor.knot is None else factor.knot
    label = number_label(float(knot))
    return {f"{name} ≤ {label}": values <= knot, f"{name} > {label}": values > knot}


def _series(name: str, x: Vector, knot: float | None, rows: Mask, *heights: Vector) -> Series:
    """Means in bins of about equal counts, none of which straddles the knot."""
    edges = np.unique(x[rows])
    if len(edges) > 2 * BINS:
        shares = np.linspace(0, 1, max(3, min(BINS, int(rows.sum()) // 8)) + 1)[1:]
        edges = np.quantile(x[rows], shares)
        if knot is not None:
            edges[np.abs(edges - knot).argmin()] = knot
    bins = np.unique(np.searchsorted(edges, x[rows]), return_inverse=True)[1]
    return Series(name, *(np.bincount(bins, v[rows]) / np.bincount(bins) for v in (x, *heights)))
