"""Level lines and areas of heights on a grid, as few points as will draw them."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from contourpy import ContourGenerator, contour_generator

from thetalab.core.base import Matrix

from .style import Trace, joined

# Plotly hides an empty trace, and then loses the others when it next moves.
NOTHING: Trace = {"x": [None], "y": [None]}
# As a share of the grid's side: about a third of a pixel.
UNSEEN_BEND = 1e-3


def _tracer(grid: Sequence[Matrix], heights: Matrix) -> ContourGenerator:
    known = np.ma.masked_invalid(heights.reshape(grid[0].shape))
    return contour_generator(grid[0], grid[1], known, fill_type="OuterOffset")


def isolines(
    grid: Sequence[Matrix], heights: Matrix, level: float, simplified: bool = True
) -> Matrix:
    points: Matrix = joined(list(_tracer(grid, heights).lines(level)))
    return thinned(points, grid) if simplified else points


def areas(
    grid: Sequence[Matrix], heights: Matrix, levels: Iterable[float], simplified: bool = True
) -> list[Matrix]:
    """Where the heights are above each level. A hole runs backwards, and so stays empty."""
    tracer, found = _tracer(grid, heights), []
    for level in levels:
        pieces: Any = tracer.filled(level, np.inf)
        rings = [
            r for points, ends in zip(*pieces, strict=True) for r in np.split(points, ends[1:-1])
        ]
        found.append(thinned(joined(rings), grid) if simplified else joined(rings))
    return found


def thinned(points: Matrix, grid: Sequence[Matrix]) -> Matrix:
    """Halved again and again, wherever a point lies all but on the line between its neighbours."""
    sides = np.array([[np.ptp(grid[0])], [np.ptp(grid[1])]])
    gaps = np.isnan(points[0])
    points = points[:, ~(gaps & np.roll(gaps, 1))]
    for _ in range(6):
        if points.shape[1] < 8:
            break
        before, middle, after = (
            points[:, k : points.shape[1] - 2 + k : 2] / sides for k in range(3)
        )
        chord, offset = after - before, middle - before
        bend = np.abs(chord[0] * offset[1] - chord[1] * offset[0])
        straight = np.flatnonzero(bend < UNSEEN_BEND * np.hypot(*chord))
        points = np.delete(points, 2 * straight + 1, axis=1)
    return points
