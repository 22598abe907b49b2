"""All three curves of the Overfitting tab, against scikit-learn on the same folds and settings."""

import time

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss, root_mean_squared_error
from sklearn.preprocessing import StandardScaler

from thetalab.core import Problem, Recipe, dataset_of
from thetalab.core.evaluation import Validation, against_degree

from .tables import correlated
from .timing import seconds, times

CASES = [("logistic", 100_000, 20), ("linear", 1_000_000, 20)]


def peer_error(model: str, X, y, training, held, ridge: float = 0.0, degree: int = 1) -> float:
    def terms(rows):
        return np.hstack([(X[rows] - X.mean(axis=0)) ** power for power in range(1, degree + 1)])

    scaler = StandardScaler()
    seen, unseen = scaler.fit_transform(terms(training)), scaler.transform(terms(held))
    if model == "linear":
        fitted = Ridge(ridge, solver="cholesky").fit(seen, y[training])
        root_mean_squared_error(y[training], fitted.predict(seen))
        return root_mean_squared_error(y[held], fitted.predict(unseen))
    peer = LogisticRegression(C=1 / ridge if ridge else np.inf, solver="newton-cholesky")
    log_loss(y[training], peer.fit(seen, y[training]).predict_proba(seen))
    return log_loss(y[held], peer.predict_proba(unseen))


def row(model: str, m: int, n: int) -> list[str]:
    frame, y = correlated(m, n, 0.5, model)
    dataset, recipe = dataset_of(frame.assign(y=y)), Recipe("y", tuple(frame), model)
    design, X = Problem.of(dataset, recipe).design, frame.to_numpy()
    started = time.perf_counter()
    folds = Validation(design, recipe)
    ridges, degrees, sizes = (
        folds.against_ridge(),
        against_degree(dataset, recipe),
        folds.against_rows(),
    )
    mine, started, errors = time.perf_counter() - started, time.perf_counter(), []
    for k, held in enumerate(folds.rows):
        training = folds.training_rows(k)
        errors.append([peer_error(model, X, y, training, held, ridge) for ridge in ridges.settings])
        for degree in degrees.settings:
            peer_error(model, X, y, training, held, degree=int(degree))
        for size in sizes.settings:
            peer_error(
                model, X, y, np.random.default_rng(k).permutation(training)[: int(size)], held
            )
    theirs = time.perf_counter() - started
    np.testing.assert_allclose(np.mean(errors, axis=0), ridges.held_out, rtol=1e-4)
    return [model, f"{m:,} × {n}", seconds(theirs), seconds(mine), times(theirs / mine)]


def table() -> list[list[str]]:
    return [
        ["Model", "Table", "scikit-learn", "Theta Lab", "Speed-up"],
        *(row(*case) for case in CASES),
    ]
