"""Softmax's exact fit with its standard errors, against scikit-learn at equal accuracy."""

import warnings

import numpy as np
from sklearn.linear_model import LogisticRegression

import thetalab

from .timing import seconds, timed, times

CASES = [(20_000, 10), (100_000, 20), (400_000, 12)]


def row(m: int, n: int, count: int) -> list[str]:
    random = np.random.default_rng([m, n, count])
    X = random.normal(size=(m, n)) + 0.7 * random.normal(size=(m, 1))
    scores = X @ random.normal(size=(n, count)) * 1.5 / np.sqrt(n)
    y = (scores + random.gumbel(size=(m, count))).argmax(axis=1)

    def ours():
        result = thetalab.fit(X, y, model="logistic", steps=0)
        return result.exact.coefficients, result.standard_errors

    mine, (theta, _) = timed(ours, 1)
    peers = {}
    for solver in ("newton-cholesky", "lbfgs"):
        # The loosest tolerance that reaches the same θ to 1e-5.
        for tolerance in 10.0 ** -np.arange(4, 11):
            peer = LogisticRegression(C=np.inf, solver=solver, tol=tolerance, max_iter=5_000)
            with warnings.catch_warnings(action="ignore"):
                took = timed(lambda peer=peer: peer.fit(X, y), 0.5)[0]
            theirs = np.column_stack([peer.intercept_, peer.coef_])
            if np.abs((theirs - theirs.mean(axis=0)).ravel() - list(theta.values())).max() < 1e-5:
                peers[solver] = took
                break
    fastest = min(peers, key=peers.__getitem__)
    cells = [f"{m:,} × {n}", str(count), fastest, seconds(peers[fastest]), seconds(mine)]
    return [*cells, times(peers[fastest] / mine)]


def table() -> list[list[str]]:
    head = ["Table", "Classes", "Faster solver", "Its time", "Theta Lab", "Speed-up"]
    return [head, *(row(m, n, count) for count in (3, 10) for m, n in CASES)]
