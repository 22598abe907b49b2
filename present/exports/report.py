"""A fit as one HTML file that needs no network."""

from plotly.offline import get_plotlyjs

from thetalab.core.comparison import Comparison, Landscape, default_axes
from thetalab.present.charts.contours import Contours
from thetalab.present.charts.fit import picture_of
from thetalab.present.charts.stills import cost_still, still
from thetalab.present.words.families import wording
from thetalab.present.words.findings import describe, is_doubt, quiet_findings
from thetalab.present.words.judgement import coefficient_notes, coefficient_rows
from thetalab.present.words.numbers import number, rate
from thetalab.present.words.standing import method_line, standing_line
from thetalab.present.words.tables import equation, rows_line, smearing_line, table_html
from thetalab.present.words.verdict import sentence

from .templating import TEMPLATES
from .terminal import comparison_rows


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
    notes = [*map(describe, quiet_findings(comparison.findings)), *coefficient_notes(problem)]
    return TEMPLATES.get_template("report.html.jinja").render(
        title=f"{problem.recipe.model.capitalize()} regression of {problem.recipe.target}",
        verdict=comparison.verdict,
        sentence=sentence(comparison),
        warnings=[describe(finding) for finding in comparison.findings if is_doubt(finding)],
        equation=equation(problem, list(best.coefficients.values())),
        smearing=smearing_line(best.model, problem.recipe.target),
        data=f"From {source}. {reading} {rows_line(problem)}",
        standing=standing_line(comparison.held_out),
        method=method_line(comparison.held_out),
        settings=table_html(_settings(comparison), "Settings"),
        captions=list(charts),
        figures=list(charts.values()),
        comparison=table_html(
            [row[:4] for row in comparison_rows(comparison) if row[1]], "Answers"
        ),
        coefficients=table_html(coefficient_rows(problem), "Coefficients"),
        notes=[*notes, *filter(None, [wording(problem).why])],
        plotly=get_plotlyjs(),
    )


def _settings(comparison: Comparison) -> list[list[str]]:
    recipe, rule = comparison.problem.recipe, comparison.settings.rule
    rows = [
        ["Setting", "Value"],
        ["Formula", comparison.formula],
        ["Scaling", recipe.applied_scaling],
        ["Ridge λ", number(recipe.ridge)],
        ["Learning rate α", rate(comparison.alpha)],
    ]
    rows += [["Momentum β", rate(rule.momentum)]] * bool(rule.momentum)
    return rows + [["Rows in a batch", f"{rule.batch}, seed {rule.seed}"]] * bool(rule.batch)
