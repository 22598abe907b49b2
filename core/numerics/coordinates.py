"""Scaling as a change of coordinates. The rows are never rewritten, so trying another is free.

docs/method.md draws the four systems: raw, working, scaled and whitened.
"""

from dataclasses import dataclass, replace

import numpy as np

from thetalab.core.base import Matrix, column_norms, invert, kronecker, lazy, r_factor
from thetalab.core.data import Scaling

from .summary import Summary


@dataclass(frozen=True, eq=False)
class Coordinates:
    """The θ that a solver moves, as the matrices that take it to each other form."""

    to_working: Matrix
    to_raw: Matrix
    to_scaled: Matrix
    intercept: bool
    outputs: int = 1

    @property
    def size(self) -> int:
        return int(self.to_raw.shape[1])

    def penalty(self, ridge: float) -> Matrix:
        """P with ‖Pθ‖² = λ Σⱼ≥₁ θⱼ² in the scaled units."""
        slopes = self.slopes(self.to_scaled).reshape(-1, self.size)
        penalty: Matrix = np.sqrt(ridge) * slopes if ridge else slopes[:0]
        return penalty

    def slopes(self, form: Matrix) -> Matrix:
        """For each output, the rows of `to_raw` or `to_scaled` after the intercept's."""
        return form.reshape(self.outputs, -1, self.size)[:, int(self.intercept) :]

    def for_outputs(self, count: int, independent: bool) -> "Coordinates":
        """A θ for each class. Only their differences matter, so they are given as summing to 0.

        `independent` leaves out the direction that adds one θ to them all.
        """
        if count == 1:
            return self
        centring = np.eye(count) - 1 / count
        axes = np.linalg.qr(centring[:, 1:]).Q if independent else np.eye(count)
        working, raw = (kronecker(centring @ axes, form) for form in (self.to_working, self.to_raw))
        return Coordinates(working, raw, kronecker(axes, self.to_scaled), self.intercept, count)

    def changed(self, basis: Matrix) -> "Coordinates":
        return Coordinates(
            self.to_working @ basis, self.to_raw @ basis, self.to_scaled @ basis, self.intercept
        )


@dataclass(frozen=True, eq=False)
class CoordinateSystems:
    summary: Summary
    scaling: Scaling
    ridge: float

    @lazy
    def scaled(self) -> Coordinates:
        return _scaled(self.summary, self.scaling)

    @lazy
    def _independent(self) -> Coordinates:
        return _independent(self.summary, self.scaled, self.ridge)

    @lazy
    def whitened(self) -> Coordinates:
        """The linear Hessian is the identity. Axis j is term j, less what earlier terms explain."""
        independent, summary = self._independent, self.summary
        stacked = np.vstack(
            [summary.factor @ independent.to_working, independent.penalty(self.ridge)]
        )
        return independent.changed(invert(r_factor(stacked)) * np.sqrt(summary.m))

    @lazy
    def orthonormal(self) -> Coordinates:
        """Whitened as if there were no ridge, which gives leverage and VIF."""
        return replace(self, ridge=0.0).whitened if self.ridge else self.whitened

    @lazy
    def equilibrated(self) -> Coordinates:
        """Each term sized by its ordinary rows, and none mixed with another."""
        independent, summary = self._independent, self.summary
        terms = summary.design.shrunk_factor @ independent.to_working
        sizes = column_norms(np.vstack([terms, independent.penalty(self.ridge)]))
        return independent.changed(np.diag(np.sqrt(summary.m) / sizes))

    def for_descent(self, whitened: bool) -> Coordinates:
        own = self.whitened if whitened else self.scaled
        return own.for_outputs(self.summary.design.outputs, independent=False)


def _scaled(summary: Summary, scaling: Scaling) -> Coordinates:
    """θ for the terms (x − μ)/s. For `whiten` these are the `standard` ones that it starts from."""
    design = summary.design
    from_raw = design.basis.from_raw
    if scaling == "none":
        scale = np.ones(len(from_raw))
    else:
        spread = (
            np.ptp(design.bounds, axis=0)
            if scaling in ("range", "mean-range")
            else summary.deviations
        )
        scale = np.where(summary.deviations > 0, spread, 1.0)
    to_working, to_raw = from_raw / scale, np.diag(1 / scale)
    if design.intercept and scaling not in ("none", "range"):
        # Written so that a large μ never has to cancel against itself.
        to_working[0, 1:] = -summary.working_means[1:] @ to_working[1:, 1:]
        to_raw[0, 1:] = -(summary.working_means @ from_raw[:, 1:]) / scale[1:]
    fitted = design.fitted
    identity = np.eye(len(design.names))
    return Coordinates(to_working[:, fitted], to_raw[fitted, fitted], identity, design.intercept)


def _independent(summary: Summary, scaled: Coordinates, ridge: float) -> Coordinates:
    """Coordinates in which J has one minimum: where XᵀX is singular, the least ‖scaled θ‖."""
    if ridge:
        return scaled
    rank = summary.rank
    to_scaled = invert(scaled.to_raw) @ rank.to_raw
    if scaled.intercept:
        to_scaled[0] = invert(scaled.to_working)[0]
    spanning = Coordinates(rank.span, rank.to_raw, to_scaled, scaled.intercept)
    if rank.full:
        return spanning
    null = to_scaled @ rank.null
    orthonormal, upper = np.linalg.qr(null)
    overlap = invert(upper) @ (orthonormal.T @ to_scaled[:, rank.kept])
    return spanning.changed(np.eye(spanning.size)[:, rank.kept] - rank.null @ overlap)
