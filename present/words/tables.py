"""The numbers of a comparison as rows of text."""

from collections.abc import Mapping, Sequence
from html import escape

import numpy as np

from thetalab.core.base import Filled, Finding, LeftOut, Pooled, UncentredRSquared, Vector
from thetalab.core.comparison import HeldOut, Problem, parameter_order
from thetalab.core.data import Recipe
from thetalab.core.design import Basis, Classes, TwoClasses
from thetalab.core.families import Model

from .families import wording
from .findings import describe, is_about_rows
from .numbers import counted, formula, listed, number, raised, theta_name

SCORES = {"r2": "R²", "rmse": "RMSE", "log_loss": "log-loss", "accuracy": "accuracy"}


def theta_names(problem: Problem) -> list[str]:
    """One for each term."""
    first = problem.design.fitted.start
    return [theta_name(first + j) for j in range(len(problem.design.names))]


def coordinate_names(problem: Problem) -> list[str]:
    """The axes that descent moves along."""
    thetas, names = theta_names(problem), problem.design.parameters
    return [f"{thetas[j % len(thetas)]} {raised(names[j])}" for j in problem.axes]


def model_kind(recipe: Recipe, basis: Basis) -> str:
    powers = any(len(set(term)) < len(term) for term in basis.terms)
    return "Polynomial" if recipe.model == "linear" and powers else recipe.model.capitalize()


def subject(target: str, classes: Classes | None) -> str:
    """What is predicted, within a sentence."""
    if isinstance(classes, TwoClasses):
        return f"the chance that {target} is {classes.positive}"
    return f"the chance of each {target}" if classes else target


def outcome_name(problem: Problem) -> str:
    target, classes = problem.recipe.target, problem.design.classes
    if isinstance(classes, TwoClasses):
        return f"P({target} = {classes.positive})"
    return f"P({target})" if classes else problem.recipe.outcome


def class_names(classes: Classes | None) -> tuple[str, ...]:
    """In the order of y."""
    assert classes is not None
    return ("the rest", *classes.levels) if len(classes.levels) == 1 else classes.levels


def theta_by_class(problem: Problem, theta: Sequence[float]) -> list[list[str]]:
    """A row for each term and a column for each class, if there are several."""
    design = problem.design
    if not design.output_names:
        return []
    each = np.reshape(theta, (design.outputs, -1)).T.tolist()
    order = parameter_order(problem)[: len(each)]
    body = ([raised(design.names[j]), *map(number, each[j])] for j in order)
    return [["θ", *design.output_names], *body]


def equation(problem: Problem, theta: Sequence[float] | Vector) -> str:
    if problem.design.output_names:
        return f"P({problem.recipe.target} = k) = exp(θₖᵀx) / Σⱼ exp(θⱼᵀx)"
    names = list(problem.design.names)
    if problem.design.intercept:
        names[0] = ""
    right = formula([(names[j], theta[j]) for j in parameter_order(problem)])
    return f"{outcome_name(problem)} = {wording(problem).hypothesis.format(right)}"


def model_text(problem: Problem, formula_last: bool = False) -> str:
    """The formula, and what else sets this model apart."""
    recipe = problem.recipe
    parts = [str(problem.design.formula), *[f"λ = {number(recipe.ridge)}"] * bool(recipe.ridge)]
    parts += [*["gaps filled"] * recipe.fill, *(f"where {condition}" for condition in recipe.where)]
    return "; ".join([*parts[1:], parts[0]] if formula_last else parts)


def smearing_line(model: Model | None, target: str) -> str:
    if model is None or model.smearing is None:
        return ""
    return f"The prediction of {target} is {number(model.smearing, 6)} times exp of its fitted log."


def metric_names(problem: Problem) -> list[str]:
    uncentred = " (uncentred)" * (
        UncentredRSquared() in problem.findings and not problem.design.logged
    )
    return ["Cost J", *(name + uncentred * (name == "R²") for name in wording(problem).metrics)]


def metric_values(cost: float, metrics: Mapping[str, float]) -> list[str]:
    return [number(cost, 6), *(_score(name, value) for name, value in metrics.items())]


def _score(name: str, value: float) -> str:
    return f"{value:.1%}" if name == "accuracy" else number(value, 5 if name == "rmse" else 4)


def rows_line(problem: Problem, notes: Sequence[Finding] = ()) -> str:
    """How many rows were used, how many were not, and what is predicted."""
    design = problem.design
    dropped = [describe(f) for f in design.findings if is_about_rows(f)]
    share = "all" if design.m == design.rows_read else f"{design.m:,} of"
    parts = [f"Fitted on {share} {counted(design.rows_read, 'row')}.", *dropped]
    if unused := [name for note in notes if isinstance(note, LeftOut) for name in note.columns]:
        parts.append(f"Not used by default: {listed(unused)} (see Notes).")
    for finding in design.findings:
        if isinstance(finding, Filled | Pooled):
            done = "Gaps filled" if isinstance(finding, Filled) else "Rare levels pooled"
            parts.append(f"{done} in {listed(finding.columns, 3)}.")
    if problem.whitens_by_need:
        parts.append("Descent's terms are whitened, since standardised ones would be far slower.")
    if design.logged:
        parts.append(
            f"Both methods fit {outcome_name(problem)}; R² and RMSE are of the target itself."
        )
    if levels := design.output_names:
        parts.append(f"All {len(levels)} classes are fitted at once, by softmax.")
    elif design.classes:
        negative, positive = class_names(design.classes)
        parts.append(f"Positive class: {problem.recipe.target} = {positive}, against {negative}.")
    return " ".join(parts)


def held_out_line(found: HeldOut | None, where: str = "In the test set") -> str:
    if found is None:
        return ""
    if not found.rows:
        return (
            f"{where}, no row has both a target and a prediction. "
            "A level that no fitted row has gets none, so remove the category that has it."
        )
    scores = ", ".join(f"{SCORES[name]} {_score(name, v)}" for name, v in found.metrics.items())
    guess = [f"{SCORES[n]} {_score(n, v)}" for n, v in found.baseline.items() if n != "r2"]
    against = f"; ignoring the features gives {' and '.join(guess)}" * bool(guess)
    unscored = f" {found.unscored:,} more had no target or no prediction." * bool(found.unscored)
    return f"{where}, on {counted(found.rows, 'row')}: {scores}{against}.{unscored}"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lines of a plain-text table: the first column to the left, the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    ]


def table_html(rows: Sequence[Sequence[str]], label: str) -> str:
    """The first row and the first column are headings."""
    head = "".join(f"<th>{escape(cell)}</th>" if cell else "<td></td>" for cell in rows[0])
    body = ""
    for name, *cells in rows[1:]:
        data = "".join(f"<td>{escape(cell)}</td>" for cell in cells)
        body += f'<tr><th scope="row">{escape(name)}</th>{data}</tr>'
    region = f'<div class="scroll" tabindex="0" role="region" aria-label="{escape(label)}">'
    return f"{region}<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
