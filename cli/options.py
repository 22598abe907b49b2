"""Options that several commands share."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from thetalab.core.base import Finding, Refusal, Setting
from thetalab.core.comparison import SETTINGS, Comparison, fit
from thetalab.core.data import FUNCTIONS, Dataset, default_features, default_pooled, parse_formula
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
    name, default, about = f"--{declared.name.replace('_', '-')}", declared.default, declared.about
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
        click.option("--formula", help='The target and terms, as in "log(y) ~ a*b + I(c**2)".'),
        _columns("--drop", help="Leave a column out of the features."),
        click.option("--model", type=click.Choice(MODELS), default="linear", show_default=True),
        *map(_option, SETTINGS.values()),
        _columns("--sqrt", help="Add the term √x."),
        _columns("--ln", help="Add the term ln x."),
        _columns("--inverse", help="Add the term 1/x."),
        click.option(
            "--reference",
            "references",
            metavar="COLUMN=LEVEL",
            multiple=True,
            help="The level to measure the others against.",
        ),
        _columns("--pool", "pooled", help="Make a category's rare levels one."),
        click.option(
            "--where",
            metavar="CONDITION",
            multiple=True,
            help='Keep the rows that meet it, as in "Year >= 2003".',
        ),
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
    features, dropped, pooled = (
        list(map(dataset.named, options.pop(name))) for name in ("features", "drop", "pooled")
    )
    target, notes, terms = options.pop("target"), tuple[Finding, ...](), None
    if options["formula"] is not None:
        if features:
            raise Refusal("A formula names the features, so leave out -x.")
        formula = parse_formula(options["formula"], dataset)
        products = (p for p in formula.products if all(f.column not in dropped for f in p))
        said = replace(formula, products=tuple(products)).changes
        features, terms = said["features"], said["terms"]
    else:
        if target is None:
            # A column that was named as a feature is not the one to predict.
            unclaimed = [name for name in dataset.columns if name not in (*features, *dropped)]
            family = family_of(options["model"])
            target = family.target.default(dataset.select(unclaimed or dataset.columns))
        if not features:
            chosen, notes = default_features(dataset, dataset.named(target), options["fill"])
            features, pooled = list(chosen), [*pooled, *default_pooled(dataset, chosen)]
    options["functions"] = [(name, column) for name in FUNCTIONS for column in options.pop(name)]
    options["references"] = [_reference(text, dataset) for text in options["references"]]
    kept = [name for name in features if name not in dropped]
    found = fit(dataset, target, features=kept, terms=terms, pooled=pooled, **options)
    return replace(found, notes=notes)


def _reference(text: str, dataset: Dataset) -> tuple[str, str]:
    """A name and a level may each hold an equals sign."""
    splits = [(text[:k], text[k + 1 :]) for k, sign in enumerate(text) if sign == "="]
    if not splits:
        raise Refusal(f"Write a reference as COLUMN=LEVEL, not “{text}”.")
    return next((pair for pair in splits if pair[0] in dataset.columns), splits[0])
