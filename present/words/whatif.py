"""A model's answers in words that a non-statistician reads rightly, and as columns for a file."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from thetalab.core.base import Vector
from thetalab.core.comparison import HeldOut
from thetalab.core.data import Dataset, Value
from thetalab.core.design import Classes, SeveralClasses
from thetalab.core.prediction import (
    Case,
    Contrast,
    Goal,
    Input,
    Predictions,
    Predictor,
    table_of,
    tied_inputs,
)

from .numbers import MISSING, counted, date_texts, listed, number, rough, to_margin
from .tables import model_kind, smearing_line, subject

OFF_DEPENDENCY = "the inputs break a dependency that held in all the data"


def outcome(predictor: Predictor) -> str:
    text = subject(predictor.recipe.target, predictor.classes)
    return text.removeprefix("the ") if predictor.classes else text


def amount(predictor: Predictor, value: float, margin: float = math.nan) -> str:
    if not predictor.classes:
        return to_margin(value, margin)
    if not 5e-4 <= value <= 0.9995:
        return "under 0.1%" if value < 5e-4 else "over 99.9%" if value > 0.9995 else MISSING
    coarse = margin > 0.03 and 0.01 <= value <= 0.99
    return f"{value:.0%}" if coarse else f"{value:.1%}"


def between(predictor: Predictor, bounds: Vector) -> str:
    low, high = (amount(predictor, end, (bounds[1] - bounds[0]) / 2) for end in bounds.tolist())
    if low == high:
        return low
    if low.startswith("under"):
        return "anywhere from 0 to 100%" if high.startswith("over") else f"at most {high}"
    return f"at least {low}" if high.startswith("over") else f"between {low} and {high}"


def input_text(item: Input, value: Value) -> str:
    if isinstance(value, str):
        return value
    if item.kind != "date":
        years = item.whole and 1500 < item.low <= item.high < 2200
        return number(value, 6).replace(",", "" if years else ",")
    return date_texts(np.array([round(value) if item.whole else value]))[0]


def range_text(item: Input) -> str:
    return f"{input_text(item, item.low)} to {input_text(item, item.high)}"


def model_line(predictor: Predictor, source: str) -> str:
    recipe = predictor.recipe
    kind = model_kind(recipe, predictor.exact.basis)
    names = listed((item.name for item in predictor.ranked), 4)
    rows = counted(predictor.rows, "row")
    line = f"{kind} model of {recipe.outcome} from {names}, fitted to {rows} of {source}."
    return f"{line} {smearing_line(predictor.exact, recipe.target)}".rstrip()


def why_no_interval(predictor: Predictor) -> str:
    if predictor.uncertainty:
        return OFF_DEPENDENCY
    if predictor.recipe.ridge:
        return "this ridge fit has no measure of its error. With more rows, fit and save it again"
    return "the fit has no residual degrees of freedom to measure its error with"


def row_line(predictor: Predictor, row: int, actual: float) -> str:
    target, classes = predictor.recipe.target, predictor.classes
    value = _class_names(classes)[int(actual)] if classes else number(actual, 6)
    return f"In row {row:,}, {target} is {value}."


def _class_names(classes: Classes) -> tuple[str, ...]:
    levels = classes.levels
    return (f"not {levels[0]}", *levels) if len(levels) == 1 else levels


def answers(predictor: Predictor, cases: Dataset) -> list[dict[str, Any]]:
    """For each case, a headline and the lines under it."""
    found, rivals = predictor.predict(cases), predictor.descent.predict(cases)
    if isinstance(predictor.classes, SeveralClasses):
        chances = predictor.exact.predict(cases)
        each = zip(chances.T, rivals.T, found.mean_interval.T, strict=True)
        return [_answer_among(predictor, predictor.classes.levels, *one) for one in each]
    name = outcome(predictor)
    name = name[0].upper() + name[1:] if predictor.classes else name
    margins = np.diff(found.mean_interval, axis=0)[0] / 2
    margins = np.where(found.breaks_dependency, np.abs(found.value) / 10, margins)
    return [
        {
            "headline": f"{name}: {amount(predictor, found.value[k], margins[k])}",
            "lines": _explanation(predictor, found, k, rivals[k], margins[k]),
        }
        for k in range(len(cases))
    ]


def _answer_among(
    predictor: Predictor, levels: Sequence[str], chances: Vector, rivals: Vector, bounds: Vector
) -> dict[str, Any]:
    if np.isnan(chances[0]):
        return {"headline": "There is no prediction here", "lines": []}
    best, margin = int(chances.argmax()), float(np.ptp(bounds)) / 2
    texts = [amount(predictor, chance, margin) for chance in chances.tolist()]
    line = f"Its true chance is {between(predictor, bounds)}, {_confidence(predictor)}."
    lines = [f"There is no interval: {why_no_interval(predictor)}." if np.isnan(margin) else line]
    if abs(rivals[best] - chances[best]) > 0.005:
        lines.append(_of_descent(amount(predictor, rivals[best], margin)))
    return {
        "headline": f"Likeliest {predictor.recipe.target}: {levels[best]}, {texts[best]}",
        "lines": lines,
        "chances": list(zip(levels, texts, chances.round(3).tolist(), strict=True)),
    }


def _confidence(predictor: Predictor) -> str:
    return f"with {'roughly ' * bool(predictor.recipe.ridge)}95% confidence"


def _of_descent(answer: str) -> str:
    return f"Gradient descent's θ, which is not the exact one, gives {answer}."


def _explanation(
    predictor: Predictor, found: Predictions, k: int, rival: float, margin: float
) -> list[str]:
    value, classes = float(found.value[k]), predictor.classes
    mean, single = found.mean_interval[:, k], found.case_interval[:, k]
    sure = _confidence(predictor)
    if np.isnan(value):
        return ["There is no prediction here."]
    if np.isnan(mean[0]):
        lines = [f"There is no interval: {why_no_interval(predictor)}."]
    elif classes:
        lines = [f"Given the data, the true chance is {between(predictor, mean)}, {sure}."]
    else:
        lines = [
            f"One case like this should be {between(predictor, single)}, 19 times in 20.",
            f"The average of many such cases is {between(predictor, mean)}, {sure}.",
        ]
    if classes:
        lines.append(f"The likelier class is {_class_names(classes)[value >= 0.5]}.")
    theirs = amount(predictor, rival, margin)
    if theirs != amount(predictor, value, margin) and not np.isclose(rival, value, 1e-4, 0):
        lines.append(_of_descent(theirs))
    return lines


def interval_doubt(predictor: Predictor, found: Predictions) -> str | None:
    """Why one case's interval may not hold what it claims."""
    if predictor.classes or not predictor.uncertainty or np.isnan(low := found.case_interval[0, 0]):
        return None
    missed = (one for one in predictor.uncertainty.shortfalls if one.holds(found.value[0]))
    doubts = [
        f"Of unseen rows with predictions like this, only {one.share:.0%} fell in their intervals."
        for one in missed
    ]
    if low < 0 <= predictor.target_sign:
        doubts.append(f"The interval goes below 0, which {predictor.recipe.target} never does.")
    return " ".join(doubts) or None


