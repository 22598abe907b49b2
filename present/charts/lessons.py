"""Charts that only the lessons need."""

import numpy as np

from thetalab.core.base import Matrix, Vector
from thetalab.core.teaching import WIDTHS, Race

from .style import (
    DATA,
    DESCENT,
    EXACT,
    POSITIVE,
    Figure,
    axis,
    dots,
    figure,
    figure_3d,
    line,
    significant,
)


def race_figure(race: Race) -> Figure:
    widths, traces = WIDTHS.tolist(), []
    sides = (("Descent", "O(kmn)", DESCENT), ("Normal equation", "O(mn² + n³)", EXACT))
    measured = (race.descent, race.normal_equation)
    for (name, order, colour), seconds, projected in zip(
        sides, measured, race.projected(), strict=True
    ):
        x = widths[: len(seconds)]
        traces += [
            dots(f"{name}, measured", {"color": colour, "size": 10}, x=x, y=significant(seconds)),
            line(
                f"{order}, extrapolated",
                {"color": colour, "dash": "dot"},
                x=widths,
                y=significant(projected),
            ),
        ]
    y_axis = axis("seconds", type="log", dtick=1, exponentformat="power")
    return figure(traces, axis("features n", type="log", tickvals=widths), y_axis)


def branches_figure(h: Vector, if_one: Vector, if_zero: Vector, at: int) -> Figure:
    traces = [
        line(
            "y = 1: −ln h", {"color": POSITIVE, "width": 3}, x=significant(h), y=significant(if_one)
        ),
        line(
            "y = 0: −ln(1 − h)",
            {"color": DATA, "width": 3, "dash": "dash"},
            x=significant(h),
            y=significant(if_zero),
        ),
        dots(
            "",
            {"color": DESCENT, "size": 12},
            x=significant(h[[at, at]]),
            y=significant([if_one[at], if_zero[at]]),
            showlegend=False,
        ),
    ]
    return figure(traces, axis("predicted probability h", (0, 1)), axis("one row's cost"))


def surface_figure(grid: Vector, cost: Matrix) -> Figure:
    ground = {
        "type": "surface",
        "x": significant(grid),
        "y": significant(grid),
        "z": [significant(row, 4) for row in cost],
        "colorscale": [[0, EXACT], [1, "#E8E8E8"]],
        "showscale": False,
        "hoverinfo": "skip",
    }
    return figure_3d([ground], [axis("θ₀"), axis("θ₁"), axis("cost")], eye=(1.5, 1.2, 0.7))


def growth_figure(steps: Vector, slopes: Vector) -> Figure:
    curve = line(
        "θ₁", {"color": DESCENT, "width": 3}, x=steps[1:].tolist(), y=significant(slopes[1:])
    )
    return figure(
        [curve],
        axis("iteration", type="log", dtick=1),
        axis("θ₁", (0, 1.1 * np.max(slopes))),
        showlegend=False,
    )
