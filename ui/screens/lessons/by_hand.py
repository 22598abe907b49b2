"""The exhibit in which the reader drags a line, and sees its squared errors."""

from dataclasses import replace
from functools import cache

import numpy as np

from thetalab.core.base import Vector
from thetalab.core.comparison import Landscape, Problem, compare
from thetalab.core.solvers import Descent
from thetalab.files.samples import HOUSES
from thetalab.present.charts.contours import Contours
from thetalab.present.charts.lessons import squares_figure
from thetalab.present.charts.style import Figure
from thetalab.present.words.numbers import formula, number

from .exhibit import Exhibit, table_of, with_path

HOUSES_SHOWN = 10
# The sizes at which the line has its handles, and the prices that each can take.
ENDS, HEIGHTS = (1_000, 3_000), range(100_000, 600_001, 25_000)


@cache
def _ground() -> tuple[Problem, Contours, Figure]:
    """What stays still: the houses, and the bowl in the units of the file."""
    houses = table_of(HOUSES).take(slice(HOUSES_SHOWN))
    problem = Problem.of(houses, HOUSES.recipes[0])
    corner = _theta(HEIGHTS[-1], HEIGHTS[0])
    bowl = Contours(Landscape(problem.rescaled("none"), (0, 1), 0.6 * corner))
    return problem, bowl, bowl.figure()


def _theta(left: float, right: float) -> Vector:
    slope = (right - left) / (ENDS[1] - ENDS[0])
    return np.array([left - slope * ENDS[0], slope])


def cost(left: float, right: float, hand_over: bool) -> Exhibit:
    problem, bowl, contours = _ground()
    to_raw = problem.coordinates.to_raw
    start = tuple(np.linalg.solve(to_raw, _theta(left, right)))
    run = compare(problem, Descent(0.5, 20 * hand_over, start=start)).run
    # Descent runs on scaled terms, but is drawn in the file's units.
    run = replace(run, theta=run.theta @ to_raw.T)
    line = formula(list(zip(("", "size"), run.theta[-1].tolist(), strict=True)), 3)
    ratio = number(run.cost[-1] / (problem.exact.cost or np.nan), 3)
    text = f"{'Descent goes on to' if hand_over else 'Your line is'} {line}. It costs "
    text += f"J = {number(run.cost[-1], 3)}, which is {ratio} times the least possible."
    sizes = problem.design.data.numbers("size_sqft").values
    squares = squares_figure(sizes, problem.design.y, run.theta[-1], ENDS)
    return Exhibit(
        text,
        {
            "Drag either end of the line": squares,
            "The cost of every line": with_path(bowl, run, contours),
        },
    )
