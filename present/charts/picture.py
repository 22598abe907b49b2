"""What the pictures of a hypothesis over the data share."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from thetalab.core.base import Matrix, Vector, sample_rows
from thetalab.core.comparison import Problem
from thetalab.core.data import Dataset, Numbers
from thetalab.present.words.families import wording

from .style import (
    DESCENT_LINE,
    EXACT_LINE,
    Figure,
    Span,
    Trace,
    column_axis,
    covering,
    line,
    padded,
)

DRAWN_WHOLE = 1_000

Frame = tuple[Span, Span]
"""The least that a chart shows across and up, so that it keeps still while points are drawn."""


class Picture(ABC):
    """A figure, and the coordinates that draw any θ in it."""

    title: str
    when_lost = "At this step, descent's fit is off the chart."
    most_points = 600

    def __init__(self, problem: Problem, frame: Frame | None = None) -> None:
        self.frame: tuple[Span | None, Span | None] = frame or (None, None)
        self.problem, self.design, m = problem, problem.design, problem.design.m
        self.rows = sample_rows(m, m if m <= DRAWN_WHOLE else self.most_points)
        self.names = list(self.design.data.columns)
        self.y = self.design.y[self.rows]
        self.y_span = (-0.08, 1.08) if self.design.classes else padded(self.y, 0.12)
        self.vertical = self.y_span

    @property
    def canvas(self) -> tuple[list[str], Frame] | None:
        """The columns across and up, and their spans, if a place on the chart is a row."""
        return None

    @abstractmethod
    def draw(self, beta: Vector) -> Trace:
        """The coordinates of the hypothesis with these working coefficients."""

    def moving(self, beta: Vector) -> dict[str, Trace]:
        """The coordinates of every trace that follows descent, by its `meta`."""
        return {"fit": self.draw(beta)}

    @abstractmethod
    def figure(self) -> Figure: ...

    def shows(self, trace: Trace) -> bool:
        """Whether any of a drawn hypothesis falls inside the chart."""
        low, high = self.vertical
        heights = [y for y in trace["y"] if y is not None]
        return bool(heights) and min(heights) <= high and max(heights) >= low

    @property
    def note(self) -> str:
        shown, m = len(self.rows), self.design.m
        return f"A random {shown:,} of {m:,} rows are drawn; the fit uses all." if shown < m else ""

    def span(self, axis: int, values: Vector, share: float = 0.06) -> Span:
        """The frame, if there is one that holds the values."""
        frame = self.frame[axis]
        return (
            covering(frame, (float(values.min()), float(values.max())))
            if frame
            else padded(values, share)
        )

    def feature(self, j: int) -> Vector:
        return self.design.data.numbers(self.names[j]).values[self.rows]

    def feature_axis(self, j: int, span: Span) -> dict[str, Any]:
        return column_axis(self.names[j], span, self.design.data.numbers(self.names[j]).dates)

    def terms_at(self, *inputs: Vector) -> Matrix:
        columns = {name: Numbers(v.ravel()) for name, v in zip(self.names, inputs, strict=True)}
        with np.errstate(all="ignore"):
            terms = self.design.basis.evaluate(Dataset.of(columns))
        return np.where(np.isfinite(terms), terms, np.nan)

    def hypothesis(self, beta: Vector, terms: Matrix) -> Vector:
        with np.errstate(all="ignore"):
            return self.problem.family.hypothesis(self.scores(beta, terms))

    def scores(self, beta: Vector, terms: Matrix) -> Matrix:
        with np.errstate(all="ignore"):
            return self.design.by_output(beta.ravel()) @ terms

    def both(self, descent: Trace, exact: Trace) -> list[Trace]:
        """Descent's moving trace, and over it the exact fit if there is one."""
        traces = [descent | {"name": "Descent", "meta": "fit"}]
        if self.problem.exact.minimum:
            name = wording(self.problem).legend
            traces.append(exact | {"name": name} | self.draw(self.problem.exact.beta))
        return traces

    def lines(self, **more: Any) -> list[Trace]:
        return self.both(line("", DESCENT_LINE, **more), line("", EXACT_LINE, **more))
