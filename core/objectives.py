"""The two costs. θ has one line for each run, so one call serves a whole grid of α."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .arrays import BLOCK_CELLS, Matrix, Rows, Vector
from .blocks import Block
from .factorisation import factorise
from .lazy import lazy
from .scaling import Coordinates
from .sharing import shared_map, shared_sum
from .summary import Summary

# At this margin the wrong class has a probability too small for a double.
CERTAIN = 1000


@dataclass(frozen=True, eq=False)
class _Cost:
    summary: Summary
    coordinates: Coordinates
    ridge: float

    @property
    def m(self) -> int:
        return self.summary.m

    @lazy
    def penalty(self) -> Matrix:
        """P with ½‖Pθ‖² = λ/2m Σⱼ≥₁ θⱼ²."""
        return self.coordinates.penalty(self.ridge / self.m)

    def penalty_cost(self, theta: Matrix) -> Vector:
        return _half_square(theta @ self.penalty.T)

    def batch_gradient(self, theta: Matrix, rows: Rows) -> Matrix:
        """The gradient as some of the rows see it."""
        design, to_working = self.summary.design, self.coordinates.to_working
        X, y = design.basis.evaluate(design.data, rows).T @ to_working, design.y[rows]
        h = self.hypothesis(theta @ X.T)
        return (h - y) @ X / len(y) + theta @ self.penalty.T @ self.penalty

    def hypothesis(self, z: Matrix) -> Matrix:
        return z

    def with_penalty(self, working_factor: Matrix) -> Matrix:
        """F with FᵀF = the Hessian in these coordinates, from a factor on the working terms."""
        data = working_factor @ self.coordinates.to_working / np.sqrt(self.m)
        return np.vstack([data, self.penalty])


class LeastSquares(_Cost):
    """J(θ) = ‖Xθ − y‖² / 2m, evaluated without touching the rows."""

    @lazy
    def factor(self) -> Matrix:
        return self.with_penalty(self.summary.factor)

    @lazy
    def target(self) -> Vector:
        return np.concatenate([self.summary.target / np.sqrt(self.m), np.zeros(len(self.penalty))])

    @lazy
    def hessian(self) -> Matrix:
        return self.factor.T @ self.factor

    @lazy
    def moment(self) -> Matrix:
        return self.target[None] @ self.factor

    def cost(self, theta: Matrix) -> Vector:
        # Through the factor, since θᵀHθ − 2bᵀθ + c cancels to noise near a good fit.
        return _half_square(theta @ self.factor.T - self.target)

    def excess(self, error: Matrix) -> Vector:
        """J(θ* + error) − J(θ*), with nothing to cancel."""
        return _half_square(error @ self.factor.T)

    def gradient(self, theta: Matrix) -> Matrix:
        gradient: Matrix = theta.dot(self.hessian) - self.moment
        return gradient

    def curvature(self, theta: Vector) -> Matrix:
        """F with FᵀF = the Hessian at θ."""
        return self.factor

    def steepest_curvature(self) -> Matrix:
        return self.factor


class LogLoss(_Cost):
    """J(θ) = 1/m Σ ln(1 + e^−margin), where a row's margin is θᵀx, negated for class 0."""

    def hypothesis(self, z: Matrix) -> Matrix:
        return sigmoid(z)

    def total(self, theta: Matrix, term: Callable[[Block, Matrix], Matrix]) -> Matrix:
        """The sum over the blocks of signed terms of `term(block, its margins)`."""
        beta = theta.dot(self.coordinates.to_working.T)
        return shared_sum(lambda block: term(block, block.combine(beta)), self.blocks)

    @property
    def blocks(self) -> list[Block]:
        return self.summary.design.signed_blocks

    def cost(self, theta: Matrix) -> Vector:
        # A few θ at a time, so that their margins stay in the cache.
        some = max(1, BLOCK_CELLS // self.blocks[0].lines.shape[1])
        loss = [
            self.total(theta[k : k + some], lambda _, margin: _log_loss(margin))
            for k in range(0, len(theta), some)
        ]
        return np.concatenate(loss) / self.m + self.penalty_cost(theta)

    def reach(self, theta: Vector, step: Vector) -> float:
        """The most that a step changes any row's margin; relatively, where it is past all doubt."""
        beta = np.stack([theta, step]) @ self.coordinates.to_working.T

        def most(block: Block) -> float:
            margin, change = block.combine(beta)
            if margin.max() > CERTAIN:
                change /= np.maximum(1, margin / CERTAIN)
            return float(np.abs(change).max())

        return max(shared_map(most, self.blocks))

    def gradient(self, theta: Matrix) -> Matrix:
        pull = self.total(theta, lambda block, margin: block.weigh(_doubt(margin)))
        gradient: Matrix = np.dot(pull, self.coordinates.to_working) / -self.m
        return gradient + theta @ self.penalty.T @ self.penalty if self.ridge else gradient

    def curvature(self, theta: Vector) -> Matrix:
        return self.with_penalty(self.weighted_factor(theta))

    def weighted_factor(self, theta: Vector) -> Matrix:
        """R with RᵀR = Xᵀ diag(h(1 − h)) X on the working terms: least squares, with weights."""

        beta = theta[None] @ self.coordinates.to_working.T

        def weighted(block: Block) -> Block:
            root = np.exp(np.minimum(np.abs(block.combine(beta)[0]), 600) / -2)
            return block.scaled(root / (1 + root * root))

        return factorise(weighted, self.blocks)

    def steepest_curvature(self) -> Matrix:
        """h(1 − h) is at most ¼, which it is at θ = 0."""
        return self.with_penalty(self.summary.factor / 2)


Objective = LeastSquares | LogLoss


def sigmoid(z: Matrix) -> Matrix:
    return _doubt(-z)


def softplus(z: Matrix) -> Matrix:
    """ln(1 + eᶻ), several times faster than `logaddexp`."""
    result: Matrix = np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))
    return result


def _log_loss(margin: Matrix) -> Vector:
    """Σ ln(1 + e^−margin) along each line. Overwrites its argument."""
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


def _doubt(margin: Matrix) -> Matrix:
    """g(−margin), the probability given to the wrong class. Overwrites its argument."""
    np.minimum(margin, 700, out=margin)
    np.exp(margin, out=margin)
    margin += 1
    return np.reciprocal(margin, out=margin)


def _half_square(residual: Matrix) -> Vector:
    half: Vector = np.einsum("ij,ij->i", residual, residual) / 2
    return half
