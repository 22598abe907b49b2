"""Options that several commands share."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from thetalab.core.base import Finding, Refusal, Setting
from thetalab.core.comparison import SETTINGS, Comparison, fit
from thetalab.core.data import FUNCTIONS, Dataset, default_features
from thetalab.core.families import MODELS, family_of
from thetalab.files.base.reading import DATE_ORDERS, DECIMALS, SEPARATORS, Reading

if TYPE_CHECKING:
    from thetalab.files.table import Table

F = TypeVar("F", bound=Callable[..., Any])

FILE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
OUTPUT = click.Path(dir_okay=False, path_type=Path)


def _together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _columns(*names: str, help: str) -> Callable[[F], F]:
    return click.option(*names, metavar="COLUMN", multiple=True, help=help)


def _option(declared: Setting) -> Callable[[F], F]:
    name, default, about = f"--{declared.name}", declared.default, declared.about
    if declared.kind is bool:
        flags = f"{name}/--no-{declared.name}" if default else name
        return click.option(flags, is_flag=True, default=default, help=about)
    kind = click.Choice(declared.choices) if declared.choices else declared.kind
    usual = "automatic" if default is None else f"{default:g}"
    return click.option(name, type=kind, default=default, help=f"{about} [default: {usual}]")


def reading_options(command: F) -> F:
    return _together(
        click.option("--missing", metavar="CODE", multiple=True, help="A value that means a gap."),
        click.option("--sheet", metavar="NAME", help="[default: the first with a table]"),
        click.option("--encoding", metavar="NAME", help="[default: detected]"),
        click.option(
            "--separator", type=click.Choice(list(SEPARATORS)), help="[default: detected]"
        ),
        click.option("--header", type=int, metavar="ROW", help="Row of the names; 0 for none."),
        click.option("--decimal", type=click.Choice(DECIMALS), help="[default: detected]"),
        click.option("--dates", type=click.Choice(DATE_ORDERS), help="[default: detected]"),
    )(command)


def fit_options(command: F) -> F:
    return _together(
        click.option("-y", "--target", metavar="COLUMN", help="What to predict."),
        _columns("-x", "--feature", "features", help="A column to predict from."),
        _columns("--drop", help="Leave a column out of the features."),
        click.option("--model", type=click.Choice(MODELS), default="linear", show_default=True),
        *map(_option, SETTINGS.values()),
        _columns("--sqrt", help="Add the term √x."),
        _columns("--ln", help="Add the term ln x."),
        _columns("--inverse", help="Add the term 1/x."),
        click.option("--positive", metavar="CLASS", help="The class that counts as 1."),
        _columns("--category", "categories", help="Take a column's numbers as labels."),
        click.option(
            "--exclude",
            "excluded",
            type=click.IntRange(1, 2**31),
            metavar="ROW",
            multiple=True,
            help="Leave a row out.",
        ),
        reading_options,
        click.option("--json", "json_output", is_flag=True, help="Print strict JSON."),
    )(command)


def content_of(file: Path) -> bytes:
    try:
        with click.open_file(file, "rb") as stream:
            content: bytes = stream.read()
    except OSError as error:
        raise Refusal(f"Cannot read {file}: {error.strerror}.") from None
    return content


def table_of(file: Path, options: dict[str, Any]) -> "Table":
    """Read the file while the reader is imported, which takes as long. Takes its options."""
    with ThreadPoolExecutor(1) as pool:
        content = pool.submit(content_of, file)
        from thetalab.files.table import read_table

    return read_table(content.result(), take_reading(options))


def take_reading(options: dict[str, Any]) -> Reading:
    """Remove the options that say how to read a file, and return them."""
    return Reading(**{f.name: options.pop(f.name) for f in fields(Reading) if f.name in options})


def fit_as_told(dataset: Dataset, options: dict[str, Any]) -> Comparison:
    options = dict(options)
    features, dropped = (list(map(dataset.named, options.pop(n))) for n in ("features", "drop"))
    if (target := options.pop("target")) is None:
        # A column that was named as a feature is not the one to predict.
        unclaimed = [name for name in dataset.columns if name not in (*features, *dropped)]
        target = family_of(options["model"]).target.default(
            dataset.select(unclaimed or dataset.columns)
        )
    notes: tuple[Finding, ...] = ()
    chosen = tuple(features)
    if not chosen:
        chosen, notes = default_features(dataset, dataset.named(target))
    options["functions"] = [(name, column) for name in FUNCTIONS for column in options.pop(name)]
    kept = [name for name in chosen if name not in dropped]
    return replace(fit(dataset, target, features=kept, **options), notes=notes)
