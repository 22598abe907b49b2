"""The prediction as one input runs over its range and the others stay as they are."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from thetalab.core.base import Vector, round_step
from thetalab.core.data import Dataset, Value

from .predictor import Input, Predictions, Predictor
from .whatif import Case, varying

POINTS = 60
# How far past each end of the data a profile runs, as a share of their range.
BEYOND = 0.08
MOST_RIVAL_CURVES = 4


@dataclass(frozen=True, eq=False)
class Profile:
    item: Input
    values: Sequence[Value]
    at: int
    """The place of the case's own value."""
    cases: Dataset
    found: Predictions
    partner: Input | None
    """The input that most matters, of those that it is multiplied by."""
    others: dict[Value, Vector]
    """The curve at other values of the partner."""


def profile(predictor: Predictor, case: Case, item: Input) -> Profile:
    values: Sequence[Value] = item.levels or _grid(item, float(case[item.name]))
    cases, basis = varying(predictor, case, item.name, values), predictor.exact.basis
    columns = (basis.columns_of(j) for j in range(len(basis)))
    crossed = {name for names in columns if item.name in names for name in names} - {item.name}
    partner, others = next((one for one in predictor.ranked if one.name in crossed), None), {}
    for value in _other_values(partner, case) if partner else ():
        assert partner
        others[value] = predictor.exact.predict(
            varying(predictor, {**case, partner.name: value}, item.name, values)
        )
    return Profile(
        item,
        values,
        values.index(case[item.name]),
        cases,
        predictor.predict(cases),
        partner,
        others,
    )


def _grid(item: Input, own: float) -> list[float]:
    """Round values, so that a drag ends on one."""
    span = item.high - item.low or abs(own) or 1.0
    low, high = min(item.low - BEYOND * span, own), max(item.high + BEYOND * span, own)
    low = max(low, min(0.0, own)) if item.low >= 0 else low
    step = round_step((high - low) / POINTS, item.whole)
    counts = range(math.ceil(low / step), math.floor(high / step) + 1)
    return sorted({own, item.low, item.high, *(float(f"{count * step:.15g}") for count in counts)})


def _other_values(item: Input, case: Case) -> list[Value]:
    values: Sequence[Value] = item.levels
    if not item.levels:
        step = round_step((item.high - item.low) / 10 or 1.0, item.whole)
        shares = (item.low + share * (item.high - item.low) for share in (0.15, 0.85))
        values = [
            float(f"{min(max(round(v / step) * step, item.low), item.high):.15g}") for v in shares
        ]
    return [v for v in dict.fromkeys(values) if v != case[item.name]][:MOST_RIVAL_CURVES]
