"""`thetalab fit`: both answers for a file, as text or JSON."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from thetalab.core.data import share_in
from thetalab.core.evaluation import NO_EFFECTS
from thetalab.core.prediction import predictor_of
from thetalab.core.search import improve, improved
from thetalab.files.base.output import require_apart, write
from thetalab.files.base.reading import Reading
from thetalab.present.exports.record import as_json, importance_records, improvement_record
from thetalab.present.exports.terminal import (
    as_text,
    effects_text,
    improvement_text,
    inference_text,
)
from thetalab.present.words.findings import is_doubt
from thetalab.present.words.reading import reading_line

from .options import FILE, OUTPUT, content_of, fit_as_told, fit_options, table_of


@click.command()
@click.argument("file", type=FILE)
@fit_options
@click.option("--test", metavar="FRACTION|FILE", help="Hold out a share, or test on another file.")
@click.option("--test-where", metavar="CONDITION", help="Hold out the rows that meet it.")
@click.option("--improve", "improving", is_flag=True, help="Search for a better model, and fit it.")
@click.option("--explain", is_flag=True, help="Rank the columns, each with its average effect.")
@click.option("--inference", is_flag=True, help="Add intervals, p-values and VIF.")
@click.option("--save", type=OUTPUT, metavar="MODEL", help="Save the model as JSON.")
@click.option("--report", type=OUTPUT, metavar="HTML", help="Write a self-contained report.")
def fit(
    file: Path,
    json_output: bool,
    test: str | None,
    improving: bool,
    explain: bool,
    inference: bool,
    save: Path | None,
    report: Path | None,
    **options: Any,
) -> None:
    """Fit FILE by gradient descent and exactly, and say whether the answers agree.

    The target defaults to the last numeric column, or for logistic the last two-valued one. The
    features default to the other columns, less identifiers, many-level text and gappy columns.
    Options that name a column, a code or a row can be repeated.
    """
    share = share_in(test or "0")
    test_file = Path(test) if test and share is None else None
    require_apart([save, report], [file, *filter(None, [test_file])])
    table = table_of(file, options)
    comparison = fit_as_told(table.dataset, options | {"test": share})
    start, found = comparison.problem, None
    if improving:
        found = improve(start, list(map(table.dataset.named, options["drop"])))
        comparison = improved(comparison, found)
    reading = reading_line(table.dataset, **table.how.guesses)
    name = "standard input" if file.name == "-" else file.name
    if save or test_file:
        problem = comparison.problem
        origin = table.origin(name, problem.design.data, problem.recipe.target)
    if test_file:
        from thetalab.files.models.scoring import read_cases, with_target

        columns = with_target(predictor_of(comparison))
        cases = read_cases(content_of(test_file), Reading(), columns, origin).inputs
        doubts = tuple(filter(is_doubt, cases.findings))
        comparison = replace(comparison, notes=comparison.notes + doubts)
        comparison = comparison.tested_on(cases, test_file.name)
    if save:
        from thetalab.files.models.saving import dump_model

        write(save, dump_model(predictor_of(comparison), origin))
    if report:
        from thetalab.present.exports.report import report_html

        write(report, report_html(comparison, name, reading).encode())
    if json_output:
        more: dict[str, Any] = {"improvement": improvement_record(found, start)} if found else {}
        if explain:
            more["importance"] = (
                importance_records(comparison.problem) if comparison.exact else None
            )
        click.echo(as_json(comparison, inference, **more))
    else:
        if found:
            click.echo(improvement_text(found, start))
        click.echo(as_text(comparison, reading))
        if explain:
            click.echo(effects_text(comparison.problem) if comparison.exact else f"\n{NO_EFFECTS}")
        if inference:
            click.echo(inference_text(comparison.problem))
