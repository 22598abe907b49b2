"""`thetalab fit`: both answers for a file, as text or JSON."""

from pathlib import Path
from typing import Any

import click

from present.reading import reading_line
from present.record import as_json
from present.terminal import as_text, inference_text

from .options import FILE, content_of, fit_as_told, fit_options, take_reading


@click.command()
@click.argument("file", type=FILE)
@fit_options
@click.option("--inference", is_flag=True, help="Add intervals, p-values and VIF.")
def fit(file: Path, json_output: bool, inference: bool, **options: Any) -> None:
    """Fit FILE by gradient descent and exactly, and say whether the answers agree.

    The target defaults to the last numeric column, or for logistic the last two-valued one. The
    features default to the other columns, less identifiers, many-level text and gappy columns.
    Options that name a column, a code or a row can be repeated.
    """
    from files.table import read_table  # pandas is slow to import, and --help needs none of it.

    table = read_table(content_of(file), take_reading(options))
    comparison = fit_as_told(table.dataset, options)
    if json_output:
        click.echo(as_json(comparison, inference))
    else:
        click.echo(as_text(comparison, reading_line(table.dataset, **table.how.guesses)))
        if inference:
            click.echo(inference_text(comparison))
