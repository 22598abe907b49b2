"""Exhibits on gradient descent."""

from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from thetalab.core.base import Matrix
from thetalab.core.comparison import Comparison, Deferred, compare, fit
from thetalab.core.data import Scaling
from thetalab.core.solvers import Descent, descent_steps
from thetalab.core.teaching import in_turns
from thetalab.files.samples import HOUSES
from thetalab.present.charts.cost import Overlay
from thetalab.present.charts.lessons import sum_figure
from thetalab.present.charts.stills import cost_still, still
from thetalab.present.charts.style import OVERLAYS
from thetalab.present.words.numbers import about, counted, number, rate
from thetalab.present.words.verdict import sentence

from .exhibit import Exhibit, contours_of, table_of, with_path


def _houses(*features: str, **settings: Any) -> Comparison:
    return fit(table_of(HOUSES), "price", features=features or ["size_sqft"], **settings)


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
        {"Each θⱼxⱼ, and their sum": sum_figure(design.names, theta * x, float(design.y[row - 1]))},
        [["j", "xⱼ", "θⱼ", "θⱼxⱼ"], *body],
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
            "The cost of every line, in scaled units": with_path(contours_of(result), result.run),
        },
        [["", "Now", "Gradient", "Now − 0.3 × gradient"], *body],
    )


def one_at_a_time(steps: int) -> Matrix:
    gradient = _houses(scaling="range", steps=0).problem.objective.gradient
    iterates = descent_steps(
        in_turns(gradient, 1.0, np.arange(2.0)), np.ones((1, 1)), np.zeros((1, 2))
    )
    return np.vstack([theta for theta, _ in islice(iterates, steps + 1)])


def simultaneous(steps: int) -> Exhibit:
    right, path = _houses(scaling="range", alpha=1.0, steps=steps), one_at_a_time(steps)
    slip = Overlay(
        "One at a time",
        OVERLAYS[0],
        replace(right, deferred=Deferred(replace(right.run, theta=path))),
    )
    ends = [f"({number(a, 4)}; {number(b, 4)})" for a, b in (right.run.theta[-1], path[-1])]
    chart = contours_of(right, equal=True).figure([slip], right.run)
    (other,) = (trace for trace in chart["data"] if trace["name"] == slip.label)
    other |= {"showlegend": True, "mode": "lines+markers"}
    return Exhibit(
        f"At step {steps}, θ is {ends[0]} updated together, and {ends[1]} one at a time.",
        {"Two paths": chart},
    )


def alpha(learning_rate: float) -> Exhibit:
    result = _houses(alpha=learning_rate, steps=40)
    charts = {
        "J against iteration": cost_still(result),
        "The path": with_path(contours_of(result), result.run),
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
