"""Exhibits on the normal equation."""

from functools import cache

import numpy as np

from thetalab.core.comparison import fit
from thetalab.core.teaching import ROWS, WIDTHS, Race
from thetalab.core.teaching import race as run_race
from thetalab.files.samples import HOUSES
from thetalab.present.charts.lessons import race_figure
from thetalab.present.charts.stills import still
from thetalab.present.words.numbers import about, duration, number
from thetalab.present.words.verdict import sentence

from .exhibit import Exhibit, contours_of, table_of

UNITS = {"acres": 1 / 43_560, "thousands of ft²": 1e-3, "m²": 0.09290304, "ft²": 1.0, "in²": 144.0}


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


@cache
def _measured() -> Race:
    return run_race(30)


def race(steps: int) -> Exhibit:
    found = _measured().at(steps)
    descent, normal_equation = found.projected()
    ahead, widest = np.flatnonzero(normal_equation > descent), WIDTHS[len(found.descent) - 1]
    outcome = (
        f"descent pulls ahead by n = {WIDTHS[ahead[0]]:,}"
        if ahead.size
        else "the normal equation stays ahead throughout"
    )
    return Exhibit(
        f"Measured on this server with {ROWS:,} rows: at n = {widest:,}, {steps:,} steps take "
        f"{duration(found.descent[-1])} and the "
        f"normal equation {duration(found.normal_equation[-1])}. By the dotted lines, {outcome}.",
        {"Time against the number of features": race_figure(found)},
    )
