"""Questions put to a model: one case, one input moving, two cases compared, a goal to reach."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Matrix, Vector
from thetalab.core.data import Column, Dataset, Labels, Numbers, Value

from .predictor import Input, Predictions, Predictor

Case = Mapping[str, Value]


@dataclass(frozen=True, eq=False)
class Contrast:
    before: float
    after: float
    interval: Vector
    """For after − before; NaN where none holds."""
    steps: dict[str, float]
    """What each changed input adds, changing them in order."""


def typical_case(predictor: Predictor) -> dict[str, Value]:
    return {item.name: item.typical for item in predictor.inputs}


def table_of(predictor: Predictor, cases: Sequence[Case]) -> Dataset:
    def column(item: Input) -> Column:
        values = [case[item.name] for case in cases]
        if item.kind == "category":
            return Labels.of(np.arange(len(cases)), map(str, values))
        return Numbers(np.array(values, dtype=np.float64))

    return Dataset.of({item.name: column(item) for item in predictor.inputs})


def predict_case(predictor: Predictor, case: Case) -> Predictions:
    return predictor.predict(table_of(predictor, [case]))


def varying(predictor: Predictor, case: Case, name: str, values: Sequence[Value]) -> Dataset:
    still = table_of(predictor, [case]).take(np.zeros(len(values), dtype=np.intp))
    moving: Column = (
        Labels.of(np.arange(len(values)), map(str, values))
        if isinstance(case[name], str)
        else Numbers(np.array(values, dtype=np.float64))
    )
    return Dataset.of({**still.columns, name: moving})


def tied_inputs(predictor: Predictor, case: Case) -> list[str]:
    """Those in the dependencies that a case breaks."""

    def breaches(data: Dataset) -> Matrix:
        with np.errstate(all="ignore"):
            return predictor.support.relations.T @ predictor.exact.basis.evaluate(data)

    own = breaches(table_of(predictor, [case]))
    broken = np.abs(own[:, 0]) > 1
    tried = {
        i.name: varying(predictor, case, i.name, i.levels or (i.low, i.high))
        for i in predictor.ranked
    }
    return [
        name for name, data in tried.items() if (np.abs(breaches(data) - own)[broken] > 1).any()
    ]


def contrast(predictor: Predictor, before: Case, after: Case) -> Contrast:
    changed = [item.name for item in predictor.ranked if before[item.name] != after[item.name]]
    path = [
        {**before, **{name: after[name] for name in changed[:k]}} for k in range(len(changed) + 1)
    ]
    table = table_of(predictor, path)
    found = predictor.predict(table)
    h, error = found.value, np.nan
    if predictor.uncertainty and not np.isnan(found.mean_interval[:, [0, -1]]).any():
        # By the delta method.
        model = predictor.exact
        slopes = model.score_gradients(model.basis.evaluate(table)) * model.slope(h)
        error = float(np.linalg.norm((slopes[:, -1] - slopes[:, 0]) @ predictor.uncertainty.root))
    interval = predictor.interval(h[-1:] - h[:1], np.array([error]))[:, 0]
    steps = dict(zip(changed, np.diff(h).tolist(), strict=True))
    return Contrast(float(h[0]), float(h[-1]), interval, steps)


@dataclass(frozen=True)
class Goal:
    values: tuple[float, ...]
    """Each value within the input's range that reaches it."""
    reachable: tuple[float, float]


def seek(predictor: Predictor, case: Case, item: Input, wanted: float) -> Goal:
    def miss(values: Vector) -> Vector:
        return (
            predictor.exact.predict(varying(predictor, case, item.name, values.tolist())) - wanted
        )

    grid = np.linspace(item.low, item.high, 4001)
    misses = miss(grid)
    if np.isnan(misses).all():
        return Goal((), (np.nan, np.nan))
    reachable = (float(np.nanmin(misses)) + wanted, float(np.nanmax(misses)) + wanted)
    slack = 1e-9 * (reachable[1] - reachable[0])
    signs = np.where(np.abs(misses) <= slack, 0, np.sign(misses))
    at = np.flatnonzero(signs[:-1] * signs[1:] < 0)
    low, high = grid[at], grid[at + 1]
    for _ in range(45 if at.size else 0):
        middle = (low + high) / 2
        same = np.sign(miss(middle)) == signs[at]
        low, high = np.where(same, middle, low), np.where(same, high, middle)
    # 1/x changes sign across its pole without ever passing through the goal.
    roots = low[np.abs(miss(low)) <= 1e3 * slack] if at.size else low
    touches = grid[(signs == 0) & (np.diff(signs, prepend=1) != 0)]
    return Goal(tuple(np.sort(np.concatenate([roots, touches])).tolist()), reachable)
