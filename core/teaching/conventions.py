"""The ways of scaling that a student may rightly choose."""

from dataclasses import replace
from typing import Literal

import numpy as np

from thetalab.core.base import Matrix
from thetalab.core.comparison import Problem
from thetalab.core.numerics import Coordinates

Convention = Literal[
    "sample_std", "population_std", "min_max", "mean_normalisation", "unscaled", "w_b_order"
]


def scalings_of(problem: Problem) -> dict[Convention | None, Coordinates]:
    """First the exercise's own, which needs no name."""
    own, design = problem.coordinates, problem.design
    found: dict[Convention | None, Coordinates] = {None: own}
    if problem.scaling == "none" or own.size < len(design.names):
        return found
    standard, ranged = (problem.rescaled(name).coordinates for name in ("standard", "range"))
    unit = np.eye(own.size)

    def in_own_units(coordinates: Coordinates, change: Matrix) -> Coordinates:
        return replace(coordinates.changed(change), to_scaled=unit)

    if problem.scaling != "standard":
        found["sample_std"] = standard
    stretch = np.where(unit[0] * design.intercept, 1, np.sqrt(design.m / (design.m - 1)))
    found["population_std"] = in_own_units(standard, np.diag(stretch))
    if design.intercept:
        shift = np.append(0, design.bounds[0, 1:] * np.diag(ranged.to_raw)[1:])
        found["min_max"] = in_own_units(ranged, unit - np.outer(unit[0], shift))
    if problem.scaling != "mean-range":
        found["mean_normalisation"] = problem.rescaled("mean-range").coordinates
    return found | {"unscaled": problem.rescaled("none").coordinates}
