"""`thetalab fit`: both answers for a file, as text or JSON."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from core import library
from core.defaults import default_features, default_target
from core.findings import Finding
from core.recipe import FUNCTIONS, MODELS, SCALINGS
from files.table import read_table
from present.record import as_json
from present.terminal import as_text


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("-y", "--target", metavar="COLUMN", help="What to predict. [default: see below]")
@click.option("-x", "--feature", "features", metavar="COLUMN", multiple=True, help="Repeatable.")
@click.option("--drop", metavar="COLUMN", multiple=True, help="Leave a column out of the features.")
@click.option("--model", type=click.Choice(MODELS), default="linear", show_default=True)
@click.option("--degree", default=1, show_default=True, help="Highest power of a feature.")
@click.option("--interactions", is_flag=True, help="Add products of features.")
@click.option("--sqrt", metavar="COLUMN", multiple=True, help="Add the term √x.")
@click.option("--ln", metavar="COLUMN", multiple=True, help="Add the term ln x.")
@click.option("--inverse", metavar="COLUMN", multiple=True, help="Add the term 1/x.")
@click.option("--intercept/--no-intercept", default=True, help="Fit θ₀, as is the default.")
@click.option(
    "--scaling",
    type=click.Choice(SCALINGS),
    help="[default: standard, or whiten with polynomial terms]",
)
@click.option("--alpha", type=float, help="Learning rate α. [default: automatic]")
@click.option("--steps", type=int, help="Steps of descent. [default: until the answers agree]")
@click.option("--ridge", default=0.0, help="Ridge penalty λ. [default: 0]")
@click.option("--momentum", default=0.0, help="Momentum β, from 0 to below 1. [default: 0]")
@click.option("--batch", type=int, help="Rows to a step; 1 is stochastic. [default: all]")
@click.option("--seed", default=0, help="Seed of the batches' order. [default: 0]")
@click.option("--positive", metavar="CLASS", help="The class that counts as 1.")
@click.option("--json", "json_output", is_flag=True, help="Print strict JSON.")
def fit(
    file: Path,
    target: str | None,
    features: tuple[str, ...],
    drop: tuple[str, ...],
    json_output: bool,
    **options: Any,
) -> None:
    """Fit FILE by gradient descent and exactly, and say whether the answers agree.

    The target defaults to the last numeric column, or for logistic the last two-valued one. The
    features default to the other columns, less identifiers, many-level text and gappy columns.
    """
    dataset = read_table(file.read_bytes())
    if target is None:
        # A column that was named as a feature is not the one to predict.
        unclaimed = [name for name in dataset.columns if name not in (*features, *drop)]
        target = default_target(dataset.select(unclaimed or dataset.columns), options["model"])
    dataset.select([target, *drop])
    notes: tuple[Finding, ...] = ()
    if not features:
        features, notes = default_features(dataset, target)
    options["functions"] = [(name, column) for name in FUNCTIONS for column in options.pop(name)]
    kept = [name for name in features if name not in drop]
    comparison = replace(library.fit(dataset, target, features=kept, **options), notes=notes)
    click.echo(as_json(comparison) if json_output else as_text(comparison))
