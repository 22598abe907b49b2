"""Linear regression: h = θᵀx, and J is half the mean squared error."""

import math

import numpy as np

from thetalab.core.base import Finding, Matrix, UncentredRSquared, Vector, lazy
from thetalab.core.design import NumericTarget
from thetalab.core.numerics import Summary

from .family import Family, Objective, half_square
from .log_target import smearing, squared_error


class LeastSquares(Objective):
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
        return half_square(theta @ self.factor.T - self.target)

    def gradient(self, theta: Matrix) -> Matrix:
        gradient: Matrix = theta.dot(self.hessian) - self.moment
        return gradient

    def weighted_factor(self, theta: Vector) -> Matrix:
        return self.summary.factor

    def hessian_bound(self) -> Matrix:
        return self.factor

    def gap(self, theta: Matrix, cost: Vector, optimum: Vector, least: float) -> Vector:
        # From the error in θ, so that nothing has to cancel.
        return np.maximum(half_square((theta - optimum) @ self.factor.T), 1e-30 * float(cost[0]))

    def metrics(self, theta: Matrix, cost: Vector) -> dict[str, Vector]:
        if (design := self.summary.design).logged:
            beta = theta @ self.coordinates.to_working.T
            error = squared_error(design, beta, smearing(design, beta))
            return {"r2": 1 - error / design.actual.var(), "rmse": np.sqrt(error)}
        loss = np.maximum(cost - self.penalty_cost(theta), 0)
        r2 = 1 - 2 * self.m * loss / self.summary.total_squares
        return {"r2": r2, "rmse": self.family.error(loss)}


class Linear(Family):
    name, target, objective = "linear", NumericTarget(), LeastSquares
    quadratic = has_noise = True

    def hypothesis(self, z: Matrix) -> Matrix:
        return z

    def slope(self, h: Matrix) -> Matrix:
        return np.ones_like(h)

    def loss(self, z: Matrix, y: Vector) -> Matrix:
        return (z - y) ** 2 / 2

    def error(self, loss: Vector) -> Vector:
        return np.sqrt(2 * loss)

    def prediction_loss(self, h: Vector, y: Vector) -> Vector:
        return self.loss(h, y)

    def scores(self, h: Vector, y: Vector) -> dict[str, float]:
        error, spread = float(np.mean((h - y) ** 2)), float(y.var())
        return {"r2": 1 - error / spread if spread else math.nan, "rmse": math.sqrt(error)}

    def unit(self, summary: Summary) -> float:
        return summary.target_deviation

    def statistics(self, summary: Summary, cost: float, parameters: int) -> dict[str, float]:
        m, constant, total = summary.m, summary.spans_constant, summary.total_squares
        left, freedom = 2 * m * cost, m - parameters
        statistics = {
            "residual_sd": math.sqrt(left / freedom),
            "adjusted_r2": 1 - left / freedom / (total / (m - constant)),
        }
        if summary.design.logged:
            statistics["r2_of_log"] = 1 - left / total
        if left > 1e-26 * total and parameters > constant:
            statistics["f"] = (total - left) / (parameters - constant) / (left / freedom)
            statistics["aic"] = m * (math.log(2 * math.pi * left / m) + 1) + 2 * parameters
        return statistics

    def findings(self, summary: Summary) -> tuple[Finding, ...]:
        return () if summary.spans_constant else (UncentredRSquared(),)
