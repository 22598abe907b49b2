"""1,500 steps of descent against the textbook NumPy loop."""

import numpy as np

from thetalab.core import fit

from .tables import Array, problem
from .timing import seconds, timed, times

ALPHA, STEPS = 0.01, 1_500
CASES: list[tuple[str, int, int]] = [
    ("linear", 100, 2),
    ("linear", 100_000, 20),
    ("linear", 1_000_000, 20),
    ("logistic", 100, 2),
    ("logistic", 100_000, 20),
    ("logistic", 1_000_000, 20),
]


def textbook(X: Array, y: Array, model: str) -> Array:
    X = np.column_stack([np.ones(len(y)), X])
    theta = np.zeros(X.shape[1])
    for _ in range(STEPS):
        h = X @ theta if model == "linear" else 1 / (1 + np.exp(-(X @ theta)))
        theta = theta - ALPHA * (X.T @ (h - y)) / len(y)
    return theta


def row(model: str, m: int, n: int) -> list[str]:
    X, y = problem(m, n, model)
    slow, theta = timed(lambda: textbook(X, y, model))
    fast, ours = timed(
        lambda: fit(X, y, model=model, alpha=ALPHA, steps=STEPS, scaling="none").descent
    )
    np.testing.assert_allclose(list(ours.coefficients.values()), theta, rtol=1e-9)
    return [model, f"{m:,} × {n}", seconds(slow), seconds(fast), times(slow / fast)]


def table() -> list[list[str]]:
    return [["Model", "Size", "Textbook loop", "Theta Lab", "Speed-up"], *(row(*c) for c in CASES)]
