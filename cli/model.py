"""`thetalab predict` and `thetalab export`: what a saved model can do."""

from pathlib import Path
from typing import Any

import click

from present.findings import describe
from present.terminal import printable

from .options import FILE, OUTPUT, content_of, reading_options, take_reading, write_beside


@click.command()
@click.argument("model", type=FILE)
@click.argument("file", type=FILE)
@click.option("-o", "--output", type=OUTPUT, metavar="CSV", help="[default: standard output]")
@reading_options
def predict(model: Path, file: Path, output: Path | None, **options: Any) -> None:
    """Print FILE as CSV with a prediction and its 95% interval for every row."""
    from files.models import load_model
    from files.scoring import read_cases, with_results
    from present.whatif import result_columns

    predictor, origin = load_model(content_of(model))
    cases = read_cases(content_of(file), take_reading(options), predictor.inputs, origin)
    for finding in cases.inputs.findings:
        click.echo(f"Warning: {printable(describe(finding))}", err=True)
    scored = with_results(cases, result_columns(predictor, cases.inputs))
    if output:
        write_beside(output, scored, model, file)
    else:
        click.echo(scored, nl=False)


@click.command()
@click.argument("model", type=FILE)
@click.option(
    "--as", "language", type=click.Choice(["numpy", "sklearn", "octave", "latex"]), required=True
)
def export(model: Path, language: str) -> None:
    """Print code that reproduces MODEL's fit from its file, or its equation in LaTeX."""
    from files.models import load_model
    from present.code import exported

    click.echo(exported(*load_model(content_of(model)), language), nl=False)
