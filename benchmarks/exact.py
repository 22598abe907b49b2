"""The exact fit with its standard errors, against the fastest peer that reaches the same θ."""

import warnings
from collections.abc import Callable

import numpy as np
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge

from core import Problem, Recipe, dataset_of
from core.dataset import Dataset, Numbers
from core.inference import standard_errors
from core.recipe import ModelKind

from .timing import Array, problem, seconds, timed, times

SIZES = [(100, 2), (100_000, 20), (1_000_000, 20), (300_000, 7), (100_000, 200)]


def peers(model: ModelKind, X: Array, y: Array) -> dict[str, Callable[[], Array]]:
    """Only statsmodels gives standard errors, and the others are not charged for them."""

    def estimator(made):
        return lambda: np.append(made.fit(X, y).intercept_, made.coef_)

    family = "normal" if model == "linear" else "binomial"
    found = {
        "glum": estimator(GeneralizedLinearRegressor(family=family, alpha=0, gradient_tol=1e-8))
    }
    if X.size <= 2_100_000:  # Many times slower than the rest, and minutes at the larger sizes.
        kind = sm.OLS if model == "linear" else sm.Logit
        found["statsmodels"] = lambda: kind(y, sm.add_constant(X)).fit(disp=0).params
        found |= {"LinearRegression": estimator(LinearRegression())} if model == "linear" else {}
    if model == "linear":
        return found | {"Ridge, Cholesky": estimator(Ridge(0, solver="cholesky"))}
    return found | {
        "newton-cholesky": estimator(
            LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8)
        )
    }


def ours(model: ModelKind, X: Array, y: Array) -> Array | None:
    features = dataset_of(X).columns
    fitted = Problem.of(
        Dataset.of({**features, "y": Numbers(y)}), Recipe("y", tuple(features), model)
    )
    standard_errors(fitted)
    return fitted.exact_theta


def row(model: ModelKind, m: int, n: int) -> list[str]:
    X, y = problem(m, n, model)
    mine, theta = timed(lambda: ours(model, X, y), 1)
    results = {}
    for name, peer in peers(model, X, y).items():
        with warnings.catch_warnings(action="ignore"):
            results[name], theirs = timed(peer, 0.7)
        np.testing.assert_allclose(theirs, theta, atol=1e-5, err_msg=name)
    fastest = min(results, key=results.__getitem__)
    floor = times(mine / timed(lambda: X.T @ X, 0.5)[0]) if model == "linear" and m > 100 else ""
    return [
        model,
        f"{m:,} × {n}",
        fastest,
        seconds(results[fastest]),
        seconds(mine),
        times(results[fastest] / mine),
        floor,
    ]


def table() -> list[list[str]]:
    head = [
        "Model",
        "Size",
        "Fastest peer",
        "Its time",
        "Theta Lab",
        "Speed-up",
        "Time over `X.T @ X`",
    ]
    return [head, *(row(model, m, n) for model in ("linear", "logistic") for m, n in SIZES)]
