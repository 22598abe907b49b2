"""Logistic regression: h = g(θᵀx), and J is the cross-entropy."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np

from thetalab.core.base import (
    BLOCK_CELLS,
    EPSILON,
    Indices,
    Matrix,
    Separation,
    Vector,
    parallel_map,
    parallel_sum,
)
from thetalab.core.design import Block, ClassTarget
from thetalab.core.numerics import Summary, factorise

from .family import Family, Objective
from .separation import find_separation

# At this margin the wrong class has a probability too small for a double.
CERTAIN = 1000


class LogLoss(Objective):
    """J(θ) = 1/m Σ ln(1 + e^−margin), where a row's margin is θᵀx, negated for class 0."""

    def total(self, theta: Matrix, term: Callable[[Block, Matrix], Matrix]) -> Matrix:
        """The sum over the blocks of signed terms of `term(block, its margins)`."""
        beta = theta.dot(self.coordinates.to_working.T)
        return parallel_sum(lambda block: term(block, block.matvec(beta)), self.blocks)

    @property
    def blocks(self) -> list[Block]:
        return self.summary.design.signed_blocks

    def cost(self, theta: Matrix) -> Vector:
        # A few θ at a time, so that their margins stay in the cache.
        some = max(1, BLOCK_CELLS // self.blocks[0].terms.shape[1])
        loss = [
            self.total(theta[k : k + some], lambda _, margin: _log_loss(margin))
            for k in range(0, len(theta), some)
        ]
        return np.concatenate(loss) / self.m + self.penalty_cost(theta)

    def reach(self, theta: Vector, step: Vector) -> float:
        """The most that a step changes any row's margin; relatively, where it is past all doubt."""
        beta = np.stack([theta, step]) @ self.coordinates.to_working.T

        def most(block: Block) -> float:
            margin, change = block.matvec(beta)
            if margin.max() > CERTAIN:
                change /= np.maximum(1, margin / CERTAIN)
            return float(np.abs(change).max())

        return max(parallel_map(most, self.blocks))

    def gradient(self, theta: Matrix) -> Matrix:
        pull = self.total(
            theta, lambda block, margin: block.rmatvec(_wrong_class_probability(margin))
        )
        gradient: Matrix = np.dot(pull, self.coordinates.to_working) / -self.m
        return gradient + theta @ self.penalty.T @ self.penalty if self.ridge else gradient

    def weighted_factor(self, theta: Vector) -> Matrix:
        """R with RᵀR = Xᵀ diag(h(1 − h)) X on the working terms: least squares, with weights."""

        beta = theta[None] @ self.coordinates.to_working.T

        def weighted(block: Block) -> Block:
            root = np.exp(np.minimum(np.abs(block.matvec(beta)[0]), 600) / -2)
            return block.scaled(root / (1 + root * root))

        return factorise(weighted, self.blocks)

    def hessian_bound(self) -> Matrix:
        """h(1 − h) is at most ¼, which it is at θ = 0."""
        return self.with_penalty(self.summary.factor / 2)

    def separation(self) -> Separation | None:
        return find_separation(self.summary)

    def metrics(self, theta: Matrix, cost: Vector) -> dict[str, Vector]:
        def right(block: Block, margin: Matrix) -> Matrix:
            # h = ½ counts as class 1, and a block's first term is the sign of its row's class.
            count: Matrix = np.where(margin == 0, block.terms[0] > 0, margin > 0).sum(axis=1)
            return count

        loss = np.maximum(cost - self.penalty_cost(theta), 0)
        return {"log_loss": loss, "accuracy": self.total(theta, right) / self.m}


class Logistic(Family):
    name, target = "logistic", ClassTarget()
    objective: ClassVar[type[Objective]] = LogLoss
    quadratic = has_noise = False

    def hypothesis(self, z: Matrix) -> Matrix:
        return sigmoid(z)

    def slope(self, h: Matrix) -> Matrix:
        return h * (1 - h)

    def loss(self, z: Matrix, y: Vector) -> Matrix:
        return softplus(z * (1 - 2 * y))

    def error(self, loss: Vector) -> Vector:
        return loss

    def prediction_loss(self, h: Vector, y: Vector) -> Vector:
        loss: Vector = -np.log(np.maximum(np.where(y == 1, h, 1 - h), EPSILON))
        return loss

    def likeliest(self, h: Matrix) -> Indices:
        return (h >= 0.5).astype(np.intp)

    def scores(self, h: Vector, y: Vector) -> dict[str, float]:
        return {
            "log_loss": float(self.prediction_loss(h, y).mean()),
            "accuracy": float(np.mean(self.likeliest(h) == y)),
        }

    def unit(self, summary: Summary) -> float:
        return 1.0

    def statistics(self, summary: Summary, cost: float, parameters: int) -> dict[str, float]:
        shares = np.unique(summary.design.y, return_counts=True)[1] / summary.m
        baseline = -float(shares @ np.log(shares))
        return {"aic": 2 * summary.m * cost + 2 * parameters, "pseudo_r2": 1 - cost / baseline}


def sigmoid(z: Matrix) -> Matrix:
    return _wrong_class_probability(-z)


def softplus(z: Matrix) -> Matrix:
    """ln(1 + eᶻ), several times faster than `logaddexp`."""
    result: Matrix = np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))
    return result


def _log_loss(margin: Matrix) -> Vector:
    """Σ ln(1 + e^−margin) along each row. Overwrites its argument."""
    loss: Vector = -np.minimum(margin, 0).sum(axis=1)
    odds = np.exp(np.copysign(margin, -1, out=margin), out=margin)
    # ln(1 + a) + ln(1 + b) = ln(1 + a + b + ab): each fold halves the logarithms, the slow part.
    for _ in range(4 if odds.size > 4096 else 0):
        half = odds.shape[1] // 2
        a, b = odds[:, :half], odds[:, half : 2 * half]
        loss += np.log1p(odds[:, 2 * half :]).sum(axis=1)
        odds = a + b + a * b
    loss += np.log1p(odds).sum(axis=1)
    return loss


def _wrong_class_probability(margin: Matrix) -> Matrix:
    """g(−margin), the probability given to the wrong class. Overwrites its argument."""
    np.minimum(margin, 700, out=margin)
    np.exp(margin, out=margin)
    margin += 1
    return np.reciprocal(margin, out=margin)
