"""A comparison as text for a terminal."""

import re
import shlex

from thetalab.core.base import Finding
from thetalab.core.comparison import Comparison, Fix, Problem, Solution, parameter_order, remedies
from thetalab.core.evaluation import effects
from thetalab.core.search import Improvement
from thetalab.present.words.effects import effect_notes, effect_sentence
from thetalab.present.words.families import wording
from thetalab.present.words.findings import describe, is_doubt, quiet_findings
from thetalab.present.words.judgement import coefficient_notes, coefficient_rows
from thetalab.present.words.numbers import MISSING, duration, number, rate
from thetalab.present.words.search import P_VALUES_AFTER_A_SEARCH, improvement_lines
from thetalab.present.words.standing import method_line, standing_line
from thetalab.present.words.tables import (
    aligned,
    equation,
    metric_names,
    metric_values,
    model_text,
    rows_line,
    smearing_line,
    theta_by_class,
)
from thetalab.present.words.verdict import fix_label, sentence


def printable(text: str) -> str:
    """Control characters in a file's names must not reach the terminal as commands."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def as_text(comparison: Comparison, *preamble: str) -> str:
    problem, exact = comparison.problem, comparison.exact
    lines = [sentence(comparison)]
    lines += [f"  Fix: {fix_label(fix, problem)} ({_flags(fix)})" for fix in comparison.fixes]
    lines += [f"Warning: {_noted(f, problem)}" for f in comparison.findings if is_doubt(f)]
    lines += [
        "",
        standing_line(comparison.held_out),
        *filter(None, [method_line(comparison.held_out)]),
        "",
        *preamble,
        rows_line(problem),
        f"Target: {problem.recipe.outcome}. Scaling: {problem.scaling}. "
        f"α = {rate(comparison.alpha)}.",
    ]
    lines += ["", *aligned(comparison_rows(comparison))]
    if exact:
        lines += ["", equation(problem, list(exact.coefficients.values()))]
        if by_class := theta_by_class(problem, list(exact.coefficients.values())):
            lines += aligned(by_class)
        lines += filter(None, [smearing_line(exact.model, problem.recipe.target)])
    notes = [_noted(finding, problem) for finding in quiet_findings(comparison.findings)]
    notes += filter(None, [wording(problem).why])
    lines += ["", *(f"Note: {note}" for note in notes)] if notes else []
    return "\n".join(map(printable, lines))


def improvement_text(found: Improvement, start: Problem) -> str:
    summary, *steps = improvement_lines(found, start)
    lines = [summary, *(f"  {k}. {step}" for k, step in enumerate(steps, 1))]
    if found.outcome:
        lines += [f"Formula: {model_text(found.outcome.problem)}", P_VALUES_AFTER_A_SEARCH]
    return "\n".join(map(printable, [*lines, ""]))


def effects_text(problem: Problem) -> str:
    ranked = (f"{k:>3}. {effect_sentence(e, problem)}" for k, e in enumerate(effects(problem), 1))
    return "\n".join(
        map(printable, ["", "What matters, most first:", *ranked, *effect_notes(problem)])
    )


def inference_text(problem: Problem) -> str:
    lines = ["", *aligned(coefficient_rows(problem)), "", *coefficient_notes(problem)]
    return "\n".join(map(printable, lines))


def _noted(finding: Finding, problem: Problem) -> str:
    offers = [f"{fix_label(f, problem)}: {_flags(f)}" for f in remedies(finding, problem.recipe)]
    return " ".join([describe(finding), *(f"({offer})" for offer in offers)])


def comparison_rows(comparison: Comparison) -> list[list[str]]:
    problem, descent, exact = comparison.problem, comparison.descent, comparison.exact
    rows = [["", "Gradient descent", wording(problem).exact, "Difference", "Std. error"]]
    for term in (problem.design.parameters[j] for j in parameter_order(problem)):
        value = descent.coefficients[term]
        best = exact.coefficients[term] if exact else None
        gap = None if best is None else value - best
        error = comparison.standard_errors[term]
        rows.append([term, number(value, 6), number(best, 6), number(gap, 2), number(error, 4)])
    rows.append([""] * 5)
    labels = [*metric_names(problem), "Steps", "Time"]
    return rows + [
        [*cells, "", ""] for cells in zip(labels, _scores(descent), _scores(exact), strict=True)
    ]


def _scores(solution: Solution | None) -> list[str]:
    if solution is None:
        return [MISSING] * 5
    values = metric_values(solution.cost, solution.metrics)
    return [*values, f"{solution.steps:,}", duration(solution.seconds)]


def _flags(fix: Fix) -> str:
    if fix.kind == "drop":
        return " ".join(f"--drop {shlex.quote(column)}" for column in fix.columns)
    if fix.kind == "terms":
        return "change the formula"
    if fix.kind == "intercept":
        return "leave out --no-intercept"
    if fix.kind == "reading":
        ((option, value),) = fix.changes.items()
        flag = "category" if option == "categories" else option
        values = [value] if isinstance(value, str) else value
        return " ".join(f"--{flag} {shlex.quote(one)}" for one in values)
    given = [
        f"--{name} {value:g}" if isinstance(value, float) else f"--{name} {value}"
        for name, value in fix.changes.items()
        if value and value is not True
    ]
    unset = " and ".join(f"--{name}" for name, value in fix.changes.items() if not value)
    return ", ".join(filter(None, [" ".join(given), unset and f"leave out {unset}"]))
