"""Charts that only the lessons need."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from thetalab.core.base import Indices, Matrix, Vector
from thetalab.core.teaching import WIDTHS, Race

from .cost import HERE
from .style import (
    DATA,
    DESCENT,
    DESCENT_LINE,
    DOTS,
    EXACT,
    POSITIVE,
    Figure,
    Trace,
    area,
    axis,
    class_style,
    covering,
    dots,
    figure,
    joined,
    line,
    padded,
    placed,
    significant,
    translucent,
)

PRICES = (0.0, 700_000.0)
SIZES, LINE_PRICES = (600.0, 3_600.0), (75_000.0, 625_000.0)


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


def slope_figure(slopes: Vector, cost: Vector, path: Vector) -> Figure:
    heights = significant(np.interp(path, slopes, cost), 4)
    traces = [
        line("", {"color": DATA, "width": 2}, x=significant(slopes), y=significant(cost, 4)),
        dots("", {"color": DESCENT, "size": 6}, x=significant(path, 4), y=heights),
        dots("", HERE | {"size": 14}, x=significant(path[-1:], 4), y=heights[-1:]),
    ]
    return figure(
        traces, axis("θ₁", padded(slopes, 0)), axis("cost", padded(cost)), showlegend=False
    )


def chances_figure(levels: Sequence[str], x: Vector, chances: Matrix, at: int) -> Figure:
    across, span = significant(x), (0, 1.35)
    traces = [
        line(level, {"color": class_style(k)["color"], "width": 3}, x=across, y=significant(own, 3))
        for k, (level, own) in enumerate(zip(levels, chances, strict=True))
    ]
    total = line(
        "sum", {"color": DATA, "dash": "dash"}, x=across, y=significant(chances.sum(axis=0), 3)
    )
    here = line("", {"color": DESCENT}, x=[across[at]] * 2, y=list(span), showlegend=False)
    return figure(
        [*traces, total, here],
        axis("distance in km", padded(x, 0)),
        axis("chance", span, tickformat=".0%"),
    )


def sum_figure(names: Sequence[str], parts: Vector, actual: float) -> Figure:
    """Each part starts where the one before ended."""
    ends, places = np.cumsum(parts), np.arange(len(parts) + 2)

    def bars(colour: str, at: Indices, low: ArrayLike, high: ArrayLike) -> Trace:
        x, y = joined(
            [
                np.array([[k, a], [k, b]])
                for k, a, b in zip(at, np.ravel(low), np.ravel(high), strict=True)
            ]
        )
        return line("", {"color": colour, "width": 34}, x=placed(x, (0, 9)), y=placed(y, PRICES))

    traces = [
        bars(POSITIVE, places[:-2], ends - parts, ends),
        bars(EXACT, places[-2:-1], 0, ends[-1]),
        bars(DATA, places[-1:], 0, actual),
    ]
    ticks: dict[str, Any] = {
        "tickvals": places.tolist(),
        "ticktext": [*names, "h, their sum", "y, the real price"],
    }
    across = axis("", (-0.5, places[-1] + 0.5), showgrid=False, **ticks)
    return figure(traces, across, axis("price", PRICES), showlegend=False, hovermode=False)


def squares_figure(x: Vector, y: Vector, theta: Vector, handles: Sequence[float]) -> Figure:
    """Each error as the side of a square, which the locked axes keep square."""
    h, ratio = theta[0] + theta[1] * x, np.ptp(SIZES) / np.ptp(LINE_PRICES)
    far = x + np.abs(h - y) * ratio
    corners = np.array([[x, x, far, far, x], [y, h, h, y, y]]).transpose(2, 1, 0)
    across, up = joined(list(corners))
    squares = area(translucent(DESCENT, 0.22), x=placed(across, SIZES), y=placed(up, LINE_PRICES))

    def on_line(sizes: Sequence[float]) -> Trace:
        return {"x": list(sizes), "y": placed(theta[0] + theta[1] * np.array(sizes), LINE_PRICES)}

    traces = [
        squares | {"line": {"color": translucent(DESCENT, 0.6), "width": 1}},
        dots("", DOTS | {"size": 8, "opacity": 1}, x=x.tolist(), y=y.tolist()),
        line("", DESCENT_LINE) | on_line(SIZES),
        dots("", HERE | {"size": 20}) | on_line(handles),
    ]
    locked = axis(
        "price", LINE_PRICES, scaleanchor="x", scaleratio=float(ratio), constrain="domain"
    )
    return figure(
        traces,
        axis("size_sqft", SIZES, constrain="domain"),
        locked,
        showlegend=False,
        hovermode=False,
    )


def with_held_rows(chart: Figure, x: Vector, y: Vector) -> Figure:
    held = dots(
        "Held out", {"color": POSITIVE, "symbol": "diamond", "size": 9}, x=x.tolist(), y=y.tolist()
    )
    up = chart["layout"]["yaxis"] | {
        "range": covering(chart["layout"]["yaxis"]["range"], padded(y))
    }
    return {"data": [*chart["data"], held], "layout": chart["layout"] | {"yaxis": up}}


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
