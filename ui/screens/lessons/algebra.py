"""Exhibits on terms, ridge and the normal equation."""

import numpy as np

from thetalab.core.comparison import fit
from thetalab.core.evaluation import Validation, against_degree
from thetalab.core.teaching import ROWS, WIDTHS
from thetalab.core.teaching import race as run_race
from thetalab.files.samples import CURVE, HOUSES
from thetalab.present.charts.judgement import validation_figure
from thetalab.present.charts.lessons import race_figure
from thetalab.present.charts.stills import still
from thetalab.present.words.numbers import about, duration, number
from thetalab.present.words.verdict import sentence

from .exhibit import Exhibit, contours_of, table_of

RIDGES = (0.0, 1e-8, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1.0, 10.0, 100.0)
UNITS = {"acres": 1 / 43_560, "thousands of ft²": 1e-3, "m²": 0.09290304, "ft²": 1.0, "in²": 144.0}


def _errors(training: float, held_out: float) -> str:
    seen, unseen = number(training, 3), number(held_out, 3)
    return f"The typical error is {seen} on the training rows and {unseen} on rows held out."


def polynomial(degree: int) -> Exhibit:
    result = fit(table_of(CURVE), degree=degree)
    curve = against_degree(table_of(CURVE), result.problem.recipe)
    charts = {
        "The curve": still(result),
        "Error against degree": validation_figure(curve, "degree", "RMSE", degree),
    }
    return Exhibit(_errors(curve.training[degree - 1], curve.held_out[degree - 1]), charts)


def ridge(penalty: float) -> Exhibit:
    result = fit(table_of(CURVE), degree=12, ridge=penalty)
    curve = Validation(result.problem.design, result.problem.recipe).at_ridges(RIDGES)
    at = RIDGES.index(penalty)
    charts = {
        "Degree 12": still(result),
        "Error against λ": validation_figure(curve, "λ", "RMSE", penalty),
    }
    return Exhibit(_errors(curve.training[at], curve.held_out[at]), charts)


def normal(unit: str) -> Exhibit:
    houses, name = table_of(HOUSES), f"size in {unit}"
    table = {
        name: houses.numbers("size_sqft").values * UNITS[unit],
        "price": houses.numbers("price").values,
    }
    result = fit(table, "price", scaling="none", steps=200)
    assert result.exact is not None
    price = result.exact.predict({name: [2000 * UNITS[unit]]})[0]
    return Exhibit(
        f"The normal equation gives θ₁ = {number(result.exact.coefficients[name])}, and "
        f"{number(price)} for a house of 2,000 ft², as in every unit. Unscaled descent, "
        f"drawn after 200 steps, needs about {about(result.steps_needed)}.",
        {"The same line in any unit": still(result)},
    )


def singular(cause: str, remedy: str) -> Exhibit:
    few = cause == "Three rows"
    houses = table_of(HOUSES).take(slice(3 if few else None))
    table = {name: houses.numbers(name).values for name in houses.columns}
    table["size_m2"] = table["size_sqft"] * UNITS["m²"]
    features = ["size_sqft", "bedrooms", "age_years"] if few else ["size_sqft", "size_m2"]
    kept = features[: 1 if remedy == "Drop features" else None]
    result = fit(
        table,
        "price",
        features=kept,
        ridge=10.0 if remedy == "Ridge" else 0.0,
        scaling="whiten" if remedy == "Principal components" else None,
    )
    text, size = sentence(result), result.problem.coordinates.size
    if remedy == "Principal components":
        text = f"Only {size - 1} of the {len(kept)} components can vary here. "
        text += "In those alone, the cost has one minimum."
    contours = contours_of(result)
    return Exhibit(text, {contours.title: contours.figure(run=result.run)})


def race(steps: int) -> Exhibit:
    found = run_race(steps)
    descent, normal_equation = found.projected()
    ahead, widest = np.flatnonzero(normal_equation > descent), WIDTHS[len(found.descent) - 1]
    outcome = (
        f"descent pulls ahead by n = {WIDTHS[ahead[0]]:,}"
        if ahead.size
        else "the normal equation stays ahead throughout"
    )
    return Exhibit(
        f"Measured on this server with {ROWS:,} rows: at n = {widest:,}, {steps} steps took "
        f"{duration(found.descent[-1])} and the "
        f"normal equation {duration(found.normal_equation[-1])}. By the dotted lines, {outcome}.",
        {"Time against the number of features": race_figure(found)},
    )
