"""The target and features to use when none are named."""

import re

import numpy as np

from .dataset import Column, Dataset, Labels, Numbers
from .findings import Finding, LeftOut, LeftOutReason, NumbersAsLabels, StrayText, UnsavedFormulas
from .recipe import ModelKind
from .refusal import Refusal

MANY_LEVELS = 20
MOST_CODES = 10
MANY_GAPS = 0.05
NOT_CLASSES = "counts or measurements, not classes"
AFFIRMATIVE = ("1", "true", "yes", "y", "t", "ja", "oui", "sí", "si", "是")
IDENTIFIER_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid)$|^id[\W_]|^unnamed)|[a-z](Id|ID)$|编号")
COUNTER_NAME = re.compile(r"(?i)^(column \d+|index|row.*|obs\w*|case|serial.*|n[or]\.?|#|序号)$")
MEASURE_NAME = re.compile(
    r"(?i)^[xtn]\d?$|time|second|minute|hour|day|week|month|quarter|year|period|age|dose|step|epoch"
)


def target_candidates(dataset: Dataset, model: ModelKind) -> list[str]:
    if model == "linear":
        return [name for name, column in dataset.columns.items() if isinstance(column, Numbers)]
    return [
        name
        for name, column in dataset.columns.items()
        if column.has_at_most(MANY_LEVELS) and holds_classes(column)
    ]


def holds_classes(column: Column) -> bool:
    """Labels, two values or a few whole-number codes that recur: not counts or measurements."""
    if isinstance(column, Labels) or column.has_at_most(2):
        return True
    if column.dates or not column.has_at_most(MOST_CODES):
        return False
    values = column.values[~column.missing]
    codes = np.unique(values)
    # The more codes there are, the more often each must recur.
    return bool(np.all(codes == codes.round())) and len(values) / len(codes) >= len(codes) - 1


def default_target(dataset: Dataset, model: ModelKind) -> str:
    names = target_candidates(dataset, model)
    if model == "linear":
        if not names:
            raise Refusal("No column holds numbers, and linear regression needs a numeric target.")
        filled = [name for name in names if dataset[name].gaps < len(dataset)] or names
        return next((n for n in reversed(filled) if _measures(n, dataset.numbers(n))), filled[-1])
    two_valued = [name for name in names if len(dataset[name].labels.counts) == 2]
    if not two_valued:
        if names:
            return names[-1]
        last = list(dataset.columns)[-1]
        held = f"more than {MANY_LEVELS} labels" if holds_classes(dataset[last]) else NOT_CLASSES
        raise Refusal(
            "Logistic regression needs a target with classes, such as 0 and 1 or yes and no, "
            f"and no column has them: “{last}” holds {held}. Use linear regression for numbers."
        )
    # Away from the last column, a yes-or-no column is a likelier outcome than, say, sex.
    outcomes = [
        name
        for name in two_valued
        if name == list(dataset.columns)[-1]
        or default_positive(dataset[name].labels).casefold() in AFFIRMATIVE
    ]
    return (outcomes or two_valued)[-1]


def _measures(name: str, column: Numbers) -> bool:
    return not (column.dates or 2 * column.gaps > len(column.values) or is_identifier(name, column))


def default_positive(classes: Labels) -> str:
    levels = list(classes.counts)
    return next((level for level in levels if level.casefold() in AFFIRMATIVE), levels[-1])


def default_features(dataset: Dataset, target: str) -> tuple[tuple[str, ...], tuple[Finding, ...]]:
    """Every other column that is worth fitting, and which were left out."""
    others = [name for name in dataset.columns if name != target]
    reasons = {name: _reason_to_skip(name, dataset) for name in others}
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


def _reason_to_skip(name: str, dataset: Dataset) -> LeftOutReason | None:
    column, m = dataset[name], len(dataset)
    noticed = [finding for finding in dataset.findings if finding.columns == (name,)]
    # A column with detection limits was measured in every row, so it is meant to be used.
    limits = sum(f.limits for f in noticed if isinstance(f, StrayText) and 2 * f.limits <= m)
    if column.gaps - limits > max(1, MANY_GAPS * m):
        return "many_gaps"
    if is_identifier(name, column):
        return "identifier"
    if isinstance(column, Labels) and not column.has_at_most(MANY_LEVELS):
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
