"""Pictures of a model of classes: its boundaries and regions, or each class's chance."""

from abc import abstractmethod
from typing import Any

import numpy as np

from thetalab.core.base import Matrix, Vector
from thetalab.core.comparison import Problem
from thetalab.present.words.tables import class_names, outcome_name

from .outlines import NOTHING, areas, isolines, thinned
from .picture import Frame, Picture
from .regression import Predicted
from .style import (
    EXACT_LINE,
    Figure,
    Trace,
    area,
    axis,
    class_style,
    dots,
    figure,
    joined,
    line,
    literal,
    padded,
    placed,
    translucent,
)

# The sides of a boundary are tinted more deeply past each of these chances.
TINTED_CHANCES = np.array([0.5, 0.75, 0.9, 0.99])


def class_styles(count: int) -> list[dict[str, str]]:
    return list(map(class_style, range(count)))


def class_dots(picture: Picture, x: Vector, y: Vector) -> list[Trace]:
    names = class_names(picture.design.classes)
    return [
        dots(
            literal(name, 12),
            style | {"size": 7},
            x=x[picture.y == k].tolist(),
            y=y[picture.y == k].tolist(),
        )
        for k, (name, style) in enumerate(zip(names, class_styles(len(names)), strict=True))
    ]


class Plane(Picture):
    """Two numeric features, tinted by what descent predicts."""

    when_lost = "No boundary in view: all of it gets one class."

    def __init__(self, problem: Problem, frame: Frame | None, fineness: int) -> None:
        super().__init__(problem, frame)
        self.spans = [self.span(j, self.feature(j)) for j in (0, 1)]
        self.vertical = self.spans[1]
        self.grid = np.meshgrid(*(np.linspace(*span, fineness) for span in self.spans))
        self.terms = self.terms_at(*self.grid)

    @property
    def canvas(self) -> tuple[list[str], Frame]:
        return self.names, (self.spans[0], self.spans[1])

    @abstractmethod
    def tints(self) -> list[str]: ...

    @abstractmethod
    def tinted(self, z: Matrix) -> list[Matrix]:
        """The outline of each tint, from the scores on the grid."""

    def coordinates(self, points: Matrix) -> Trace:
        x, y = (placed(values, span) for values, span in zip(points, self.spans, strict=True))
        return {"x": x, "y": y} if any(value is not None for value in x) else NOTHING

    def moving(self, beta: Vector) -> dict[str, Trace]:
        outlines = enumerate(self.tinted(self.scores(beta, self.terms)))
        return super().moving(beta) | {f"tint {k}": self.coordinates(one) for k, one in outlines}

    def figure(self) -> Figure:
        tints = [area(colour, meta=f"tint {k}") for k, colour in enumerate(self.tints())]
        rows = class_dots(self, self.feature(0), self.feature(1))
        lines = self.lines(hoverinfo="skip", showlegend=len(rows) < 4)
        x, y = (self.feature_axis(j, self.spans[j]) | {"showgrid": False} for j in (0, 1))
        return figure([*tints, *rows, *lines], x, y)


class Boundary(Plane):
    title = "Decision boundary"

    def __init__(self, problem: Problem, frame: Frame | None) -> None:
        super().__init__(problem, frame, 48 if problem.recipe.polynomial else 2)

    def draw(self, beta: Vector) -> Trace:
        return self.coordinates(isolines(self.grid, self.scores(beta, self.terms), 0))

    def tints(self) -> list[str]:
        return [
            translucent(style["color"], 0.075) for style in class_styles(2) for _ in TINTED_CHANCES
        ]

    def tinted(self, z: Matrix) -> list[Matrix]:
        odds = np.log(TINTED_CHANCES / (1 - TINTED_CHANCES))
        return [one for side in (-z, z) for one in areas(self.grid, side, odds)]


class Regions(Plane):
    title = "The likeliest class"

    def __init__(self, problem: Problem, frame: Frame | None) -> None:
        super().__init__(problem, frame, 56)

    def draw(self, beta: Vector) -> Trace:
        borders, z = [], self.scores(beta, self.terms)
        for k, lead in enumerate(_leads(z)[:-1]):
            points = isolines(self.grid, lead, 0, simplified=False)
            others = self.scores(beta, self.terms_at(*points))
            others[k] = -np.inf
            # A border belongs to the earlier of its two classes, so that it is drawn once.
            borders.append(thinned(np.where(others.argmax(axis=0) > k, points, np.nan), self.grid))
        return self.coordinates(np.hstack(borders))

    def tints(self) -> list[str]:
        return [translucent(style["color"], 0.2) for style in class_styles(self.design.outputs)]

    def tinted(self, z: Matrix) -> list[Matrix]:
        return [areas(self.grid, lead, [0])[0] for lead in _leads(z)]


def _leads(z: Matrix) -> Matrix:
    """How far each class's score is above the best of the others'."""
    second, first = np.sort(z, axis=0)[-2:]
    with np.errstate(all="ignore"):
        leads: Matrix = z - np.where(z == first, second, first)
    return leads


class Chances(Picture):
    """One numeric feature and several classes."""

    title = "Each class's chance"

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.x_span, self.y_span = padded(self.feature(0)), (-0.26, 1.05)
        self.grid = np.linspace(*padded(self.feature(0), 0.02), 70)
        self.terms = self.terms_at(self.grid)

    def draw(self, beta: Vector) -> Trace:
        curves = [np.stack([self.grid, h], axis=1) for h in self.hypothesis(beta, self.terms)]
        x, y = joined(curves)
        return {"x": placed(x, self.x_span), "y": placed(y, self.y_span)}

    def moving(self, beta: Vector) -> dict[str, Trace]:
        curves = enumerate(self.hypothesis(beta, self.terms))
        return {f"chance {k}": {"y": placed(h, self.y_span)} for k, h in curves}

    def figure(self) -> Figure:
        x, count = placed(self.grid, self.x_span), self.design.outputs
        curves = [
            line(
                "",
                {"color": style["color"], "width": 3.5},
                x=x,
                meta=f"chance {k}",
                showlegend=False,
            )
            for k, style in enumerate(class_styles(count))
        ]
        exact = [trace | {"line": EXACT_LINE | {"width": 1.5}} for trace in self.lines()[1:]]
        rows = class_dots(self, self.feature(0), -0.05 - 0.17 * self.y / (count - 1))
        up = axis(outcome_name(self.problem), self.y_span, tickvals=[0, 0.5, 1])
        return figure([*rows, *curves, *exact], self.feature_axis(0, self.x_span), up)


class PredictedClass(Predicted):
    """Any features."""

    def hypothesis(self, beta: Vector, terms: Matrix) -> Vector:
        h = super().hypothesis(beta, terms)
        return h if h.ndim == 1 else h[self.y.astype(np.intp), np.arange(len(self.y))]

    def figure(self) -> Figure:
        spread = self.y + np.random.default_rng(0).uniform(-0.3, 0.3, len(self.y))
        names = [literal(name, 14) for name in class_names(self.design.classes)]
        ticks: dict[str, Any] = {"tickvals": list(range(len(names))), "ticktext": names}
        across = axis(f"actual {self.problem.recipe.target}", (-0.5, len(names) - 0.5), **ticks)
        up = "P(the actual class)" if self.design.output_names else outcome_name(self.problem)
        return self._figure(spread, across, (0.5, 0.5), up)
