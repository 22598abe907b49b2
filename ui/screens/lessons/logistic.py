"""Exhibits on logistic regression."""

import numpy as np

from thetalab.core.base import Matrix
from thetalab.core.comparison import compare, fit
from thetalab.core.families import softplus
from thetalab.core.solvers import Descent
from thetalab.files.samples import EXAMS
from thetalab.present.charts.lessons import branches_figure, growth_figure, surface_figure
from thetalab.present.charts.stills import still
from thetalab.present.words.numbers import number
from thetalab.present.words.verdict import sentence

from .exhibit import Exhibit, as_yours, table_of

SEPARABLE: dict[str, list[float]] = {
    "hours": [1.0, 2, 2.5, 3.5, 5, 6, 6.5, 8],
    "passed": [0, 0, 0, 0, 1, 1, 1, 1],
}


def sigmoid(boundary: float, slope: float) -> Exhibit:
    problem = fit(
        table_of(EXAMS), features=["exam_1"], model="logistic", scaling="none", steps=0
    ).problem
    result = compare(problem, Descent(steps=0, start=(-slope * boundary, slope)))
    return Exhibit(
        f"With θ₀ = {number(-slope * boundary)}, the score is 0 at {boundary:g} marks. Your "
        f"cost is {number(result.descent.cost, 3)}, and the least possible is "
        f"{number(problem.exact.cost, 3)}.",
        {"The chance of admission": as_yours(still(result))},
    )


def both_costs(reach: float) -> tuple[Matrix, ...]:
    """A grid of θ₀ and θ₁, with the squared error and the cross-entropy over it."""
    problem = fit(table_of(EXAMS), features=["exam_1"], model="logistic", steps=0).problem
    grid, objective = np.linspace(-reach, reach, 41), problem.objective
    theta = np.stack(np.meshgrid(grid, grid), axis=-1).reshape(-1, 2)
    design = problem.design
    h = objective.family.hypothesis(
        theta @ problem.coordinates.to_working.T @ design.basis.evaluate(design.data)
    )
    squared = ((h - design.y) ** 2).mean(axis=1) / 2
    return grid, squared.reshape(41, 41), objective.cost(theta).reshape(41, 41)


def convex(reach: float) -> Exhibit:
    grid, squared, entropy = both_costs(reach)
    return Exhibit(
        f"At its worst in this view, squared error is {number(squared.max(), 2)} and cross-entropy "
        f"{number(entropy.max(), 2)}. Drag a surface to turn it.",
        {
            "Squared error": surface_figure(grid, squared),
            "Cross-entropy": surface_figure(grid, entropy),
        },
    )


def entropy(probability: float) -> Exhibit:
    shares = np.arange(1, 100) / 100
    z, at = np.log(shares / (1 - shares)), round(100 * probability) - 1
    if_one, if_zero = softplus(-z), softplus(z)
    return Exhibit(
        f"Saying {probability:.0%} costs {number(if_one[at], 3)} if the row is a 1, and "
        f"{number(if_zero[at], 3)} if it is a 0.",
        {"The two branches": branches_figure(shares, if_one, if_zero, at)},
    )


def separable(steps: int, ridge: bool) -> Exhibit:
    result = fit(SEPARABLE, model="logistic", steps=steps, ridge=0.1 * ridge)
    slopes = result.run.theta @ result.problem.coordinates.to_raw[1]
    charts = {
        "The curve": still(result),
        "The slope": growth_figure(result.run.steps.astype(np.float64), slopes),
    }
    return Exhibit(f"θ₁ is {number(slopes[-1], 3)}. {sentence(result)}", charts)
