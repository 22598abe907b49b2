"""The small picture beside a suggestion."""

from typing import Any

import numpy as np

from thetalab.core.search import Misses, Pattern

from .style import (
    DATA,
    POSITIVE,
    Figure,
    axis,
    column_axis,
    dots,
    figure,
    group_style,
    line,
    literal,
    padded,
    significant,
)

SMALL: dict[str, Any] = {
    "margin": {"l": 46, "r": 6, "t": 2, "b": 36},
    "dragmode": False,
    "hovermode": False,
}


def suggestion_figure(found: Pattern | Misses, target: str) -> Figure:
    return _misses(found) if isinstance(found, Misses) else _pattern(found, target)


def _pattern(found: Pattern, target: str) -> Figure:
    traces = []
    for k, series in enumerate(found.series):
        style, x = group_style(k), significant(series.x, 10)
        caught = line("", {"color": style["color"], "width": 2}, x=x, y=significant(series.caught))
        if found.levels:
            caught |= {
                "mode": "markers",
                "marker": {"symbol": "line-ew-open", "size": 16, "color": style["color"]},
            }
        missed = dots(
            literal(series.name, 22), style | {"size": 7}, x=x, y=significant(series.missed)
        )
        traces += [caught | {"showlegend": False}, missed]
    name = found.column or f"predicted {target}"
    span = padded(
        np.concatenate([series.x for series in found.series]), 0.12 if found.levels else 0.06
    )
    across = column_axis(name, span, found.dates)
    if found.levels:
        across |= {
            "tickvals": list(range(len(found.levels))),
            "ticktext": [literal(v, 10) for v in found.levels],
        }
    up = axis("now missed by", zeroline=True, zerolinecolor=DATA, nticks=5)
    return figure(traces, across, up, showlegend=len(found.series) > 1, **SMALL)


def _misses(found: Misses) -> Figure:
    places = list(range(1, len(found.before) + 1))
    bars = [
        {
            "type": "bar",
            "name": name,
            "x": places,
            "y": significant(sizes),
            "marker": {"color": colour},
        }
        for name, sizes, colour in (("Now", found.before, DATA), ("After", found.after, POSITIVE))
    ]
    across = axis("the worst misses, on unseen rows", showticklabels=False)
    return figure(bars, across, axis("missed by", nticks=5), **SMALL)
