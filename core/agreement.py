"""How far a θ is from the exact one, in units of what still counts as agreeing."""

from dataclasses import dataclass

import numpy as np

from .arrays import Matrix, Vector
from .scaling import Coordinates
from .summary import Summary

TOLERANCE = 1e-4


@dataclass(frozen=True, eq=False)
class Gauge:
    optimum: Vector
    readings: Matrix
    """Takes θ to the prediction at the mean and the standardised slopes, over their tolerances."""

    def distance(self, theta: Matrix) -> Vector:
        """1 or less agrees."""
        distance: Vector = np.abs((theta - self.optimum) @ self.readings.T).max(axis=-1)
        return distance


def gauge_of(summary: Summary, coordinates: Coordinates, optimum: Vector) -> Gauge:
    design = summary.design
    unit = 1.0 if design.classes else summary.target_deviation
    at_mean = summary.working_means @ coordinates.to_working
    slopes = summary.deviations[1:, None] * coordinates.to_raw[int(design.intercept) :]
    # Powers of a year have slopes of 1e12 deviations, which no double holds to 1e-4.
    slope_tolerance = max(TOLERANCE * unit, 1e-9 * float(np.abs(slopes @ optimum).max()))
    mean_tolerance = max(TOLERANCE * unit, 1e-14 * abs(float(at_mean @ optimum)))
    return Gauge(optimum, np.vstack([at_mean / mean_tolerance, slopes / slope_tolerance]))