def log_trade(now: HeldOut | None, logged: HeldOut | None) -> str:
    if not (now and logged and now.rows and logged.rows):
        return ""
    return (
        f"With the logarithm, the typical error on unseen rows would be {rough(logged.error)}, "
        f"against {rough(now.error)} now."
    )


def profile_note(predictor: Predictor) -> str:
    bands = "The inner band is for the average case, the outer for a single one."
    bands = "The band is the 95% interval." if predictor.classes else bands
    how = "Drag a marker; the other inputs stay as they are. Grey is beyond the data."
    banded = predictor.uncertainty and not isinstance(predictor.classes, SeveralClasses)
    return f"{how} {bands}" if banded else how


def labelled(predictor: Predictor, case: Case, found: Contrast, most: int = 8) -> Contrast:
    """The largest steps, each named with its value, and the rest as one."""
    items = {item.name: item for item in predictor.inputs}
    largest = sorted(found.steps, key=lambda name: -abs(found.steps[name]))
    named = largest if len(largest) <= most + 1 else largest[:most]
    steps = {
        f"{name}\n{input_text(items[name], case[name])}": step
        for name, step in found.steps.items()
        if name in named
    }
    if rest := largest[len(named) :]:
        steps[f"{len(rest):,} others"] = sum(found.steps[name] for name in rest)
    return replace(found, steps=steps)


def why_sentence(predictor: Predictor, case: Case, found: Contrast, start: str) -> str:
    items, gap = {item.name: item for item in predictor.inputs}, found.after - found.before
    largest = sorted(found.steps, key=lambda name: -abs(found.steps[name]))[:3]
    causes = [
        f"{name} = {input_text(items[name], case[name])} "
        f"({change_text(predictor, found.steps[name])})"
        for name in largest
        if abs(found.steps[name]) > 0.1 * abs(found.steps[largest[0]])
    ]
    if not causes:
        return f"This is the {start} case. Change an input to see what it adds."
    return (
        f"This case is {change_text(predictor, gap)[1:]} {'above' if gap > 0 else 'below'} the "
        f"{start} prediction. The largest part{'s are' if causes[1:] else ' is'} {listed(causes)}."
    )


def extrapolation(predictor: Predictor, case: Case, found: Predictions) -> str | None:
    if not found.extrapolates[0]:
        return None
    if found.breaks_dependency[0]:
        tied = listed(tied_inputs(predictor, case)) or "some inputs"
        return (
            f"In every fitted row {tied} are tied to each other, and this case breaks the tie, so "
            "the prediction is arbitrary. Change them together, or drop one from the model."
        )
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
        return None
    return f"This is an extrapolation: {cause}. Trust it less than its interval suggests."


def change_text(predictor: Predictor, change: float, margin: float | None = None) -> str:
    size = rough(abs(change)) if margin is None else to_margin(abs(change), margin)
    size = f"{abs(100 * change):.1f} points" if predictor.classes else size
    return ("−" if change < 0 else "+") + size


def contrast_sentence(predictor: Predictor, found: Contrast) -> str:
    if not found.steps:
        return "A and B are the same. Change an input of B."
    low, high = found.interval.tolist()
    margin = (high - low) / 2
    text = f"B differs from A by {change_text(predictor, found.after - found.before, margin)}"
    if np.isnan(low):
        return f"{text}. There is no interval: {why_no_interval(predictor)}."
    text += f" ± {change_text(predictor, margin, margin)[1:]} on average, with 95% confidence"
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
