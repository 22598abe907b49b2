"""Pictures of a table before any fit."""

from itertools import pairwise
from typing import Any

import numpy as np

from thetalab.core.base import Mask, Matrix, Refusal, sample_rows
from thetalab.core.data import Column, Dataset, Labels, Numbers
from thetalab.present.words.numbers import counted, date_texts, number

from .style import (
    DOTS,
    EXACT,
    Figure,
    axis,
    column_axis,
    dots,
    figure,
    group_style,
    literal,
    padded,
)

MOST_DOTS = 3_000
MOST_BOXES = 30
MOST_COLOURS = 8
SCALE = [[0, "#1F83D4"], [0.5, "#F2F2F2"], [1, "#E06C00"]]


def pair_figure(dataset: Dataset, x: str, y: str, colour: str | None) -> tuple[Figure, str]:
    """Dots for two numbers, boxes for a number and a category, bars for two categories."""
    whole = dataset.select([x, y, *filter(None, [colour])])
    data = whole.take(np.flatnonzero(~whole.incomplete()))
    if not len(data):
        raise Refusal("No row has a value in each of these columns.")
    note = f"{counted(len(whole) - len(data), 'row')} with gaps left out. " * (
        len(data) < len(whole)
    )
    grouped = [name for name in (x, y) if _is_grouping(data[name])]
    if not grouped:
        drawn = data.take(sample_rows(len(data), MOST_DOTS))
        note += f"A random {len(drawn):,} of {len(data):,} rows are drawn." * (
            len(drawn) < len(data)
        )
        return _scatter(drawn, x, y, colour), note
    if not data[grouped[0]].has_at_most(MOST_BOXES):
        note += f"The {MOST_BOXES} commonest levels are drawn."
    if len(grouped) == 2:
        return _shares(data, x, y), note
    number = y if grouped == [x] else x
    return _boxes(data, grouped[0], number, colour, upright=number == y), note


def _is_grouping(column: Column) -> bool:
    return isinstance(column, Labels) or column.has_at_most(2)


def _commonest(column: Column, most: int) -> list[str]:
    counts = column.labels.counts
    kept = set(sorted(counts, key=lambda level: -counts[level])[:most])
    return [level for level in counts if level in kept]


def _colours(data: Dataset, colour: str | None) -> list[tuple[str, Mask]]:
    """Groups of rows: a column's levels, or the quarters of its numbers."""
    if colour is None:
        return [("", np.ones(len(data), dtype=bool))]
    column = data[colour]
    if isinstance(column, Numbers) and not column.has_at_most(MOST_COLOURS):
        edges = np.unique(np.quantile(column.values, np.linspace(0, 1, 5)))
        part = np.searchsorted(edges[1:-1], column.values)
        ends = (
            date_texts(np.floor(edges)) if column.dates else [number(e, 3) for e in edges.tolist()]
        )
        return [(f"{a} to {b}", part == k) for k, (a, b) in enumerate(pairwise(ends))]
    groups = [(v, column.labels.equals(v) > 0) for v in _commonest(column, MOST_COLOURS)]
    rest = ~np.any([rows for _, rows in groups], axis=0)
    return groups + [("the rest", rest)] * bool(rest.any())


def _axis(data: Dataset, name: str) -> dict[str, Any]:
    column = data.numbers(name)
    return column_axis(name, padded(column.bounds), column.dates)


def _level_axis(name: str, levels: list[str]) -> dict[str, Any]:
    ticks = {"tickvals": list(range(len(levels))), "ticktext": [literal(v, 16) for v in levels]}
    return axis(name, (-0.6, len(levels) - 0.4), showgrid=False, **ticks)


def _scatter(data: Dataset, x: str, y: str, colour: str | None) -> Figure:
    traces = [
        dots(
            literal(name, 24),
            DOTS | (group_style(k) if colour else {"color": EXACT}),
            x=data.numbers(x).values[rows].tolist(),
            y=data.numbers(y).values[rows].tolist(),
            text=[f"row {row}" for row in data.row_numbers[rows].tolist()],
        )
        for k, (name, rows) in enumerate(_colours(data, colour))
    ]
    return figure(traces, _axis(data, x), _axis(data, y), showlegend=bool(colour))


def _boxes(data: Dataset, category: str, name: str, colour: str | None, upright: bool) -> Figure:
    """The quartiles are of all the rows, and the whiskers reach the least and the greatest."""
    levels, values, traces = _commonest(data[category], MOST_BOXES), data.numbers(name).values, []
    members = [data[category].labels.equals(level) > 0 for level in levels]
    for k, (label, rows) in enumerate(_colours(data, colour)):
        parts = {at: values[rows & own] for at, own in enumerate(members) if (rows & own).any()}
        five = np.reshape([np.quantile(v, np.linspace(0, 1, 5)) for v in parts.values()], (-1, 5))
        marks = zip(
            ("lowerfence", "q1", "median", "q3", "upperfence"), five.T.tolist(), strict=True
        )
        traces.append(
            {
                "type": "box",
                "name": literal(label, 24),
                "orientation": "v" if upright else "h",
                "x" if upright else "y": list(parts),
                "marker": {"color": group_style(k)["color"] if colour else EXACT},
                **dict(marks),
            }
        )
    axes = (_level_axis(category, levels), _axis(data, name))[:: 1 if upright else -1]
    return figure(traces, *axes, boxmode="group", showlegend=bool(colour))


def _shares(data: Dataset, x: str, y: str) -> Figure:
    levels = _commonest(data[x], MOST_BOXES)
    members = [data[x].labels.equals(level) > 0 for level in levels]
    traces = [
        {
            "type": "bar",
            "name": literal(name, 24),
            "x": list(range(len(levels))),
            "y": [float(rows[own].mean()) for own in members],
            "marker": {"color": group_style(k)["color"]},
        }
        for k, (name, rows) in enumerate(_colours(data, y))
    ]
    up = axis(f"share of {y}", (0, 1), tickformat=".0%")
    return figure(traces, _level_axis(x, levels), up, barmode="stack")


def correlation_figure(names: list[str], r: Matrix) -> Figure:
    """A cell's customdata is its place, counted along the rows."""
    count, labels = len(names), [literal(name, 20) for name in names]
    cells = {
        "type": "heatmap",
        "z": [[None if np.isnan(v) else round(v, 3) for v in row] for row in r.tolist()],
        "customdata": np.arange(count**2).reshape(count, count).tolist(),
        "text": [[f"{a} against {b}" for b in labels] for a in labels],
        "hovertemplate": "%{text}: %{z:.2f}<extra></extra>",
        "texttemplate": "%{z:.2f}",
        "textfont": {"size": 11},
        "colorscale": SCALE,
        "zmin": -1,
        "zmax": 1,
        "xgap": 2,
        "ygap": 2,
        "showscale": False,
    }
    ticks = {"tickvals": list(range(count)), "ticktext": labels, "showgrid": False}
    across, down = axis("", (-0.5, count - 0.5), **ticks), axis("", (count - 0.5, -0.5), **ticks)
    return figure([cells], across, down, showlegend=False)
