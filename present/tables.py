"""The numbers of a comparison as rows of text."""

from collections.abc import Mapping, Sequence

from core.arrays import Vector
from core.findings import Finding, LeftOut, RowsDropped, SkippedRows
from core.problem import Problem

from .findings import describe
from .numbers import counted, formula, listed, number, theta_name

WHY_NEWTON = (
    "Logistic regression has no normal equation: the sigmoid makes “gradient = 0” non-linear in θ, "
    "so no formula solves it. The exact side is Newton's method, which solves a weighted normal "
    "equation at each step and reaches full precision in a few."
)


def theta_names(problem: Problem) -> list[str]:
    first = problem.design.fitted.start
    return [theta_name(first + j) for j in range(len(problem.design.names))]


def coordinate_names(problem: Problem) -> list[str]:
    """The axes that descent moves along. Whitening drops those that repeat others."""
    pairs = zip(theta_names(problem), problem.design.names, strict=True)
    names = [f"{theta} {term}" for theta, term in pairs]
    if len(names) == problem.coordinates.size:
        return names
    return [names[j] for j in problem.summary.rank.kept]


def outcome_name(problem: Problem) -> str:
    target, classes = problem.recipe.target, problem.design.classes
    return f"P({target} = {classes.positive})" if classes else target


def class_names(problem: Problem) -> tuple[str, str]:
    classes = problem.design.classes
    assert classes is not None
    return "the rest" if classes.negative is None else classes.negative, classes.positive


def equation(problem: Problem, theta: Sequence[float] | Vector) -> str:
    names = list(problem.design.names)
    if problem.design.intercept:
        names[0] = ""
    right = formula(list(zip(names, theta, strict=True)))
    return f"{outcome_name(problem)} = {f'g({right})' if problem.logistic else right}"


def metric_names(problem: Problem) -> list[str]:
    if problem.logistic:
        return ["Cost J", "Log-loss", "Accuracy"]
    return ["Cost J", "R²" if problem.summary.spans_constant else "R² (uncentred)", "RMSE"]


def metric_values(cost: float, metrics: Mapping[str, float]) -> list[str]:
    if "r2" in metrics:
        return [number(cost, 6), number(metrics["r2"], 4), number(metrics["rmse"])]
    return [number(cost, 6), number(metrics["log_loss"], 4), f"{metrics['accuracy']:.1%}"]


def rows_line(problem: Problem, notes: Sequence[Finding] = ()) -> str:
    """How many rows were used, how many were not, and what is predicted."""
    design = problem.design
    dropped = [describe(f) for f in design.findings if isinstance(f, RowsDropped | SkippedRows)]
    share = "all" if design.m == design.rows_read else f"{design.m:,} of"
    parts = [f"Fitted on {share} {counted(design.rows_read, 'row')}.", *dropped]
    if unused := [name for note in notes if isinstance(note, LeftOut) for name in note.columns]:
        parts.append(f"Not used by default: {listed(unused)} (see Notes).")
    if design.classes:
        negative, positive = class_names(problem)
        parts.append(f"Positive class: {problem.recipe.target} = {positive}, against {negative}.")
    return " ".join(parts)


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lines of a plain-text table: the first column to the left, the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    ]
