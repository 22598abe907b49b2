"""A fit as one HTML file that needs no network."""

from plotly.offline import get_plotlyjs

from thetalab.core.comparison import Comparison, Landscape, column_order, default_axes
from thetalab.core.evaluation import effects
from thetalab.present.charts.contours import Contours
from thetalab.present.charts.effects import MOST_COLUMNS_DRAWN, effects_figure, effects_height
from thetalab.present.charts.fit import picture_of
from thetalab.present.charts.stills import cost_still, still
from thetalab.present.words.effects import effect_notes, effect_sentence
from thetalab.present.words.families import wording
from thetalab.present.words.findings import describe, is_doubt, quiet_findings
from thetalab.present.words.judgement import coefficient_notes, coefficient_rows
from thetalab.present.words.numbers import counted, listed, number, raised, rate
from thetalab.present.words.standing import method_line, standing_line, standing_of
from thetalab.present.words.tables import (
    equation,
    model_kind,
    rows_line,
    smearing_line,
    subject,
    table_html,
    theta_by_class,
)
from thetalab.present.words.verdict import sentence

from .templating import TEMPLATES
from .terminal import comparison_rows

MOST_TERMS_COMPARED = 15


def report_html(comparison: Comparison, source: str, reading: str) -> str:
    problem, best = comparison.problem, comparison.exact or comparison.descent
    picture = picture_of(problem)
    contours = Contours(Landscape(problem, default_axes(problem), comparison.run.theta[0]))
    charts = {
        (picture.title, picture.note): still(comparison),
        (contours.title, contours.note): contours.figure(run=comparison.run),
        ("Cost at each step", ""): cost_still(comparison),
        ("The gap to the optimum", ""): cost_still(comparison, view="gap"),
    }
    found = effects(problem)[:MOST_COLUMNS_DRAWN] if comparison.exact else []
    figures = [(chart, 335, 280) for chart in charts.values()]
    figures += [(effects_figure(found, problem), 680, effects_height(found))] if found else []
    design, notes = problem.design, [describe(f) for f in quiet_findings(comparison.findings)]
    by_class = theta_by_class(problem, list(best.coefficients.values()))
    return TEMPLATES.get_template("report.html.jinja").render(
        title=f"{model_kind(problem.recipe, design.basis)} regression of {problem.recipe.target}",
        about=(
            f"This model predicts {subject(problem.recipe.target, design.classes)} from "
            f"{listed(column_order(problem))}. "
            f"It was fitted to {counted(design.m, 'row')} of {source}."
        ),
        standing=standing_of(comparison.held_out),
        standing_line=standing_line(comparison.held_out),
        method=method_line(comparison.held_out),
        warnings=[describe(finding) for finding in comparison.findings if is_doubt(finding)],
        effects=[effect_sentence(effect, problem) for effect in found],
        more_columns=len(design.data.columns) - len(found),
        effect_notes=effect_notes(problem),
        verdict=comparison.verdict,
        sentence=sentence(comparison),
        why=wording(problem).why,
        captions=list(charts),
        figures=figures,
        comparison=table_html(_answers(comparison), "Answers"),
        equation=equation(problem, list(best.coefficients.values())),
        by_class=table_html(by_class, "θ by class") if by_class else "",
        smearing=smearing_line(best.model, problem.recipe.target),
        coefficients=table_html(coefficient_rows(problem), "Coefficients")
        if comparison.exact
        else "",
        coefficient_notes=coefficient_notes(problem),
        data=f"{reading} {rows_line(problem, comparison.notes)}",
        settings=table_html(_settings(comparison), "Settings"),
        notes=notes,
        plotly=get_plotlyjs(),
    )


def _answers(comparison: Comparison) -> list[list[str]]:
    """A wide model's first terms only, since the table of coefficients has them all."""
    rows = [[raised(row[0]), *row[1:4]] for row in comparison_rows(comparison) if row[1]]
    size = len(comparison.descent.coefficients)
    if size <= MOST_TERMS_COMPARED or not comparison.exact:
        return rows
    more = [f"… {size - MOST_TERMS_COMPARED:,} more", "", "", ""]
    return [*rows[: 1 + MOST_TERMS_COMPARED], more, *rows[1 + size :]]


def _settings(comparison: Comparison) -> list[list[str]]:
    recipe, rule = comparison.problem.recipe, comparison.settings.rule
    rows = [
        ["Setting", "Value"],
        ["Formula", comparison.formula],
        ["Scaling", comparison.problem.scaling],
        ["Ridge λ", number(recipe.ridge)],
        ["Learning rate α", rate(comparison.alpha)],
    ]
    rows += [["Momentum β", rate(rule.momentum)]] * bool(rule.momentum)
    return rows + [["Rows in a batch", f"{rule.batch}, seed {rule.seed}"]] * bool(rule.batch)
