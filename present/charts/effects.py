"""What matters, in one chart: each column's importance, beside its average effect."""

from collections.abc import Sequence

import numpy as np

from thetalab.core.comparison import Problem
from thetalab.core.evaluation import Effect
from thetalab.present.words.effects import effect_label

from .style import (
    DATA,
    EXACT,
    Figure,
    axis,
    dots,
    figure,
    joined,
    line,
    literal,
    padded,
    placed,
    significant,
)

MOST_COLUMNS_DRAWN = 10


def effects_height(found: Sequence[Effect]) -> int:
    return 56 + 42 * len(found)


def effects_figure(found: Sequence[Effect], problem: Problem) -> Figure:
    places, classes = list(range(len(found))), problem.design.classes
    scale = 100 if classes else 1
    values = scale * np.array([np.nan if e.value is None else e.value for e in found])
    ends = scale * np.array([e.interval or (np.nan, np.nan) for e in found])
    span = padded(np.nan_to_num([0, *values, *ends.ravel()]), 0.08)
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": significant([scale * e.importance for e in found]),
        "y": places,
        "width": 0.55,
        "marker": {"color": DATA},
    }
    whiskers = joined([np.array([[low, k], [high, k]]) for k, (low, high) in enumerate(ends)])
    marker = {
        "color": EXACT,
        "size": 10,
        "symbol": ["circle" if e.is_clear else "circle-open" for e in found],
    }
    traces = [
        bars,
        line(
            "",
            {"color": EXACT, "width": 2},
            x=placed(whiskers[0], span),
            y=placed(whiskers[1], (0, len(found)), 2),
            xaxis="x2",
        ),
        dots("", marker, x=placed(values, span), y=places, xaxis="x2"),
    ]
    labels = [
        f"<b>{literal(e.column, 24)}</b><br>{literal(effect_label(e, problem), 26)}" for e in found
    ]
    unit = "points of chance" if classes else problem.recipe.target
    return figure(
        traces,
        axis("importance", domain=[0, 0.27], showticklabels=False, showgrid=False),
        axis("", (len(found) - 0.5, -0.5), tickvals=places, ticktext=labels, showgrid=False),
        xaxis2=axis(
            f"average effect on {unit}".replace("on points", "in points"),
            span,
            domain=[0.32, 1],
            anchor="y",
            zeroline=True,
            zerolinecolor=DATA,
            nticks=6,
        ),
        showlegend=False,
        hovermode=False,
        dragmode=False,
    )
