"""`thetalab predict` and `thetalab export`: what a saved model can do."""

from pathlib import Path
from typing import Any

import click

from thetalab.files.base.output import require_apart, write
from thetalab.present.exports.terminal import printable
from thetalab.present.words.findings import describe, is_doubt

from .options import FILE, OUTPUT, content_of, reading_options, take_reading


@click.command()
@click.argument("model", type=FILE)
@click.argument("file", type=FILE)
@click.option("-o", "--output", type=OUTPUT, metavar="CSV", help="[default: standard output]")
@reading_options
def predict(model: Path, file: Path, output: Path | None, **options: Any) -> None:
    """Print FILE as CSV with a prediction and its 95% interval for every row."""
    from thetalab.files.base.writing import spreadsheet_csv
    from thetalab.files.models.saving import load_model
    from thetalab.files.models.scoring import error_on, read_cases, with_results
    from thetalab.present.words.scored import outside_lines, result_columns
    from thetalab.present.words.tables import held_out_line

    require_apart([output], [model, file])
    predictor, origin = load_model(content_of(model))
    cases = read_cases(content_of(file), take_reading(options), predictor.inputs, origin)
    for finding in cases.inputs.findings:
        _say("Warning" if is_doubt(finding) else "Note", describe(finding))
    for line in outside_lines(predictor, cases.inputs):
        _say("Warning", line)
    results = result_columns(predictor, cases.inputs)
    if error := error_on(cases, predictor, origin):
        _say("Note", held_out_line(error, f"Against the file's own {predictor.recipe.target}"))
    _deliver(spreadsheet_csv(with_results(cases, results)), output)


@click.command()
@click.argument("model", type=FILE)
@click.option(
    "--as", "language", type=click.Choice(["numpy", "sklearn", "octave", "latex"]), required=True
)
@click.option("-o", "--output", type=OUTPUT, metavar="SCRIPT", help="[default: standard output]")
@click.option("--data", type=FILE, help="The data file, to make the script a clean copy of it.")
def export(model: Path, language: str, output: Path | None, data: Path | None) -> None:
    """Print code that reproduces MODEL's fit from its file, or its equation in LaTeX.

    Unless the data file is plain CSV, a clean copy of the rows that were fitted is written too.
    """
    from thetalab.files.models.clean_copy import clean_copy, origin_of_copy
    from thetalab.files.models.saving import load_model
    from thetalab.present.exports.code import exported

    predictor, origin = load_model(content_of(model))
    places = (Path(origin.file_name), model.parent / origin.file_name, Path(origin.path))
    source = data or next((path for path in places if path.is_file()), None)
    inputs, read = [model, *filter(None, [source])], origin
    require_apart([output], inputs)
    if language != "latex" and (data or not origin.plain):
        read = origin_of_copy(predictor, origin)
        copy = (output.parent if output and not output.is_char_device() else Path()) / read.path
        if source:
            require_apart([output, copy], inputs)
            write(copy, clean_copy(content_of(source), predictor, origin))
            _say("Note", f"Wrote {copy}, the fitted rows of {source}. Keep it with the script.")
        else:
            _say("Warning", f"The script needs a clean copy of {origin.file_name}. Give --data.")
    _deliver(exported(predictor, read, origin.file_name, language).encode(), output)


def _say(kind: str, text: str) -> None:
    click.echo(f"{kind}: {printable(text)}", err=True)


def _deliver(content: bytes, output: Path | None) -> None:
    if output:
        write(output, content)
    else:
        click.echo(content, nl=False)
