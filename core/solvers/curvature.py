"""The Hessian's eigenvalues, and what they foretell about descent before it runs."""

import math
from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Matrix, Vector, announce

# Forecasts are read off this ladder: every count up to 64, then a rung every 2%.
_COUNTS = np.unique(np.concatenate([np.arange(64), np.ceil(64 * 1.02 ** np.arange(1900))]))


@dataclass(frozen=True, eq=False)
class Curvature:
    eigenvalues: Vector
    """The non-zero ones, largest first."""
    directions: Matrix
    """One eigenvector to a row."""

    @staticmethod
    def of(factor: Matrix, rank: int) -> "Curvature":
        # The factor's singular values keep the small eigenvalues that FᵀF would round away.
        announce(factor)
        _, singular, directions = np.linalg.svd(factor[factor.any(axis=1)], full_matrices=False)
        floor = 1e-50 * singular[0]
        return Curvature(np.maximum(singular[:rank], floor) ** 2, directions[:rank])

    @property
    def condition(self) -> float:
        return float(self.eigenvalues[0] / self.eigenvalues[-1])

    @property
    def alpha_limit(self) -> float:
        return float(2 / self.eigenvalues[0])

    @property
    def fastest_alpha(self) -> float:
        return float(2 / (self.eigenvalues[0] + self.eigenvalues[-1]))

    def steps_to_agree(
        self, alpha: float, error: Vector, error_map: Matrix, momentum: float
    ) -> float:
        """Each step multiplies the error along eigenvector i by 1 − αλᵢ. Infinite if never.

        `error_map` is what the agreement test makes of each eigenvector, one to a column.
        """
        if alpha >= self.alpha_limit * (1 + momentum):
            return math.inf
        shrink = alpha * self.eigenvalues
        # log1p keeps a rate of 1 − 1e-20 apart from 1.
        log_rate = np.log1p(-np.clip(np.minimum(shrink, 2 - shrink), 0, 1 - 1e-16))
        swings = shrink > 1
        if momentum:
            # The larger root of z² − (1 + β − αλ)z + β. If complex, the error swings as it falls.
            half = (1 + momentum - shrink) / 2
            swings = (half < 0) | (half**2 < momentum)
            root = np.abs(half) + np.sqrt(np.maximum(half**2 - momentum, 0))
            log_rate = np.log(np.maximum(root, np.sqrt(momentum)))
        along = self.directions @ error

        def agrees(count: float) -> bool:
            left = along * np.exp(count * log_rate)
            # Directions that overshoot change sign each step, so both parities must pass.
            steady, zigzag = error_map @ (left * ~swings), error_map @ (left * swings)
            return bool((np.abs(steady) + np.abs(zigzag)).max() <= 1)

        rung = bisect_left(_COUNTS, True, key=agrees)
        return float(_COUNTS[rung]) if rung < len(_COUNTS) else math.inf


def round_down(value: float, digits: int = 2) -> float:
    exponent = math.floor(math.log10(value)) - digits + 1
    return float(f"{math.floor(value / 10.0**exponent * (1 + 1e-9))}e{exponent}")


def round_up(value: float, digits: int = 2) -> int:
    grain: int = 10 ** max(0, math.floor(math.log10(value)) - digits + 1)
    return math.ceil(value / grain) * grain
