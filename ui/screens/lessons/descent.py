"""Exhibits on gradient descent."""

from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from thetalab.core.comparison import Comparison, Landscape, compare, fit
from thetalab.core.data import Scaling
from thetalab.core.solvers import Descent, Run, descent_steps
from thetalab.core.teaching import one_at_a_time
from thetalab.files.samples import HOUSES
from thetalab.present.charts.contours import Contours
from thetalab.present.charts.cost import Overlay
from thetalab.present.charts.stills import cost_still, still
from thetalab.present.charts.style import OVERLAYS, Figure, filled
from thetalab.present.words.numbers import about, counted, formula, number, rate
from thetalab.present.words.verdict import sentence

from .exhibit import Exhibit, as_yours, contours_of, table_of

LARGEST_LINE = (250_000, 200)


def _houses(*features: str, **settings: Any) -> Comparison:
    return fit(table_of(HOUSES), "price", features=features or ["size_sqft"], **settings)


def _with_path(contours: Contours, run: Run) -> Figure:
    last = {name: values[-1:] for name, values in contours.path(run).items()}
    return filled(contours.figure(run=run), here=last)


def notation(row: int) -> Exhibit:
    result = _houses("size_sqft", "bedrooms", "age_years", steps=0)
    design = result.problem.design
    x = design.basis.uncentred().evaluate(design.data, slice(row - 1, row))[:, 0]
    theta = np.asarray(result.problem.exact_theta)
    cells = zip(design.names, x.tolist(), theta.tolist(), strict=True)
    body = [
        [f"{j}: {name}", *map(number, (xj, tj, xj * tj))] for j, (name, xj, tj) in enumerate(cells)
    ]
    return Exhibit(
        f"With m = {design.m} houses and n = 3 features, row {row} gets h = {number(theta @ x)}, "
        f"the sum of the last column. Its real price y is {number(design.y[row - 1])}.",
        table=[["j", "xⱼ", "θⱼ", "θⱼxⱼ"], *body],
    )


def cost(intercept: float, slope: float, hand_over: bool) -> Exhibit:
    problem = _houses(steps=0).problem
    start = np.linalg.solve(problem.coordinates.to_raw, [intercept, slope])
    result = compare(problem, Descent(steps=None if hand_over else 0, start=tuple(start)))
    mine, best = float(result.run.cost[0]), problem.exact.cost or np.nan
    ratio, raw = number(mine / best, 3), problem.rescaled("none")
    # Descent runs on scaled terms, but is drawn in the units of the sliders.
    path = replace(result.run, theta=result.run.theta @ problem.coordinates.to_raw.T)
    bowl = Contours(Landscape(raw, (0, 1), np.array(LARGEST_LINE, dtype=np.float64)))
    charts = {"The line": still(result), "The cost of every line": _with_path(bowl, path)}
    text = f"Your line costs J = {number(mine, 3)}, which is {ratio} times the least possible."
    if not hand_over:
        return Exhibit(text, {title: as_yours(chart) for title, chart in charts.items()})
    line = formula(list(zip(("", "size"), result.descent.coefficients.values(), strict=True)))
    return Exhibit(
        f"{text} Descent goes on to {line} in {counted(result.descent.steps, 'step')}.", charts
    )


def gradient(steps: int) -> Exhibit:
    result = _houses(alpha=0.3, steps=steps)
    theta, slope = result.run.theta[-1].tolist(), result.run.direction[-1].tolist()
    body = [
        [f"θ{j}", *map(number, (t, g, t - 0.3 * g))]
        for j, t, g in zip("₀₁", theta, slope, strict=True)
    ]
    return Exhibit(
        f"After {counted(steps, 'step')}, J = {number(result.descent.cost, 3)}. The next step, in "
        "scaled units:",
        {
            "The line": still(result),
            "The cost of every line, in scaled units": _with_path(contours_of(result), result.run),
        },
        [["", "Now", "Gradient", "Now − 0.3 × gradient"], *body],
    )


def simultaneous(steps: int) -> Exhibit:
    right = _houses(scaling="range", alpha=1.0, steps=steps)
    iterates = descent_steps(
        one_at_a_time(right.problem.objective, 1.0), np.ones((1, 1)), np.zeros((1, 2))
    )
    path = np.vstack([theta for theta, _ in islice(iterates, steps + 1)])
    slip = Overlay("One at a time", OVERLAYS[0], replace(right, run=replace(right.run, theta=path)))
    ends = [f"({number(a, 4)}; {number(b, 4)})" for a, b in (right.run.theta[-1], path[-1])]
    chart = contours_of(right, equal=True).figure([slip], right.run)
    chart["data"][1] |= {"showlegend": True, "mode": "lines+markers"}
    return Exhibit(
        f"At step {steps}, θ is {ends[0]} updated together, and {ends[1]} one at a time.",
        {"Two paths": chart},
    )


def alpha(learning_rate: float) -> Exhibit:
    result = _houses(alpha=learning_rate, steps=40)
    charts = {
        "J against iteration": cost_still(result),
        "The path": contours_of(result).figure(run=result.run),
    }
    return Exhibit(sentence(result), charts)


def scaling(name: Scaling) -> Exhibit:
    problem = _houses("size_sqft", "bedrooms", scaling=name, steps=0).problem
    chosen = 1.0 if name == "whiten" else problem.forecast.automatic_alpha
    result, needed = compare(problem, Descent(chosen, 40)), problem.forecast.steps_needed(chosen)
    contours = contours_of(result, equal=True)
    return Exhibit(
        f"The steepest curvature is {number(problem.forecast.curvature.condition, 3)} "
        "times the flattest. "
        f"At α = {rate(chosen)}, descent needs "
        f"{'one step' if needed == 1 else f'about {about(needed)} steps'}.",
        {
            "Contours on equal axes: a slice": contours.figure(run=result.run),
            "The gap to the optimum": cost_still(result, view="gap"),
        },
    )
