"""Logistic descent with nothing chosen, on correlated columns, against an exact fit."""

import numpy as np
from sklearn.linear_model import LogisticRegression

import thetalab

from .tables import correlated
from .timing import cold, seconds, times


def row(m: int, n: int, rho: float) -> list[str]:
    def ours(X, y):
        result = thetalab.fit(X, y, model="logistic")
        return result.verdict, result.problem.scaling, result.descent.steps

    X, y = correlated(m, n, rho, "logistic")
    peer = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8)
    theirs, (mine, (verdict, scaling, steps)) = cold(peer.fit, X, y)[0], cold(ours, X, y, rounds=3)
    cells = [f"{m:,} × {n} at {rho}", f"`{scaling}`", f"{steps:,}", f"`{verdict}`"]
    return [*cells, seconds(mine), seconds(theirs), times(mine / theirs)]


def table() -> list[list[str]]:
    head = [
        "Table",
        "Scaling",
        "Steps",
        "Verdict",
        "Both methods",
        "`newton-cholesky`",
        "Time taken",
    ]
    return [head, row(400_000, 12, 0.97), row(400_000, 12, 0.6), row(50_000, 30, 0.9)]
