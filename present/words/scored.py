"""A model's answers for a table, as columns to add to it."""

import numpy as np

from thetalab.core.base import Mask, OtherUnit, Vector
from thetalab.core.data import Dataset, Labels, Numbers
from thetalab.core.design import SeveralClasses
from thetalab.core.prediction import Predictions, Predictor

from .numbers import counted
from .whatif import range_text, why_no_interval


def outside_lines(predictor: Predictor, inputs: Dataset) -> list[str]:
    return [
        f"{item.name} is outside the data's range, {range_text(item)}, in "
        f"{counted(count, 'row')}, where a prediction is an extrapolation."
        for item in predictor.inputs
        if (count := int(item.outside(inputs).sum()))
    ]


def reasons(predictor: Predictor, inputs: Dataset, found: Predictions) -> Labels:
    """For each row, the first reason why it has no prediction or no interval, or a filled one."""
    codes, texts = np.full(len(inputs), -1), list[str]()
    inputs = predictor.exact.preparation.apply(inputs)

    def blame(rows: Mask, text: str) -> None:
        if rows.any():
            codes[rows & (codes < 0)] = len(texts)
            texts.append(text)

    for other in inputs.findings:
        if isinstance(other, OtherUnit):
            own = (
                f"is not in {other.unit}" if other.unit else "has a unit, and the model's has none"
            )
            blame(np.isin(inputs.row_numbers, other.rows), f"{other.columns[0]} {own}")
    for item in predictor.inputs:
        column = inputs[item.name]
        if column.gaps:
            blame(
                column.missing,
                f"{'no value' if item.levels else 'no usable ' + item.kind} in {item.name}",
            )
        if item.levels:
            unseen = np.array([*(v not in item.levels for v in column.labels.levels), False])
            blame(unseen[column.labels.codes], f"a level of {item.name} that the fit never saw")
    for variable in predictor.exact.basis.variables:
        if variable.function:
            blame(~np.isfinite(variable.read(inputs)), f"outside the domain of {variable.name}")
    blame(np.isnan(found.value), "an input is too large")
    blame(np.isnan(found.case_interval[0]), f"no interval: {why_no_interval(predictor)}")
    for name, column in inputs.columns.items():
        if isinstance(column, Numbers) and column.filled is not None:
            blame(column.filled, f"a gap in {name} was filled")
    return Labels(codes, tuple(texts))


def result_columns(predictor: Predictor, inputs: Dataset) -> dict[str, Vector | Labels]:
    found = predictor.predict(inputs)
    outside = np.where(np.isnan(found.value), -1, found.extrapolates.astype(np.intp))
    first: dict[str, Vector | Labels] = {"prediction": found.value}
    if isinstance(predictor.classes, SeveralClasses):
        levels, chances = predictor.classes.levels, predictor.exact.predict(inputs)
        first["prediction"] = Labels(np.where(outside < 0, -1, chances.argmax(axis=0)), levels)
        first |= {f"p({level})": own for level, own in zip(levels, chances, strict=True)}
    return first | {
        "lower": found.case_interval[0],
        "upper": found.case_interval[1],
        "extrapolates": Labels(outside, ("false", "true")),
        "reason": reasons(predictor, inputs, found),
    }
