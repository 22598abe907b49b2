"""How far a θ is from the exact one, in units of what still counts as agreeing."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Matrix, Vector
from thetalab.core.numerics import Coordinates, Summary

TOLERANCE = 1e-4


@dataclass(frozen=True, eq=False)
class AgreementTest:
    optimum: Vector
    error_map: Matrix
    """Takes θ to the prediction at the mean and the standardised slopes, over their tolerances."""

    def distance(self, theta: Matrix) -> Vector:
        """1 or less agrees."""
        distance: Vector = np.abs((theta - self.optimum) @ self.error_map.T).max(axis=-1)
        return distance


def agreement_test(
    summary: Summary, coordinates: Coordinates, optimum: Vector, unit: float
) -> AgreementTest:
    size = coordinates.size
    at_mean = summary.working_means @ coordinates.to_working.reshape(coordinates.outputs, -1, size)
    slopes = (summary.deviations[1:, None] * coordinates.slopes(coordinates.to_raw)).reshape(
        -1, size
    )
    # Powers of a year have slopes of 1e12 deviations, which no double holds to 1e-4.
    slope_tolerance = max(TOLERANCE * unit, 1e-9 * float(np.abs(slopes @ optimum).max()))
    mean_tolerance = max(TOLERANCE * unit, 1e-14 * float(np.abs(at_mean @ optimum).max()))
    return AgreementTest(optimum, np.vstack([at_mean / mean_tolerance, slopes / slope_tolerance]))
