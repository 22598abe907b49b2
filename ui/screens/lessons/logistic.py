"""Exhibits on logistic regression."""

from functools import cache, partial
from itertools import islice
from typing import Any

import numpy as np

from thetalab.core.base import Matrix, Vector
from thetalab.core.comparison import compare, fit
from thetalab.core.families import softplus
from thetalab.core.solvers import Descent, descent_steps
from thetalab.files.samples import COMMUTE, EXAMS
from thetalab.present.charts.lessons import (
    branches_figure,
    chances_figure,
    growth_figure,
    slope_figure,
)
from thetalab.present.charts.stills import still
from thetalab.present.words.numbers import listed, number
from thetalab.present.words.verdict import sentence

from .exhibit import Exhibit, as_yours, table_of

STEPS_ON_A_SLOPE = 60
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


@cache
def both_costs() -> tuple[Vector, Vector, Vector]:
    """Slopes θ₁ of the scaled exam, with the squared error and the cross-entropy at each."""
    problem = fit(table_of(EXAMS), features=["exam_1"], model="logistic", steps=0).problem
    slopes, design = np.linspace(-13, 13, 261), problem.design
    theta = np.column_stack([0 * slopes, slopes])
    h = problem.family.hypothesis(
        problem.objective.scores(theta, design.basis.evaluate(design.data))
    )
    return slopes, ((h - design.y) ** 2).mean(axis=1) / 2, problem.objective.cost(theta)


def convex(start: float) -> Exhibit:
    (slopes, *costs), charts, ends = both_costs(), {}, []
    for title, cost in zip(("Squared error", "Cross-entropy"), costs, strict=True):
        slope: Any = partial(np.interp, xp=slopes, fp=np.gradient(cost, slopes))
        iterates = descent_steps(slope, np.ones((1, 1)), np.full((1, 1), float(start)))
        path = np.ravel([theta for theta, _ in islice(iterates, STEPS_ON_A_SLOPE + 1)])
        charts[title] = slope_figure(slopes, cost, path)
        ends.append(f"{number(path[-1], 2)} (its best is {number(slopes[cost.argmin()], 2)})")
    return Exhibit(
        f"From θ₁ = {number(start)}, {STEPS_ON_A_SLOPE} steps at α = 1 take squared error to "
        f"{ends[0]}, and cross-entropy to {ends[1]}.",
        charts,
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


@cache
def _both_ways() -> tuple[tuple[str, ...], Vector, Matrix, Matrix]:
    """The classes, some distances, and the chances there by one against all and by softmax."""
    fitted = partial(fit, table_of(COMMUTE), features=["distance_km"], model="logistic", steps=0)
    levels, distances = fitted().problem.design.output_names, np.arange(1, 41) / 2

    def chances(positive: str | None) -> Vector:
        exact = fitted(positive=positive).exact
        assert exact
        return exact.predict({"distance_km": distances})

    return levels, distances, np.array(list(map(chances, levels))), chances(None).T


def softmax(distance: float) -> Exhibit:
    levels, distances, *ways = _both_ways()
    at = int(np.searchsorted(distances, distance))
    apart, together = (
        listed(f"{v} {h:.0%}" for v, h in zip(levels, way[:, at], strict=True)) for way in ways
    )
    titles = ("One against all: three models", "Softmax: one model")
    return Exhibit(
        f"At {distance:g} km the three models say {apart}, which add up to "
        f"{ways[0][:, at].sum():.0%}. Softmax says {together}.",
        {
            title: chances_figure(levels, distances, way, at)
            for title, way in zip(titles, ways, strict=True)
        },
    )
