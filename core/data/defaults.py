"""The features to use when none are named."""

import re
from collections.abc import Iterable

import numpy as np

from thetalab.core.base import (
    Finding,
    LeftOut,
    LeftOutReason,
    NumbersAsLabels,
    StrayText,
    UnsavedFormulas,
)

from .dataset import Column, Dataset, Labels, Numbers
from .preparation import MANY_LEVELS, common_levels

MANY_GAPS = 0.05
MOST_FILLED = 0.5
IDENTIFIER_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid)$|^id[\W_]|^unnamed)|[a-z](Id|ID)$|编号")
COUNTER_NAME = re.compile(r"(?i)^(column \d+|index|row.*|obs\w*|case|serial.*|n[or]\.?|#|序号)$")
MEASURE_NAME = re.compile(
    r"(?i)^[xtn]\d?$|time|second|minute|hour|day|week|month|quarter|year|period|age|dose|step|epoch"
)


def default_features(
    dataset: Dataset, target: str, fill: bool = False
) -> tuple[tuple[str, ...], tuple[Finding, ...]]:
    """Every other column that is worth fitting, and which were left out."""
    others = [name for name in dataset.columns if name != target]
    reasons = {name: _reason_to_skip(name, dataset, fill) for name in others}
    if all(reasons[name] or dataset[name].has_at_most(1) for name in others):
        # With nothing better, numbers that count the rows or have gaps are what the user meant.
        for name in others:
            column = dataset[name]
            if len(others) == 1 or (isinstance(column, Numbers) and not column.has_at_most(0)):
                reasons[name] = None
    left_out = tuple(
        LeftOut(reason, tuple(name for name in others if reasons[name] == reason))
        for reason in dict.fromkeys(reasons.values())
        if reason
    )
    causes = (f for f in dataset.findings if isinstance(f, StrayText | UnsavedFormulas))
    return tuple(name for name in others if not reasons[name]), (
        *left_out,
        *(cause for cause in causes if reasons.get(cause.columns[0])),
    )


def default_pooled(dataset: Dataset, names: Iterable[str]) -> tuple[str, ...]:
    """Those with many levels, of which the common ones cover most rows."""

    def worth_pooling(column: Column) -> bool:
        if not isinstance(column, Labels) or column.has_at_most(MANY_LEVELS):
            return False
        return 2 * sum(column.counts[level] for level in common_levels(column)) >= len(dataset)

    return tuple(name for name in names if worth_pooling(dataset[name]))


def _reason_to_skip(name: str, dataset: Dataset, fill: bool) -> LeftOutReason | None:
    column, m = dataset[name], len(dataset)
    noticed = [finding for finding in dataset.findings if finding.columns == (name,)]
    # A column with detection limits was measured in every row, so it is meant to be used.
    limits = sum(f.limits for f in noticed if isinstance(f, StrayText) and 2 * f.limits <= m)
    if column.gaps - limits > max(1, (MOST_FILLED if fill else MANY_GAPS) * m):
        return "many_gaps"
    if is_identifier(name, column):
        return "identifier"
    many = isinstance(column, Labels) and not column.has_at_most(MANY_LEVELS)
    if many and (
        any(isinstance(f, NumbersAsLabels) for f in noticed) or not default_pooled(dataset, [name])
    ):
        return "many_levels"
    if any(isinstance(finding, NumbersAsLabels) and not finding.recurring for finding in noticed):
        return "unread_numbers"
    return None


def is_identifier(name: str, column: Column) -> bool:
    if isinstance(column, Labels):
        return column.unique
    values = column.values
    if column.dates or len(values) < 3 or not values[0].is_integer():
        return False
    if IDENTIFIER_NAME.search(name):
        return bool(np.all(values == np.round(values))) and len(np.unique(values)) > len(values) / 2
    # A day or a dose is a measurement even when it runs 1, 2, 3, ….
    counter = COUNTER_NAME.search(name) or (len(values) >= 20 and not MEASURE_NAME.search(name))
    # Rows that were excluded or filtered out leave a few holes in the count.
    within = values[0] <= 2 and len(values) - 1 <= values[-1] <= 1.05 * len(values) + 1
    return bool(counter and within and np.all(np.isin(np.diff(values), (1, 2, 3))))
