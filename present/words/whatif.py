"""A model's answers in words that a non-statistician reads rightly, and as columns for a file."""

import numpy as np

from thetalab.core.base import Mask, OtherUnit, Vector
from thetalab.core.data import Dataset, Labels, Numbers
from thetalab.core.prediction import (
    Case,
    Contrast,
    Goal,
    Input,
    Predictions,
    Predictor,
    Value,
    table_of,
)

from .numbers import counted, date_texts, listed, number
from .tables import smearing_line

OFF_DEPENDENCY = "the inputs break a dependency that held in all the data"


def outcome(predictor: Predictor) -> str:
    target, classes = predictor.recipe.target, predictor.classes
    return f"chance that {target} is {classes.positive}" if classes else target


def amount(predictor: Predictor, value: float) -> str:
    if not predictor.classes:
        return number(value, 5)
    return "under 0.1%" if value < 5e-4 else "over 99.9%" if value > 0.9995 else f"{value:.1%}"


def input_text(item: Input, value: Value) -> str:
    if isinstance(value, str):
        return value
    if item.kind != "date":
        return number(value, 6)
    return date_texts(np.array([round(value) if item.whole else value]))[0]


def range_text(item: Input) -> str:
    return f"{input_text(item, item.low)} to {input_text(item, item.high)}"


def outside_lines(predictor: Predictor, inputs: Dataset) -> list[str]:
    return [
        f"{item.name} is outside the data's range, {range_text(item)}, in "
        f"{counted(count, 'row')}, where a prediction is an extrapolation."
        for item in predictor.inputs
        if (count := int(item.outside(inputs).sum()))
    ]


def model_line(predictor: Predictor, source: str) -> str:
    recipe = predictor.recipe
    kind = (
        "Polynomial"
        if recipe.model == "linear"
        and any(len(set(t)) < len(t) for t in predictor.exact.basis.terms)
        else recipe.model.capitalize()
    )
    names = listed(item.name for item in predictor.inputs)
    rows = counted(predictor.rows, "row")
    line = f"{kind} model of {recipe.outcome} from {names}, fitted to {rows} of {source}."
    return f"{line} {smearing_line(predictor.exact, recipe.target)}".rstrip()


def why_no_interval(predictor: Predictor) -> str:
    if predictor.uncertainty:
        return OFF_DEPENDENCY
    if predictor.recipe.ridge:
        return "ridge shrinks the fit on purpose, so the usual interval does not hold"
    return "the fit has no residual degrees of freedom to measure its error with"


def headline(predictor: Predictor, found: Predictions) -> str:
    name = outcome(predictor)
    name = name[0].upper() + name[1:] if predictor.classes else name
    return f"{name}: {amount(predictor, found.value[0])}"


def explanation(predictor: Predictor, case: Case, found: Predictions) -> list[str]:
    value, classes = float(found.value[0]), predictor.classes
    mean, single = found.mean_interval[:, 0].tolist(), found.case_interval[:, 0].tolist()

    def span(bounds: list[float]) -> str:
        lopsided = classes or predictor.recipe.log_target
        half = "" if lopsided else f" (± {number((bounds[1] - bounds[0]) / 2, 5)})"
        return f"between {amount(predictor, bounds[0])} and {amount(predictor, bounds[1])}{half}"

    if np.isnan(mean[0]):
        lines = [f"There is no interval: {why_no_interval(predictor)}."]
    elif classes:
        lines = [f"Given the data, the true chance is {span(mean)}, with 95% confidence."]
    else:
        lines = [
            f"One case like this should fall {span(single)}, 19 times in 20.",
            f"The average of many such cases is {span(mean)}, with 95% confidence.",
        ]
    if classes:
        other = f"not {classes.positive}" if classes.negative is None else classes.negative
        lines.append(f"The likelier class is {classes.positive if value >= 0.5 else other}.")
    rival = float(predictor.descent.predict(table_of(predictor, [case]))[0])
    if amount(predictor, rival) != amount(predictor, value) and not np.isclose(
        rival, value, 1e-4, 0
    ):
        lines.append(
            f"Gradient descent's θ, which is not the exact one, gives {amount(predictor, rival)}."
        )
    return lines


def extrapolation(predictor: Predictor, case: Case, found: Predictions) -> str | None:
    if not found.extrapolates[0]:
        return None
    table = table_of(predictor, [case])
    outside = [
        f"{item.name} is {input_text(item, case[item.name])}, and the data run from "
        f"{range_text(item)}"
        for item in predictor.inputs
        if item.outside(table)[0]
    ]
    leverage, most = float(found.leverage[0]), predictor.support.most_leverage
    if outside:
        more = [f"{len(outside) - 3} more inputs are outside theirs"] * (len(outside) > 4)
        cause = "; ".join(outside[:3] + (more or outside[3:]))
    elif leverage > most:
        cause = (
            "each input is within its range, but no row combines them like this: its leverage "
            f"is {number(leverage, 2)}, against at most {number(most, 2)} in the data"
        )
    else:
        return f"This is an extrapolation: {OFF_DEPENDENCY}, so the prediction is arbitrary."
    return f"This is an extrapolation: {cause}. Trust it less than its interval suggests."


def change_text(predictor: Predictor, change: float) -> str:
    size = f"{abs(100 * change):.1f} points" if predictor.classes else number(abs(change), 4)
    return ("−" if change < 0 else "+") + size


def contrast_sentence(predictor: Predictor, found: Contrast) -> str:
    if not found.steps:
        return "A and B are the same. Change an input of B."
    low, high = found.interval.tolist()
    text = f"B differs from A by {change_text(predictor, found.after - found.before)}"
    if np.isnan(low):
        return f"{text}. There is no interval: {why_no_interval(predictor)}."
    text += f" ± {change_text(predictor, (high - low) / 2)[1:]} on average, with 95% confidence"
    if low <= 0 <= high:
        return f"{text}. That includes no change, so the data can't tell which is higher."
    side = "higher" if low > 0 else "lower"
    return f"{text}, so B is {side}. That is a pattern in the data, not proof of a cause."


def goal_sentence(predictor: Predictor, item: Input, wanted: float, goal: Goal) -> str:
    aim, values = amount(predictor, wanted), [input_text(item, value) for value in goal.values]
    low, high = (amount(predictor, value) for value in goal.reachable)
    if low == high and np.ptp(goal.reachable) <= 1e-9 * abs(goal.reachable[0]):
        return f"{item.name} makes no difference here: the prediction is {low} whatever its value."
    if not values:
        where = f"No value of {item.name} in the data's range, {range_text(item)},"
        return f"{where} reaches {aim}: it gives {low} to {high}."
    if len(values) == 1:
        return f"{item.name} = {values[0]} reaches {aim}, with the other inputs as they are."
    return f"{len(values)} values of {item.name} reach {aim}: {listed(values, 10)}."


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
    return {
        "prediction": found.value,
        "lower": found.case_interval[0],
        "upper": found.case_interval[1],
        "extrapolates": Labels(outside, ("false", "true")),
        "reason": reasons(predictor, inputs, found),
    }
