"""Softmax regression: a θₖ for each class, hₖ = exp(θₖᵀx) / Σⱼ exp(θⱼᵀx), and cross-entropy.

Scores and probabilities have the classes on their last axis but one, and the rows on their last.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from thetalab.core.base import (
    BLOCK_CELLS,
    EPSILON,
    Indices,
    Matrix,
    Separation,
    Vector,
    kronecker,
    parallel_map,
    parallel_sum,
    r_factor,
    watched,
)
from thetalab.core.design import Block
from thetalab.core.numerics import factorise

from .family import Objective
from .logistic import CERTAIN, Logistic
from .separated_classes import separated_classes


class CrossEntropy(Objective):
    """J(θ) = −1/m Σ ln h(the row's class), whose gradient is Xᵀ(H − Y)/m."""

    def total(self, theta: Matrix, term: Callable[[Block, Indices, Matrix], Matrix]) -> Matrix:
        """The sum over the blocks of `term(block, its classes, its scores)`."""
        beta = self._beta(theta)
        return parallel_sum(lambda part: term(*part, self._scores(part[0], beta)), self.blocks)

    @property
    def blocks(self) -> list[tuple[Block, Indices]]:
        return self.summary.design.coded_blocks

    def _beta(self, theta: Matrix) -> Matrix:
        beta: Matrix = theta.dot(self.coordinates.to_working.T)
        return beta.reshape(-1, len(self.summary.design.basis))

    def _scores(self, block: Block, beta: Matrix) -> Matrix:
        return block.matvec(beta).reshape(-1, self.summary.design.outputs, block.terms.shape[1])

    def _mean(self, theta: Matrix, each: Callable[[Matrix, Indices], Matrix]) -> Vector:
        # A few θ at a time, so that their scores stay in the cache.
        some = max(1, BLOCK_CELLS // (len(self.blocks[0][1]) * self.summary.design.outputs))
        parts = (theta[k : k + some] for k in range(0, len(theta), some))
        sums = [self.total(part, lambda _, y, z: each(z, y).sum(axis=-1)) for part in parts]
        return np.concatenate(sums) / self.m

    def cost(self, theta: Matrix) -> Vector:
        return self._mean(theta, _losses) + self.penalty_cost(theta)

    def gradient(self, theta: Matrix) -> Matrix:
        def pull(block: Block, y: Indices, z: Matrix) -> Matrix:
            errors, own = _normalised(z), (..., y, np.arange(len(y)))
            # h − 1 for the row's own class, as minus the others', which does not cancel.
            errors[own] = 0
            errors[own] = -errors.sum(axis=-2)
            return block.rmatvec(errors.reshape(-1, len(y))).reshape(len(z), -1)

        gradient: Matrix = np.dot(self.total(theta, pull), self.coordinates.to_working) / self.m
        return gradient + theta @ self.penalty.T @ self.penalty if self.ridge else gradient

    def reach(self, theta: Vector, step: Vector) -> float:
        """The most that a step moves two scores apart; relatively, where one is past all doubt."""
        beta = self._beta(np.stack([theta, step]))

        def most(part: tuple[Block, Indices]) -> float:
            z, change = self._scores(part[0], beta)
            if np.ptp(z) > CERTAIN:
                change = (change - _own(change, part[1])) / np.maximum(
                    1, (_own(z, part[1]) - z) / CERTAIN
                )
            return float(np.ptp(change, axis=0).max())

        return max(parallel_map(most, self.blocks))

    def weighted_factor(self, theta: Vector) -> Matrix:
        beta, others = self._beta(theta[None]), self.summary.design.outputs - 1

        def weighted(part: tuple[Block, Indices]) -> Pairs:
            h = _normalised(self._scores(part[0], beta)[0])
            return Pairs(part[0], np.sqrt(np.maximum(h, 1e-130)))

        against_last = np.column_stack([np.eye(others), -np.ones(others)])
        return factorise(weighted, self.blocks) @ kronecker(against_last, np.eye(beta.shape[1]))

    @property
    def plain_factor(self) -> Matrix:
        return kronecker(np.eye(self.summary.design.outputs), self.summary.factor)

    def hessian_bound(self) -> Matrix:
        """diag(h) − hhᵀ has no eigenvalue above ½ (Böhning, 1992)."""
        return self.with_penalty(self.plain_factor / np.sqrt(2))

    def separation(self) -> Separation | None:
        return separated_classes(self.summary)

    def metrics(self, theta: Matrix, cost: Vector) -> dict[str, Vector]:
        accuracy = self._mean(theta, lambda z, y: z.argmax(axis=-2) == y)
        return {"log_loss": np.maximum(cost - self.penalty_cost(theta), 0), "accuracy": accuracy}


@dataclass(frozen=True, eq=False)
class Pairs:
    """Some rows' Hessian, with the last class's θ held at 0.

    Each two classes j and k add Xᵀ diag(hⱼhₖ) X in the direction θⱼ − θₖ, so nothing cancels.
    """

    block: Block
    roots: Matrix
    """√h."""

    def _weighted(self) -> Iterator[tuple[int, int, Block]]:
        for j, k in watched(list(combinations(range(len(self.roots)), 2))):
            yield j, k, self.block.scaled(self.roots[j] * self.roots[k])

    def gram(self) -> Matrix:
        count, size = len(self.roots), self.block.size
        gram = np.zeros((count, size, count, size))
        for j, k, weighted in self._weighted():
            gram[j, :, k] = gram[k, :, j] = -weighted.gram()
        gram[np.arange(count), :, np.arange(count)] = -gram.sum(axis=2)
        return gram[:-1, :, :-1].reshape((count - 1) * size, -1)

    def dense(self) -> Matrix:
        unit = np.eye(len(self.roots))[:, :-1]
        parts = (
            kronecker(unit[j] - unit[k], r_factor(w.dense().T)) for j, k, w in self._weighted()
        )
        return np.vstack(list(parts)).T


class Softmax(Logistic):
    name, objective = "softmax", CrossEntropy

    def hypothesis(self, z: Matrix) -> Matrix:
        return _normalised(z.copy())

    def loss(self, z: Matrix, y: Vector) -> Matrix:
        return _losses(z.copy(), y.astype(np.intp))

    def prediction_loss(self, h: Matrix, y: Vector) -> Vector:
        return -np.log(np.maximum(_own(h, y.astype(np.intp)), EPSILON))

    def likeliest(self, h: Matrix) -> Indices:
        best: Indices = h.argmax(axis=0)
        return best

    def left_out(self, z: Matrix, y: Vector, reach: Matrix) -> tuple[Matrix, Matrix]:
        """By Woodbury's identity, which takes a small system for each row."""
        h, unit, each = self.hypothesis(z).T[:, :, None], np.eye(len(z)), reach.transpose(2, 0, 1)
        spread = each @ each.transpose(0, 2, 1)
        slack = (1 + 1e-12) * unit - h * (spread - h.transpose(0, 2, 1) @ spread)
        residual = np.linalg.solve(slack, unit[y.astype(np.intp), :, None] - h).astype(np.float64)
        return z - (spread @ residual)[..., 0].T, residual[..., 0].T


def _own(values: Matrix, y: Indices) -> Matrix:
    """Each row's value for its own class."""
    return values[..., y, np.arange(len(y))]


def _normalised(z: Matrix) -> Matrix:
    """Softmax. Overwrites its argument."""
    z -= z.max(axis=-2, keepdims=True)
    np.exp(z, out=z)
    z *= 1 / z.sum(axis=-2, keepdims=True)
    return z


def _losses(z: Matrix, y: Indices) -> Matrix:
    """−ln h(the row's class). Overwrites its argument."""
    z -= z.max(axis=-2, keepdims=True)
    own = _own(z, y)
    np.exp(z, out=z)[..., y, np.arange(len(y))] = np.expm1(own)
    loss: Matrix = np.log1p(z.sum(axis=-2)) - own
    return loss
