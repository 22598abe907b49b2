"""The exact fit with its standard errors, against the fastest peer that reaches the same θ."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.preprocessing import PolynomialFeatures

from thetalab.core import Problem, Recipe, dataset_of
from thetalab.core.comparison import standard_errors
from thetalab.core.data import Dataset, Numbers

from .tables import Array, problem, with_categories
from .timing import seconds, timed, times

# Above this, statsmodels and LinearRegression are many times slower than the rest and take minutes.
MOST_CELLS_FOR_ALL = 2_200_000


@dataclass(frozen=True)
class Case:
    m: int
    n: int
    frame: bool = False
    levels: tuple[int, ...] = ()
    degree: int = 1

    def __str__(self) -> str:
        parts = [f"{self.m:,} × {self.n}", "a DataFrame" * self.frame]
        parts += [f"a category of {count}" for count in self.levels]
        parts += [f"all products to degree {self.degree}"] * (self.degree > 1)
        return ", ".join(filter(None, parts))

    def data(self, model: str) -> tuple[Array | pd.DataFrame, Array]:
        X, y = problem(self.m, self.n, model)
        return (with_categories(X, self.levels) if self.frame or self.levels else X), y

    def expanded(self, X: Array | pd.DataFrame) -> Array | pd.DataFrame:
        if self.degree > 1:
            return PolynomialFeatures(self.degree, include_bias=False).fit_transform(X)
        return pd.get_dummies(X, drop_first=True, dtype=float) if self.levels else X


CASES = [
    Case(100, 2),
    Case(10_000, 10),
    Case(1_000_000, 2),
    Case(100_000, 20),
    Case(1_000_000, 20),
    Case(100_000, 200),
    Case(250_000, 45, frame=True),
    Case(500_000, 5, levels=(4, 12)),
    Case(200_000, 3, levels=(100,)),
    Case(300_000, 4, degree=3),
]


def peers(model: str, case: Case, X, y: Array, cells: int) -> dict[str, Callable[[], Array]]:
    """Only statsmodels gives standard errors, and the others are not charged for them."""

    def estimator(made, prepare=case.expanded):
        return lambda: np.append(made.fit(prepare(X), y).intercept_, made.coef_)

    def statsmodels():
        kind = sm.OLS if model == "linear" else sm.Logit
        fitted = kind(y, sm.add_constant(case.expanded(X))).fit(disp=0)
        return np.stack([fitted.params, fitted.bse])[0]

    family = "normal" if model == "linear" else "binomial"
    glum = GeneralizedLinearRegressor(family=family, alpha=0, gradient_tol=1e-8, drop_first=True)
    # glum takes categories as they are.
    found = {"glum": estimator(glum, (lambda X: X) if case.levels else case.expanded)}
    if cells <= MOST_CELLS_FOR_ALL:
        found["statsmodels"] = statsmodels
        found |= {"LinearRegression": estimator(LinearRegression())} if model == "linear" else {}
    if model == "linear":
        return found | {"Ridge, Cholesky": estimator(Ridge(0, solver="cholesky"))}
    newton = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8)
    return found | {"newton-cholesky": estimator(newton)}


def ours(model: str, case: Case, X, y: Array) -> Array:
    features = dataset_of(X).columns
    recipe = Recipe("y", tuple(features), model, case.degree, interactions=case.degree > 1)
    fitted = Problem.of(Dataset.of({**features, "y": Numbers(y)}), recipe)
    standard_errors(fitted)
    return fitted.exact_theta


def row(model: str, case: Case) -> list[str]:
    X, y = case.data(model)
    terms = np.asarray(case.expanded(X))
    mine, theta = timed(lambda: ours(model, case, X, y), 1)
    results = {}
    for name, peer in peers(model, case, X, y, terms.size).items():
        with warnings.catch_warnings(action="ignore"):
            results[name], theirs = timed(peer, 1)
        np.testing.assert_allclose(theirs, theta, atol=1e-5, err_msg=name)
    fastest = min(results, key=results.__getitem__)
    cells = [model, str(case), fastest, seconds(results[fastest]), seconds(mine)]
    floored = model == "linear" and case.m >= 100_000
    floor = times(mine / timed(lambda: terms.T @ terms, 0.5)[0]) if floored else ""
    return [*cells, times(results[fastest] / mine), floor]


def table() -> list[list[str]]:
    head = ["Model", "Table", "Fastest peer", "Its time", "Theta Lab", "Speed-up", "Over `X.T @ X`"]
    return [head, *(row(model, case) for model in ("linear", "logistic") for case in CASES)]
