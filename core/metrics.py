"""How well each of several θ fits the rows."""

import numpy as np

from .arrays import Matrix, Vector
from .objectives import LeastSquares, Objective


def metrics_of(objective: Objective, theta: Matrix, cost: Vector) -> dict[str, Vector]:
    """R² and RMSE, or log-loss and accuracy, given J at each line of θ."""
    summary = objective.summary
    loss = np.maximum(cost - objective.penalty_cost(theta), 0)
    if isinstance(objective, LeastSquares):
        return {"r2": 1 - 2 * summary.m * loss / summary.total_squares, "rmse": np.sqrt(2 * loss)}
    # h = ½ counts as class 1, and a block's first line is the sign of its row's class.
    right = objective.total(
        theta,
        lambda block, margin: np.where(margin == 0, block.lines[0] > 0, margin > 0).sum(axis=1),
    )
    return {"log_loss": loss, "accuracy": right / summary.m}
