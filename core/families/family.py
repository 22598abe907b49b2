"""What a kind of model must supply. θ has a row for each run, so one call serves a grid of α."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from thetalab.core.base import Finding, Matrix, Rows, Separation, Vector, lazy
from thetalab.core.design import TargetKind
from thetalab.core.numerics import Coordinates, Summary


class Family(ABC):
    name: ClassVar[str]
    target: ClassVar[TargetKind]
    objective: ClassVar[type["Objective"]]
    quadratic: ClassVar[bool]
    """Whether J is quadratic in θ. One solve then finds its minimum, a step reads no rows, and a
    forecast is exact."""
    has_noise: ClassVar[bool]
    """Whether y scatters about h by an amount of its own, which the fit must estimate."""

    @abstractmethod
    def hypothesis(self, z: Matrix) -> Matrix:
        """h from z = θᵀx: the inverse link."""

    @abstractmethod
    def slope(self, h: Matrix) -> Matrix:
        """dh/dz."""

    @abstractmethod
    def loss(self, z: Matrix, y: Vector) -> Matrix:
        """Each row's share of J, times m."""

    @abstractmethod
    def error(self, loss: Vector) -> Vector:
        """A mean loss as people quote it."""

    @abstractmethod
    def prediction_loss(self, h: Vector, y: Vector) -> Vector:
        """`loss`, from predictions."""

    @abstractmethod
    def scores(self, h: Vector, y: Vector) -> dict[str, float]:
        """The objective's metrics, for any predictions."""

    @abstractmethod
    def unit(self, summary: Summary) -> float:
        """A large change in z."""

    @abstractmethod
    def statistics(self, summary: Summary, cost: float, parameters: int) -> dict[str, float]:
        """Of an unpenalised fit, as statsmodels defines them. Only those that hold are given."""

    def left_out(self, z: Matrix, y: Vector, reach: Matrix) -> tuple[Matrix, Matrix]:
        """Each row's θᵀx and residual, had it been left out of the fit (Sherman and Morrison).

        `reach` is Lᵀx for LLᵀ = (XᵀWX + λ)⁻¹. NaN for a row that the fit is forced through.
        """
        h, spread = self.hypothesis(z), np.einsum("ij,ij->j", reach, reach)
        slack = 1 - self.slope(h) * spread
        residual = (y - h) / np.where(slack > 1e-9, slack, np.nan)
        return z - spread * residual, residual

    def findings(self, summary: Summary) -> tuple[Finding, ...]:
        return ()


@dataclass(frozen=True, eq=False)
class Objective(ABC):
    """A family's J on some rows, in some coordinates."""

    family: Family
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
        return half_square(theta @ self.penalty.T)

    def batch_gradient(self, theta: Matrix, rows: Rows) -> Matrix:
        """The gradient as some of the rows see it."""
        design = self.summary.design
        terms, y = design.basis.evaluate(design.data, rows), design.y[rows]
        errors = self.family.hypothesis(self.scores(theta, terms)) - design.aims(y)
        pull = (errors @ terms.T).reshape(len(theta), -1) @ self.coordinates.to_working
        return pull / len(y) + theta @ self.penalty.T @ self.penalty

    def scores(self, theta: Matrix, terms: Matrix) -> Matrix:
        """θᵀx at these working terms."""
        return self.summary.design.by_output(theta @ self.coordinates.to_working.T) @ terms

    @property
    def plain_factor(self) -> Matrix:
        """Of XᵀX on the working terms, with no weights."""
        return self.summary.factor

    def with_penalty(self, working_factor: Matrix) -> Matrix:
        """F with FᵀF = the Hessian in these coordinates, from a factor on the working terms."""
        data = working_factor @ self.coordinates.to_working / np.sqrt(self.m)
        return np.vstack([data, self.penalty])

    def curvature(self, theta: Vector) -> Matrix:
        """F with FᵀF = the Hessian at θ."""
        return self.with_penalty(self.weighted_factor(theta))

    def gap(self, theta: Matrix, cost: Vector, optimum: Vector, least: float) -> Vector:
        """J − its minimum, floored where rounding takes over."""
        return np.maximum(cost - least, 1e-16)

    def reach(self, theta: Vector, step: Vector) -> float:
        """How far a step goes into where the Hessian differs. Below ½, Newton's is safe."""
        return 0.0

    def separation(self) -> Separation | None:
        """Why J has no minimum, if it has none."""
        return None

    @abstractmethod
    def cost(self, theta: Matrix) -> Vector: ...

    @abstractmethod
    def gradient(self, theta: Matrix) -> Matrix: ...

    @abstractmethod
    def weighted_factor(self, theta: Vector) -> Matrix:
        """R with RᵀR = XᵀWX on the working terms, where W holds each row's dh/dz."""

    @abstractmethod
    def hessian_bound(self) -> Matrix:
        """F with FᵀF at least the Hessian at every θ."""

    @abstractmethod
    def metrics(self, theta: Matrix, cost: Vector) -> dict[str, Vector]:
        """How well each θ fits the rows, given its J."""


def half_square(residual: Matrix) -> Vector:
    half: Vector = np.einsum("ij,ij->i", residual, residual) / 2
    return half
