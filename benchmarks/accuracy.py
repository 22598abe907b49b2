"""Correct digits in the worst coefficient of each NIST StRD linear regression set."""

import json
import warnings

import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

from tests.support import REFERENCE
from thetalab.core import fit


def digits(found, certified) -> str:
    found, certified = np.array(list(found), float), np.array(certified, float)
    if not certified.any():
        return "—"
    error = np.abs(found / certified - 1).max()
    return f"{np.clip(-np.log10(max(error, 1e-15)), 0, 15) + 0.0:.1f}"


def row(name: str, case: dict) -> list[str]:
    frame = pd.read_csv(REFERENCE / "nist" / case["file"]).astype(float)
    intercept = case["intercept"]
    ours = fit(frame, case["target"], degree=case["degree"], intercept=intercept, steps=0)
    X = np.hstack([frame[case["predictors"]] ** power for power in range(1, case["degree"] + 1)])
    y, design = frame[case["target"]], sm.add_constant(X) if intercept else X
    with warnings.catch_warnings(action="ignore"):
        peer, learner = sm.OLS(y, design).fit(), LinearRegression(fit_intercept=intercept).fit(X, y)
    fits = (
        ours.exact.coefficients.values(),
        peer.params,
        np.append([learner.intercept_] * intercept, learner.coef_),
        np.linalg.pinv(design.T @ design) @ design.T @ y,
    )
    errors = (digits(e, case["coefficient_sd"]) for e in (ours.standard_errors.values(), peer.bse))
    return [name, *(digits(theta, case["coefficients"]) for theta in fits), *errors]


def table() -> list[list[str]] | None:
    if not (certified := REFERENCE / "nist" / "certified.json").exists():
        return None
    head = [
        "Set",
        "Theta Lab",
        "statsmodels",
        "scikit-learn",
        "`pinv(XᵀX)`",
        "Errors: Theta Lab",
        "Errors: statsmodels",
    ]
    return [head, *(row(*item) for item in json.loads(certified.read_text()).items())]
