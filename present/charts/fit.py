"""The hypothesis over the data. Which picture shows it depends on the features."""

from thetalab.core.comparison import Problem
from thetalab.core.data import Labels

from .classes import Boundary, Chances, PredictedClass, Regions
from .picture import Frame, Picture
from .regression import Curve, Groups, Predicted, Surface

MOST_GROUPS = 8


def picture_of(problem: Problem, turns: int = 0, frame: Frame | None = None) -> Picture:
    design, data = problem.design, problem.design.data
    categories = [name for name, column in data.columns.items() if isinstance(column, Labels)]
    numbers = [name for name in data.columns if name not in categories]
    if len(numbers) == len(categories) == design.outputs == 1 and data[categories[0]].has_at_most(
        MOST_GROUPS
    ):
        return Groups(problem, numbers[0], categories[0])
    if categories or len(numbers) > 2:
        return (PredictedClass if design.classes else Predicted)(problem)
    if len(numbers) == 1:
        return Chances(problem) if design.output_names else Curve(problem, frame)
    if design.classes:
        return (Regions if design.output_names else Boundary)(problem, frame)
    return Surface(problem, turns)
