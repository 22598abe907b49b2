"""`thetalab check`: why a student's θ differs."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from thetalab.core.base import Refusal
from thetalab.core.solvers import Descent
from thetalab.core.teaching import UNITS, Printed, check_prediction, check_theta, replays
from thetalab.present.exports.record import strict_json
from thetalab.present.exports.terminal import printable
from thetalab.present.words.homework import (
    answer_rows,
    diagnosis,
    iterate_rows,
    prediction_diagnosis,
)
from thetalab.present.words.tables import aligned

from .options import FILE, fit_as_told, fit_options, table_of


@click.command()
@click.argument("file", type=FILE)
@click.option("--theta", required=True, metavar="T0,T1,...", help="Your θ, as you printed it.")
@click.option("--at", metavar="X1,X2,...", help="The inputs of a prediction to check too.")
@click.option("--prediction", metavar="VALUE", help="Your prediction for those inputs.")
@fit_options
def check(
    file: Path,
    theta: str,
    at: str | None,
    prediction: str | None,
    json_output: bool,
    **options: Any,
) -> None:
    """Say which of the usual slips gives your θ. Needs the --alpha and --steps that you used."""
    if (at is None) != (prediction is None):
        raise Refusal("To check a prediction, give both --at and --prediction.")
    typed, dataset = Printed.of(theta), table_of(file, options).dataset
    fitted = fit_as_told(dataset, options | {"steps": 0})
    problem = replace(fitted.problem, adapts=False)
    descent = Descent(options["alpha"], options["steps"], fitted.settings.rule)
    found = check_theta(problem, replays(problem, descent), typed)
    lines, predicted = diagnosis(problem, found), None
    if at is not None and prediction is not None:
        match, right = check_prediction(problem, found, Printed.of(at), Printed.of(prediction))
        lines.append(prediction_diagnosis(found, match, right))
        predicted = {"match": match, "value": right}
    if json_output:
        record = {
            "match": found.match,
            "matches": [one.replay.slip for one in found.matches],
            "conventions": found.conventions,
            "units": found.matches[0].units if found.matches else None,
            "message": " ".join(lines),
            "correct": {units: found.correct.theta(units).tolist() for units in UNITS},
            "iterates": found.correct.first.tolist(),
            "prediction": predicted,
        }
        click.echo(strict_json(record))
    else:
        lines += [
            "",
            *aligned(answer_rows(problem, found)),
            "",
            *aligned(iterate_rows(problem, found)),
        ]
        click.echo("\n".join(map(printable, lines)))
