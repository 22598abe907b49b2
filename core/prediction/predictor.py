"""A finished model that stands without its rows: predictions, intervals and extrapolation."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from thetalab.core.base import Mask, Matrix, Refusal, Vector, column_norms, row_blocks, watched
from thetalab.core.comparison import (
    Comparison,
    Problem,
    column_order,
    critical_value,
    fitted_and_spread,
    residual_deviation,
    t_freedom,
    unseen_of,
    working_root,
)
from thetalab.core.data import Column, Dataset, Labels, Recipe
from thetalab.core.design import Classes, SeveralClasses, TwoClasses
from thetalab.core.families import Model
from thetalab.core.solvers import Descent

from .coverage import Shortfall, residual_quantiles, shortfalls_of, unseen_residuals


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
    rank: int = 0
    """By importance, from 0."""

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
    residuals: tuple[float, float] | None = None
    """Under ridge: the quantiles of held-out residuals that bound one case."""
    shortfalls: tuple[Shortfall, ...] = ()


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
    breaks_dependency: Mask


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
    target_sign: int = -1
    """1 if the target was always above 0, and 0 if it was never below."""
    separable: bool = False
    """Whether no θ is best, so that descent's stands in. It is then only for export."""

    @property
    def ranked(self) -> list[Input]:
        return sorted(self.inputs, key=lambda item: item.rank)

    def of_class(self, level: str) -> "Predictor":
        """Of several classes, as a model of one against the rest."""
        assert self.classes
        exact, descent = (
            m.of_output(self.classes.levels.index(level)) for m in (self.exact, self.descent)
        )
        return replace(self, classes=TwoClasses(level, None), exact=exact, descent=descent)

    def predict(self, data: Dataset) -> Predictions:
        """Of several classes, for each row's likeliest."""
        model = (
            self.exact.of_output(None) if isinstance(self.classes, SeveralClasses) else self.exact
        )
        data = self.exact.preparation.apply(data)
        usable = self.exact.usable(data)
        z, error, leverage, breach = np.full((4, len(data)), np.nan)
        with np.errstate(all="ignore"):
            for rows in watched(row_blocks(len(data), model.beta.size)):
                terms = self.exact.basis.evaluate(data, rows)
                z[rows] = model.score(model.beta @ terms)
                leverage[rows] = column_norms(self.support.whitening.T @ terms) ** 2
                breach[rows] = np.abs(self.support.relations.T @ terms).max(axis=0, initial=0)
                if self.uncertainty:
                    error[rows] = column_norms(
                        self.uncertainty.root.T @ model.score_gradients(terms)
                    )
            usable &= np.isfinite(z) & np.isfinite(model.mean(z))
            z[~usable] = leverage[~usable] = np.nan
            # Off a dependency the data say nothing, so no interval holds there.
            error[breach > 1] = np.nan
            noise = self.uncertainty.noise if self.uncertainty else 0.0
            mean, case = (self.interval(z, spread) for spread in (error, np.hypot(error, noise)))
            if self.uncertainty and self.uncertainty.residuals:
                case = z + np.array(self.uncertainty.residuals)[:, None] + 0 * error
        outside = (leverage > self.support.most_leverage * (1 + 1e-9)) | (breach > 1)
        outside = usable & np.any([outside, *(item.outside(data) for item in self.inputs)], axis=0)
        return Predictions(
            model.mean(z), model.mean(mean), model.case(case), leverage, outside, breach > 1
        )

    def interval(self, centre: Vector, error: Vector) -> Matrix:
        """Lower and upper, as two terms."""
        critical = critical_value(self.uncertainty.freedom) if self.uncertainty else np.nan
        return np.stack([centre - critical * error, centre + critical * error])


def predictor_of(comparison: Comparison) -> Predictor:
    require_finite(predictor := predictor_to_export(comparison))
    return predictor


def require_finite(predictor: Predictor) -> None:
    if predictor.separable:
        raise Refusal(
            "The classes are separable, so no finite θ is best and there is no model to predict "
            "with. Add ridge, or drop the columns that separate them."
        )


def predictor_to_export(comparison: Comparison) -> Predictor:
    problem, exact = comparison.problem, comparison.exact or comparison.descent
    design, ranks = problem.design, {name: k for k, name in enumerate(column_order(problem))}
    positive = design.classes.positive if isinstance(design.classes, TwoClasses) else None
    return Predictor(
        recipe=replace(problem.recipe, scaling=problem.scaling, positive=positive),
        settings=replace(
            comparison.settings, alpha=comparison.alpha, steps=comparison.descent.steps
        ),
        inputs=tuple(replace(_input(n, c), rank=ranks[n]) for n, c in design.data.columns.items()),
        classes=design.classes,
        rows=design.m,
        coefficients=exact.coefficients,
        exact=exact.model,
        descent=comparison.descent.model,
        uncertainty=_uncertainty(problem),
        support=_support(comparison),
        target_sign=int(np.sign(design.actual.min())),
        separable=comparison.exact is None,
    )


def _uncertainty(problem: Problem) -> Uncertainty | None:
    root, freedom = working_root(problem), t_freedom(problem)
    if root is None or not problem.family.has_noise:
        return None if root is None else Uncertainty(root, 0.0, freedom)
    residuals = unseen_residuals(problem)
    scored, quantiles = ~np.isnan(residuals), None
    if not problem.recipe.ridge:
        noise, spread = residual_deviation(problem), fitted_and_spread(problem)[1][scored]
        # A row's held-out residual has the variance σ²/(1 − its leverage).
        reach = critical_value(freedom) * noise / np.sqrt(np.maximum(1 - spread, 1e-12))
        covered = np.abs(residuals[scored]) <= reach + 1e-9 * problem.summary.target_deviation
    elif quantiles := residual_quantiles(problem):
        noise = float(np.sqrt(np.mean(residuals[scored] ** 2)))
        covered = (quantiles[0] <= residuals[scored]) & (residuals[scored] <= quantiles[1])
    elif scored.any():
        # Too few rows for quantiles, so their spread stands in.
        return Uncertainty(root, float(np.sqrt(np.mean(residuals[scored] ** 2))), freedom)
    else:
        return None
    missed = shortfalls_of(unseen_of(problem).predicted[scored], covered) if scored.any() else ()
    return Uncertainty(root, noise, freedom, quantiles, missed)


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
