"""What matters in a model, in sentences for someone who will act on it."""

import math
from collections.abc import Iterable

import numpy as np

from thetalab.core.comparison import Problem
from thetalab.core.data import Value
from thetalab.core.design import TwoClasses
from thetalab.core.evaluation import Effect

from .numbers import date_texts, listed, number, to_margin
from .search import P_VALUES_AFTER_A_SEARCH
from .tables import subject

ASSOCIATIONS = (
    "These are associations in the data, with the other columns held as they are unless a line "
    "says otherwise. They do not show that changing a column would change the outcome."
)


def effect_notes(problem: Problem) -> list[str]:
    notes = [ASSOCIATIONS]
    notes += ["Ridge shrinks the effects, and makes their intervals approximate."] * bool(
        problem.recipe.ridge
    )
    return notes + [P_VALUES_AFTER_A_SEARCH] * bool(problem.recipe.searched)


def effect_label(effect: Effect, problem: Problem) -> str:
    """The change, as short as a chart needs it."""
    change = f"+{_step(effect, problem)}" if effect.step else ""
    if effect.between:
        change = " vs ".join(_value(v, effect.column, problem) for v in effect.between)
    return f"{change} → {level}" if (level := moved_class(effect, problem)) else change


def moved_class(effect: Effect, problem: Problem) -> str | None:
    """Of several, the one whose chance the effect is on."""
    levels = problem.design.output_names
    return levels[int(np.abs(effect.by_output).argmax())] if levels and effect.by_output else None


def effect_sentence(effect: Effect, problem: Problem) -> str:
    name, classes = effect.column, problem.design.classes
    if effect.value is None:
        return f"The effect of {name} cannot be told from those of columns that repeat it."
    if effect.between:
        own, base = (_value(v, name, problem) for v in effect.between)
        where = f"Where {name} is {own} rather than {base}"
    else:
        dates = problem.design.data.numbers(name).dates
        where = f"Where {name} is {_step(effect, problem)} {'later' if dates else 'higher'}"
    if effect.along_with:
        where += f", with {listed(effect.along_with, 3)} in step as in the data"
    level = moved_class(effect, problem)
    outcome = subject(problem.recipe.target, TwoClasses(level, None) if level else classes)
    scale, unit = (100, " points") if classes else (1, "")
    margin = scale * (
        float(np.ptp(effect.interval)) / 2 if effect.interval else abs(effect.value) / 10
    )

    def span(ends: Iterable[float], sign: float = 0) -> str:
        values = sorted(scale * end * (sign or 1) for end in ends)
        texts = (to_margin(value, margin) for value in values)
        return " to ".join(
            "+" * (not sign and t[0] != "−" and bool(t.strip("0."))) + t for t in texts
        )

    low, high = effect.spread
    turns = low < 0 < high and min(-low, high) > max(-low, high) / 5
    varies = (turns or (not classes and high - low > abs(effect.value))) and scale * (
        high - low
    ) > 2 * margin
    tail = f" From row to row it runs from {span(effect.spread)}{unit}." * varies
    tail += " The data cannot tell their effects apart." * bool(effect.along_with)
    if effect.interval and not effect.is_clear:
        doubt = f"{span(effect.interval)}{unit}"
        return f"{where}, {outcome} shows no clear change on average ({doubt}).{tail}"
    size, side = (
        to_margin(abs(scale * effect.value), margin),
        "higher" if effect.value > 0 else "lower",
    )
    interval = (
        f" ({span(effect.interval, math.copysign(1, effect.value))})" if effect.interval else ""
    )
    if level:
        other = problem.design.output_names[
            int(np.argmin(effect.value * np.array(effect.by_output)))
        ]
        tail = f" {other} {'loses' if effect.value > 0 else 'gains'} most.{tail}"
    return f"{where}, {outcome} is {size}{unit} {side} on average{interval}.{tail}"


def _step(effect: Effect, problem: Problem) -> str:
    step, dates = effect.step or 0.0, problem.design.data.numbers(effect.column).dates
    return number(step, 6) + f" day{'s' * (step != 1)}" * dates


def _value(value: Value, name: str, problem: Problem) -> str:
    if isinstance(value, str):
        return value
    return (
        date_texts(np.array([value]))[0]
        if problem.design.data.numbers(name).dates
        else number(value, 6)
    )
