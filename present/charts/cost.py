"""J against iteration, and the gap to the optimum on a log scale."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from thetalab.core.base import Vector
from thetalab.core.comparison import Comparison, Problem

from .style import (
    DESCENT,
    DESCENT_LINE,
    EXACT_LINE,
    Figure,
    Trace,
    axis,
    dots,
    figure,
    line,
    literal,
    significant,
)

STEP_ZERO = 0.4
HERE = {"color": DESCENT, "size": 11, "line": {"color": "white", "width": 1.5}}


@dataclass(frozen=True)
class Overlay:
    label: str
    colour: str
    comparison: Comparison

    def trace(self, **coordinates: object) -> Trace:
        """The page names it in a chip, so only a downloaded chart has it in the legend."""
        style, key = {"color": self.colour, "width": 2}, {"showlegend": False, "legendgroup": "pin"}
        return line(literal(self.label), style, **key, **coordinates)


def gap_to_optimum(comparison: Comparison) -> Vector:
    """J − J*, or J itself where there is no optimum. Floored where rounding takes over."""
    problem, run = comparison.problem, comparison.run
    if (agreement := problem.forecast.agreement) is None or problem.exact.cost is None:
        return np.maximum(run.cost, 1e-300)
    return problem.objective.gap(run.theta, run.cost, agreement.optimum, problem.exact.cost)


def cost_curves(comparison: Comparison) -> dict[str, Trace]:
    """A run's coordinates in the two charts."""
    run = comparison.run
    steps = run.steps.tolist()
    return {
        "cost": {"x": steps, "y": significant(np.minimum(run.cost, 1e4 * run.cost[0]))},
        "gap": {"x": steps, "y": significant(gap_to_optimum(comparison), 3)},
    }


def cost_ranges(comparison: Comparison, overlays: Sequence[Overlay]) -> dict[str, Any]:
    """Axes that suit this run and the overlaid ones."""
    everyone = [comparison, *(overlay.comparison for overlay in overlays)]
    best = comparison.problem.exact.cost or 0.0
    lengths = [max(int(c.run.steps[-1]), 1) for c in everyone]
    steps, start = max(lengths), max(c.run.cost[0] for c in everyone)
    highest = max(c.run.cost.max() for c in everyone)
    top = max(min(highest, (3 if overlays else 30) * start), best)
    # Unless J nearly reaches 0, an axis from 0 would flatten the curve.
    bottom = 0.0 if best < top / 2 else best - (top - best) / 4 - 1e-6 * top
    gaps = np.log10(np.concatenate([gap_to_optimum(c) for c in everyone]))
    return {
        "steps": _step_axis(steps, logarithmic=steps > 8 * min(lengths)),
        "cost": significant([bottom - 0.03 * (top - bottom), top + 0.06 * (top - bottom)], 9),
        "gap": significant([gaps.min() - 0.3, min(gaps.max(), gaps[0] + 12) + 0.3], 4),
    }


def _step_axis(steps: int, logarithmic: bool) -> dict[str, Any]:
    """Runs of 30 steps and of 10,000 can only share a log axis, where step 0 stands before 1."""
    if not logarithmic:
        return {"type": "linear", "range": [-0.02 * steps, 1.03 * steps]}
    ticks = [10**power for power in range(len(str(steps)))]
    return {
        "type": "log",
        "range": [float(np.log10(STEP_ZERO)) - 0.08, float(np.log10(steps)) + 0.08],
        "zero": STEP_ZERO,
        "tickvals": [STEP_ZERO, *ticks],
        "ticktext": ["0", *(f"{tick:,}" for tick in ticks)],
    }


def cost_figures(problem: Problem, overlays: Sequence[Overlay]) -> dict[str, Figure]:
    best = problem.exact.cost
    curves = [(overlay, cost_curves(overlay.comparison)) for overlay in overlays]

    def traces(view: str) -> list[Trace]:
        return [
            *(overlay.trace(**curve[view]) for overlay, curve in curves),
            line("Descent", DESCENT_LINE | {"width": 2.5}, meta="curve"),
            dots("This step", HERE, meta="here", showlegend=False),
        ]

    level = line("Optimum", EXACT_LINE, x=[0, 1, 2e6], y=[best] * 3, hoverinfo="skip")
    steps = axis("iteration", automargin=False, minorloglabels="none")
    gap_title = "cost J" if best is None else "J − optimum"
    return {
        "cost": figure(
            [*([] if best is None else [level]), *traces("cost")],
            steps,
            axis("cost J", automargin=False, exponentformat="B"),
            margin={"l": 58, "r": 10, "t": 2, "b": 42},
        ),
        "gap": figure(
            traces("gap"),
            steps,
            axis(gap_title, type="log", exponentformat="power", minexponent=3, automargin=False),
            margin={"l": 58, "r": 10, "t": 2, "b": 42},
        ),
    }
