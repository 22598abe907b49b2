"""How a file was read, and what its columns hold."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from thetalab.core.base import Indices, Rows, Vector
from thetalab.core.data import Column, Dataset, Labels, correlation, distribution, number_label

from .numbers import counted, date_texts, listed, number


def reading_line(
    dataset: Dataset,
    *,
    sheet: str | None,
    encoding: str | None,
    separator: str | None,
    header: int | None,
    decimal: str | None,
    dates: str | None,
) -> str:
    source = [f"sheet “{sheet}”"] if sheet else [f"{encoding} text", f"{separator}-separated"]
    names = f"names in row {header}" if header else "no header"
    parts = [*source, names, f"decimal {decimal}", *([f"{dates} dates"] if dates else [])]
    size = f"{counted(len(dataset), 'row')} of {counted(len(dataset.columns), 'column')}"
    return f"Read {size}: {', '.join(parts)}."


def reading_options(given: Mapping[str, Any]) -> list[str]:
    """A phrase for each option that was set."""
    phrases = {
        "sheet": "sheet “{}”",
        "encoding": "the {} encoding",
        "separator": "the {} separator",
        "header": "header row {}",
        "decimal": "the decimal {}",
        "dates": "{} dates",
        "missing": "{} as missing",
        "categories": "{} as categories",
        "excluded": "the exclusion of row {}",
    }
    return [
        phrases[name].format(listed(map(str, value)) if isinstance(value, tuple) else value)
        for name, value in given.items()
    ]


def cell_texts(column: Column, rows: Rows = slice(None)) -> list[str]:
    """Cells as text that reads back to the same values. A gap is empty."""
    if isinstance(column, Labels):
        return [column.levels[code] if code >= 0 else "" for code in column.codes[rows].tolist()]
    if column.dates:
        return date_texts(column.values[rows])
    return ["" if np.isnan(v) else number_label(v) for v in column.values[rows].tolist()]


def column_summary(dataset: Dataset, name: str, target: Vector | None) -> dict[str, Any]:
    column = dataset[name]
    if column.gaps == len(dataset):
        kind, span = "empty", ""
    elif isinstance(column, Labels):
        common = sorted(column.counts, key=column.counts.__getitem__, reverse=True)
        kind = f"category of {len(common):,}"
        span = ", ".join(common[:4]) + (", …" if len(common) > 4 else "")
    else:
        kind = "date" if column.dates else "number"
        ends = date_texts(np.floor(column.bounds)) if column.dates else map(number, column.bounds)
        span = " to ".join(ends)
    mean = deviation = None
    if kind == "number" and len(values := dataset.numbers(name).values[~column.missing]) > 1:
        with np.errstate(all="ignore"):
            mean, deviation = number(float(values.mean()), 4), number(float(values.std(ddof=1)), 4)
    return {
        "Column": name,
        "Type": kind,
        "Gaps": column.gaps,
        "Values": span,
        "Mean": mean,
        "Std. dev.": deviation,
        "Distribution": distribution(column),
        "Correlation": None if target is None else correlation(column, target),
    }


def column_facts(column: Column, strength: float | None) -> str:
    """Its type, gaps and correlation with the target, in a few words."""
    if isinstance(column, Labels):
        kind = counted(len(column.counts), "level")
    else:
        kind = "date" if column.dates else "number"
    gaps = [counted(column.gaps, "gap")] * bool(column.gaps)
    return " · ".join([kind, *gaps, *([] if strength is None else [f"r {strength:.2f}"])])


def preview(dataset: Dataset, rows: Rows) -> dict[str, Any]:
    """Columns for a grid: numbers as numbers, labels and dates as text."""
    return {
        name: cell_texts(c, rows) if isinstance(c, Labels) or c.dates else c.values[rows]
        for name, c in dataset.columns.items()
    }


def gap_reasons(dataset: Dataset, rows: Indices) -> dict[int, str]:
    """By row number, which columns have a gap there."""
    some = dataset.take(rows)
    gaps = {name: column.missing for name, column in some.columns.items()}
    return {
        row: f"Gap in {listed(name for name in gaps if gaps[name][k])}"
        for k, row in enumerate(some.row_numbers.tolist())
    }
