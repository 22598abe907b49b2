"""A finished model that stands without its rows: predictions, intervals and extrapolation."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from thetalab.core.base import Mask, Matrix, Refusal, Vector, column_norms, row_blocks, watched
from thetalab.core.comparison import (
    Comparison,
    covariance_root,
    critical_value,
    residual_deviation,
    t_freedom,
)
from thetalab.core.data import Column, Dataset, Labels, Recipe
from thetalab.core.design import Classes
from thetalab.core.families import Model
from thetalab.core.solvers import Descent


@dataclass(frozen=True)
class Input:
    """One of the file's columns, as the model knows it."""

    name: str
    kind: Literal["number", "date", "category"]
    typical: float | str
    low: float = 0.0
    high: float = 0.0
    whole: bool = False
    levels: tuple[str, ...] = ()

    def outside(self, data: Dataset) -> Mask:
        """The rows whose value is beyond the range that the fit saw."""
        if self.levels:
            return np.zeros(len(data), dtype=bool)
        values, slack = data.numbers(self.name).values, 1e-12 * max(-self.low, self.high)
        return (values < self.low - slack) | (values > self.high + slack)


@dataclass(frozen=True, eq=False)
class Uncertainty:
    root: Matrix
    """L with Cov(β) = LLᵀ, for the working coefficients β."""
    noise: float
    """The standard deviation of one case about the mean; 0 for logistic."""
    freedom: int | None


@dataclass(frozen=True, eq=False)
class Support:
    """Where the data were."""

    whitening: Matrix
    """A row's leverage is ‖its working terms · whitening‖²."""
    most_leverage: float
    relations: Matrix
    """Combinations of the working terms that stayed within ±1 in every row, being dependencies."""


@dataclass(frozen=True, eq=False)
class Predictions:
    """NaN where there is no value. For logistic, all intervals are for the probability."""

    value: Vector
    mean_interval: Matrix
    case_interval: Matrix
    leverage: Vector
    extrapolates: Mask


@dataclass(frozen=True, eq=False)
class Predictor:
    recipe: Recipe
    """With the automatic choices filled in."""
    settings: Descent
    inputs: tuple[Input, ...]
    classes: Classes | None
    rows: int
    coefficients: dict[str, float]
    exact: Model
    descent: Model
    uncertainty: Uncertainty | None
    support: Support

    def predict(self, data: Dataset) -> Predictions:
        data = self.exact.preparation.apply(data)
        usable = self.exact.usable(data)
        z, error, leverage, breach = np.full((4, len(data)), np.nan)
        with np.errstate(all="ignore"):
            for rows in watched(row_blocks(len(data), len(self.exact.basis))):
                terms = self.exact.basis.evaluate(data, rows)
                z[rows] = self.exact.beta @ terms
                leverage[rows] = column_norms(self.support.whitening.T @ terms) ** 2
                breach[rows] = np.abs(self.support.relations.T @ terms).max(axis=0, initial=0)
                if self.uncertainty:
                    error[rows] = column_norms(self.uncertainty.root.T @ terms)
            usable &= np.isfinite(z) & np.isfinite(self.exact.mean(z))
            z[~usable] = leverage[~usable] = np.nan
            # Off a dependency the data say nothing, so no interval holds there.
            error[breach > 1] = np.nan
            noise = self.uncertainty.noise if self.uncertainty else 0.0
            mean, case = (self.interval(z, spread) for spread in (error, np.hypot(error, noise)))
        outside = (leverage > self.support.most_leverage * (1 + 1e-9)) | (breach > 1)
        outside = usable & np.any([outside, *(item.outside(data) for item in self.inputs)], axis=0)
        model = self.exact
        return Predictions(model.mean(z), model.mean(mean), model.case(case), leverage, outside)

    def interval(self, centre: Vector, error: Vector) -> Matrix:
        """Lower and upper, as two terms."""
        critical = critical_value(self.uncertainty.freedom) if self.uncertainty else np.nan
        return np.stack([centre - critical * error, centre + critical * error])


def predictor_of(comparison: Comparison) -> Predictor:
    problem, exact = comparison.problem, comparison.exact
    if exact is None:
        raise Refusal(
            "The classes are separable, so no finite θ is best and there is no model to predict "
            "with. Add ridge, or drop the columns that the verdict names."
        )
    design, root = problem.design, covariance_root(problem)
    uncertainty = None
    if root is not None:
        noise = residual_deviation(problem) if problem.family.has_noise else 0.0
        uncertainty = Uncertainty(
            problem.exact.coordinates.to_working @ root, noise, t_freedom(problem)
        )
    positive = design.classes.positive if design.classes else None
    return Predictor(
        recipe=replace(problem.recipe, scaling=problem.scaling, positive=positive),
        settings=replace(
            comparison.settings, alpha=comparison.alpha, steps=comparison.descent.steps
        ),
        inputs=tuple(_input(name, column) for name, column in design.data.columns.items()),
        classes=design.classes,
        rows=design.m,
        coefficients=exact.coefficients,
        exact=exact.model,
        descent=comparison.descent.model,
        uncertainty=uncertainty,
        support=_support(comparison),
    )


def _input(name: str, column: Column) -> Input:
    if isinstance(column, Labels):
        commonest = max(column.counts, key=column.counts.__getitem__)
        return Input(name, "category", commonest, levels=tuple(column.counts))
    values = column.values[:: max(1, len(column.values) // 20_000)]
    whole, median = not (column.values % 1).any(), float(np.median(values))
    typical = float(round(median)) if whole else median
    if column.dates and not whole:
        # A moment that the file has can be shown in full; one between two of them may not be.
        typical = float(np.quantile(values, 0.5, method="nearest"))
    return Input(name, "date" if column.dates else "number", typical, *column.bounds, whole)


def _support(comparison: Comparison) -> Support:
    summary = comparison.problem.summary
    design, rank = summary.design, summary.rank
    whitening = comparison.problem.systems.orthonormal.to_working / np.sqrt(design.m)
    relations = rank.span @ rank.null
    most, slack = 0.0, 1e-9 * column_norms(summary.factor) @ np.abs(relations) / np.sqrt(design.m)
    for rows in watched(design.blocks):
        terms = design.basis.evaluate(design.data, rows)
        most = max(most, float(column_norms(whitening.T @ terms).max()) ** 2)
        slack = np.maximum(slack, 2 * np.abs(relations.T @ terms).max(axis=1))
    return Support(whitening, most, relations / np.maximum(slack, 1e-100))
