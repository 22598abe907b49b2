"""`thetalab.fit` to θ and its standard errors, against the fastest peer that reaches the same θ."""

import warnings
from collections.abc import Callable

import numpy as np
import pandas as pd
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge

import thetalab

from .tables import Array, correlated
from .timing import cold, seconds, times

# Rows and columns are drawn from these ranges afresh at each run. The last number is of levels.
SMALL = [((50, 200), (2, 4), 0), ((1_000, 3_000), (5, 12), 0)]
LONG = [
    ((20_000, 30_000), (5, 12), 0),
    ((20_000, 50_000), (40, 100), 0),
    ((80_000, 150_000), (10, 30), 0),
    ((100_000, 200_000), (3, 8), 30),
    ((300_000, 400_000), (3, 6), 0),
    ((300_000, 400_000), (12, 40), 0),
]
SAME_THETA = 1e-5


def expanded(X: pd.DataFrame) -> pd.DataFrame:
    return X if X.dtypes.eq(float).all() else pd.get_dummies(X, drop_first=True, dtype=float)


def peers(model: str, small: bool) -> dict[str, Callable[[pd.DataFrame, Array], Array]]:
    """Only statsmodels gives standard errors, and the others are not charged for them."""

    def estimator(made, prepare=expanded):
        return lambda X, y: np.append(made.fit(prepare(X), y).intercept_, made.coef_)

    def statsmodels(X, y):
        fitted = (sm.OLS if model == "linear" else sm.Logit)(y, sm.add_constant(X)).fit(disp=0)
        return np.stack([fitted.params, fitted.bse])[0]

    if small:
        return {"statsmodels": statsmodels}
    family = "normal" if model == "linear" else "binomial"
    glum = GeneralizedLinearRegressor(family=family, alpha=0, gradient_tol=1e-8, drop_first=True)
    # glum takes categories as they are.
    found = {"glum": estimator(glum, lambda X: X)}
    if model == "linear":
        cholesky = Ridge(0, solver="cholesky")
        return found | {
            "LinearRegression": estimator(LinearRegression()),
            "Ridge, Cholesky": estimator(cholesky),
        }
    for solver in ("newton-cholesky", "lbfgs"):
        found[solver] = estimator(
            LogisticRegression(C=np.inf, solver=solver, tol=1e-8, max_iter=999)
        )
    return found


def row(model: str, rows: tuple[int, int], columns: tuple[int, int], levels: int) -> list[str]:
    random = np.random.default_rng()
    m, n = (int(random.integers(*ends, endpoint=True)) for ends in (rows, columns))
    rho = round(random.uniform(0.5, 0.95), 2)
    X, y = correlated(m, n, rho, model, levels)

    def ours(X: pd.DataFrame, y: Array) -> Array:
        result = thetalab.fit(X, y, model=model)
        assert result.standard_errors
        return np.array(list(result.exact.coefficients.values()))

    (mine, theta), results = cold(ours, X, y), {}
    for name, peer in peers(model, m < 20_000).items():
        with warnings.catch_warnings(action="ignore"):
            took, theirs = cold(peer, X, y)
        results |= {name: took} if np.abs(theirs - theta).max() < SAME_THETA else {}
    fastest = min(results, key=results.__getitem__)
    shape = f"{m:,} × {n} at {rho}" + f", a category of {levels}" * bool(levels)
    return [
        model,
        shape,
        fastest,
        seconds(results[fastest]),
        seconds(mine),
        times(results[fastest] / mine),
    ]


def table() -> list[list[str]]:
    head = [
        "Model",
        "Table, and its correlation",
        "Fastest peer",
        "Its time",
        "Theta Lab",
        "Speed-up",
    ]
    return [head, *(row(model, *case) for model in ("linear", "logistic") for case in SMALL + LONG)]
