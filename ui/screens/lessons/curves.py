"""Exhibits on curves: that they are linear in θ, that they can overfit, and ridge."""

from functools import cache

import numpy as np

from thetalab.core.comparison import Comparison, fit
from thetalab.core.data import Dataset
from thetalab.core.evaluation import Curve, Validation
from thetalab.files.samples import CURVE
from thetalab.present.charts.judgement import validation_figure
from thetalab.present.charts.lessons import with_held_rows
from thetalab.present.charts.stills import still
from thetalab.present.words.numbers import number
from thetalab.present.words.tables import equation

from .exhibit import Exhibit, as_yours, table_of

DEGREES = range(1, 13)
RIDGES = (0.0, 1e-8, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1.0, 10.0, 100.0)
HELD_EVERY = 3


def _errors(training: float, held_out: float) -> str:
    seen, unseen = number(training, 3), number(held_out, 3)
    return f"The typical error is {seen} on the training rows and {unseen} on rows held out."


def polynomial(degree: int) -> Exhibit:
    result = fit(table_of(CURVE), degree=degree)
    problem = result.problem
    return Exhibit(
        f"{equation(problem, np.asarray(problem.exact_theta))}. Each power is one more column.",
        {"The curve": still(result)},
    )


@cache
def _split() -> tuple[list[Comparison], Dataset, Curve]:
    """A fit of each degree to two rows in three, the other rows, and the errors on both."""
    table = table_of(CURVE)
    aside = np.arange(len(table)) % HELD_EVERY == 1
    training, held = (table.take(np.flatnonzero(rows)) for rows in (~aside, aside))
    fits = [fit(training, degree=degree).tested_on(held, "") for degree in DEGREES]
    scores = (one.held_out for one in fits)
    seen, unseen = np.array([(one.training["rmse"], one.error) for one in scores if one]).T
    return fits, held, Curve(tuple(DEGREES), seen, unseen, np.stack([unseen, unseen]))


def overfitting(degree: int) -> Exhibit:
    (fits, held, curve), at = _split(), DEGREES.index(degree)
    x, y = (held.numbers(name).values for name in held.columns)
    charts = {
        "Fitted to the grey rows": with_held_rows(as_yours(still(fits[at]), "The fit"), x, y),
        "Error against degree": validation_figure(curve, "degree", "RMSE", degree),
    }
    return Exhibit(_errors(curve.training[at], curve.held_out[at]), charts)


@cache
def _against_ridge() -> Curve:
    problem = fit(table_of(CURVE), degree=12, steps=0).problem
    return Validation(problem.design, problem.recipe).at_ridges(RIDGES)


def ridge(penalty: float) -> Exhibit:
    curve, at = _against_ridge(), RIDGES.index(penalty)
    charts = {
        "Degree 12": as_yours(still(fit(table_of(CURVE), degree=12, ridge=penalty)), "The fit"),
        "Error against λ": validation_figure(curve, "λ", "RMSE", penalty),
    }
    return Exhibit(_errors(curve.training[at], curve.held_out[at]), charts)
