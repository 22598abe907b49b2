"""The course's formulas, written out on the rows. Nothing here uses Theta Lab."""

import numpy as np


def scaled_design(X, scaling, intercept=True):
    spread = {"none": 1, "range": np.ptp(X, axis=0), "mean-range": np.ptp(X, axis=0)}
    centred = intercept and scaling not in ("none", "range")
    Z = (X - X.mean(axis=0) * centred) / spread.get(scaling, X.std(axis=0, ddof=1))
    return np.column_stack([np.ones(len(X)), Z]) if intercept else Z


def penalised(Z, intercept=True):
    return np.arange(Z.shape[1]) >= intercept


def gradient(Z, y, theta, model="linear", ridge=0.0, intercept=True, rows=slice(None)):
    z = Z[rows] @ theta
    h = z if model == "linear" else 1 / (1 + np.exp(-z))
    return Z[rows].T @ (h - y[rows]) / len(z) + ridge / len(y) * theta * penalised(Z, intercept)


def cost(Z, y, theta, model="linear", ridge=0.0, intercept=True):
    z = Z @ theta
    loss = (z - y) ** 2 / 2 if model == "linear" else np.logaddexp(0, z) - y * z
    return loss.mean() + ridge / (2 * len(y)) * (theta[penalised(Z, intercept)] ** 2).sum()


def iterates(Z, y, alpha, steps, whiten=False, **problem):
    """Plain descent on whitened terms is, in standardised units, descent with H⁻¹ in front."""
    metric = np.eye(Z.shape[1])
    if whiten:
        ridge = problem.get("ridge", 0) * np.diag(penalised(Z, problem.get("intercept", True)))
        metric = np.linalg.inv((Z.T @ Z + ridge) / len(y))
    path = [np.zeros(Z.shape[1])]
    for _ in range(steps):
        path.append(path[-1] - alpha * metric @ gradient(Z, y, path[-1], **problem))
    return np.array(path)
