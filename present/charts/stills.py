"""The player's charts for a finished run, where there is no player."""

from collections.abc import Callable
from typing import Any

from thetalab.core.comparison import Comparison, Landscape, default_axes

from .contours import Contours
from .cost import cost_curves, cost_figures, cost_ranges
from .fit import picture_of
from .style import Figure, figure, filled


def still(comparison: Comparison) -> Figure:
    """The picture of a finished run."""
    picture = picture_of(comparison.problem)
    return filled(picture.figure(), **picture.moving(comparison.descent.model.beta))


def thumbnail(comparison: Comparison) -> Figure:
    full = still(comparison)
    axes = (full["layout"][name] | {"visible": False} for name in ("xaxis", "yaxis"))
    bare: dict[str, Any] = {"showlegend": False, "hovermode": False, "dragmode": False}
    return figure(full["data"], *axes, margin=dict.fromkeys("lrtb", 0), **bare)


def cost_still(comparison: Comparison, view: str = "cost") -> Figure:
    chart = filled(cost_figures(comparison.problem, ())[view], curve=cost_curves(comparison)[view])
    ranges, layout = cost_ranges(comparison, ()), chart["layout"]
    axes = {
        "xaxis": layout["xaxis"] | ranges["steps"],
        "yaxis": layout["yaxis"] | {"range": ranges[view]},
    }
    return chart | {"layout": layout | axes}


def contours_still(comparison: Comparison) -> Figure:
    problem, run = comparison.problem, comparison.run
    return Contours(Landscape(problem, default_axes(problem), run.theta[0])).figure(run=run)


STILLS: dict[str, Callable[[Comparison], Figure]] = {
    "fit": still,
    "cost": cost_still,
    "contours": contours_still,
}
