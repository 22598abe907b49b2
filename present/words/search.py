"""What the search found, in plain sentences."""

from typing import assert_never

import numpy as np

from thetalab.core.comparison import HeldOut, Problem
from thetalab.core.data import Factor, written
from thetalab.core.search import Improvement, SearchStep

from .numbers import counted, date_texts, listed, number, rough
from .tables import SCORES, subject

NOTHING_HELPS = (
    "Nothing that was tried lowers the error on unseen rows by more than luck would: curves, "
    "steps, products, other columns, fewer columns or ridge."
)
P_VALUES_AFTER_A_SEARCH = (
    "A search chose this model on these rows, so its p-values are too small and its intervals "
    "too narrow."
)


def step_sentence(step: SearchStep, problem: Problem) -> str:
    change, target = step.change, problem.recipe.target
    columns = listed(change.columns, 4)
    match change.kind:
        case "term":
            return _term_sentence(step, problem)
        case "column":
            filled = " once its gaps are filled" * change.fills
            return f"The column {columns} was left out, and helps{filled}"
        case "category":
            return f"Each value of {columns} has an effect of its own"
        case "tails":
            return f"A few large values of {columns} weigh too much: take a logarithm or root"
        case "drop":
            names = [
                written(p) if len(p) > 1 or p[0].knot is not None else p[0].column
                for p in change.products
            ]
            return f"Leave out {listed(names, 4)}, which only add{'s' * (len(names) == 1)} noise"
        case "log" if step.plan.log_target:
            tails = f", with the long tails of {columns} tamed" * bool(columns)
            return f"Effects on {target} are percentages, so fit its logarithm{tails}"
        case "log":
            return f"Fit {target} itself, not its logarithm"
        case "ridge":
            why = "The model follows noise" if problem.exact.minimum else "The classes separate"
            return f"{why}, and ridge holds θ back: λ = {number(change.ridge)}"
        case "fill":
            return "Rows with gaps have something to teach, so fill the gaps and keep them"
        case _:
            assert_never(change.kind)


def _term_sentence(step: SearchStep, problem: Problem) -> str:
    (product,) = step.change.products
    factors = [f for f in product if f.column != step.category]
    conditions = [f"{step.category} is {step.level}"] if step.level else []
    if not factors:
        return f"The effect of {product[0].column} depends on {product[1].column}"
    # Steps only say where; the last other factor is what the sentence is about.
    amounts = [f for f in factors if f.function != ">"]
    conditions += [f"{f.column} is above {_knot(f, problem)}" for f in factors if f.function == ">"]
    where = f" where {' and '.join(conditions)}" * bool(conditions)
    others = [f.column for f in amounts[:-1]] + [step.category] * bool(
        step.category and not step.level
    )
    depends = f", by an amount that depends on {listed(map(str, others))}" * bool(others)
    if not amounts:
        verb = "shifts" if depends else "jumps" if step.rises else "drops"
        return f"{outcome_words(problem)} {verb}{where}{depends}"
    shape = amounts[-1]
    effect = f"The effect of {shape.column}"
    if shape.function == "hinge":
        return f"{effect} bends at {_knot(shape, problem)}{where}{depends}"
    if len(product) == 1:
        return f"{effect} is a curve, not a line"
    return (
        f"{effect} depends on {listed(map(str, others))}{where}"
        if others
        else f"{effect} is different{where}"
    )


def outcome_words(problem: Problem) -> str:
    target, classes = problem.recipe.target, problem.design.classes
    return "T" + subject(target, classes)[1:] if classes else f"The prediction of {target}"


def _knot(factor: Factor, problem: Problem) -> str:
    knot = factor.knot or 0.0
    dates = problem.design.source.numbers(factor.column).dates
    return date_texts(np.array([knot]))[0] if dates else number(knot, 12)


def step_term(step: SearchStep) -> str:
    """What it adds to the formula, if that is one term."""
    return f"+ {written(step.change.products[0])}" if step.change.enlarges else ""


def gain_text(before: HeldOut | None, after: HeldOut) -> str:
    name, now = SCORES[after.error_name], rough(after.error)
    if before is None or not before.rows or "ridge" in before.method:
        return f"{name} {now}"
    more = after.rows - before.rows
    if not more and not after.tested and after.error > before.error:
        return f"{name} {rough(before.error)} → {now}, a tie with less overfitting"
    return f"{name} {rough(before.error)} → {now}" + f", on {counted(more, 'more row')}" * (
        more > 0
    )


def improvement_lines(found: Improvement, problem: Problem) -> list[str]:
    """A summary, then each step. `problem` is the one that the search began with."""
    if found.outcome is None:
        return [NOTHING_HELPS]
    gain = gain_text(found.before, found.outcome.after)
    steps = (
        f"{step_sentence(s, problem)}{f' ({step_term(s)})' * s.change.enlarges}."
        for s in found.steps
    )
    return [
        f"The search made {counted(len(found.steps), 'change')}. On unseen rows: {gain}.",
        *steps,
    ]
