"""The hypothesis over the data. Which picture shows it depends on the features."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from contourpy import contour_generator

from thetalab.core.base import Matrix, Vector, sample_rows
from thetalab.core.comparison import Problem, mean_band
from thetalab.core.data import Dataset, Labels, Numbers
from thetalab.present.words.families import wording
from thetalab.present.words.numbers import number
from thetalab.present.words.tables import class_names, outcome_name

from .projection import UP, Projection
from .style import (
    DATA,
    DESCENT,
    DESCENT_LINE,
    DOTS,
    EXACT,
    EXACT_LINE,
    POSITIVE,
    Figure,
    Span,
    Trace,
    axis,
    band,
    column_axis,
    dots,
    figure,
    group_style,
    joined,
    line,
    literal,
    padded,
    placed,
)

DRAWN_WHOLE = 1_000
MOST_GROUPS = 8


class Picture(ABC):
    """A figure, and the coordinates that draw any θ in it."""

    title: str
    when_lost = "At this step, descent's fit is off the chart."
    most_points = 600

    def __init__(self, problem: Problem) -> None:
        self.problem, self.design, m = problem, problem.design, problem.design.m
        self.rows = sample_rows(m, m if m <= DRAWN_WHOLE else self.most_points)
        self.names = list(self.design.data.columns)
        self.y = self.design.y[self.rows]
        self.y_span = (-0.08, 1.08) if self.design.classes else padded(self.y, 0.12)
        self.vertical = self.y_span

    @abstractmethod
    def draw(self, beta: Vector) -> Trace:
        """The coordinates of the hypothesis with these working coefficients."""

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
            return self.problem.family.hypothesis(beta @ terms)

    def both(self, descent: Trace, exact: Trace) -> list[Trace]:
        """Descent's moving trace, and over it the exact fit if there is one."""
        traces = [descent | {"name": "Descent", "meta": "fit"}]
        if self.problem.exact.minimum:
            name = wording(self.problem).legend
            traces.append(exact | {"name": name} | self.draw(self.problem.exact.beta))
        return traces

    def lines(self, **more: Any) -> list[Trace]:
        return self.both(line("", DESCENT_LINE, **more), line("", EXACT_LINE, **more))


class Curve(Picture):
    """One numeric feature."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        bent = problem.recipe.polynomial or not problem.family.quadratic
        self.title = "Fitted curve" if bent else "Fitted line"
        self.x_span = padded(self.feature(0))
        self.grid = np.linspace(*padded(self.feature(0), 0.02), 160 if bent else 40)
        self.terms = self.terms_at(self.grid)

    def _band(self) -> list[Trace]:
        """The 95% interval for the mean."""
        bounds = mean_band(self.problem, self.terms)
        if bounds is None:
            return []
        return [band("95% band", self.grid, bounds, self.x_span, self.y_span)]

    def draw(self, beta: Vector) -> Trace:
        return {"y": placed(self.hypothesis(beta, self.terms), self.y_span)}

    def figure(self) -> Figure:
        data = dots("Rows", DOTS, x=self.feature(0).tolist(), y=self.y.tolist(), showlegend=False)
        return figure(
            [*self._band(), data, *self.lines(x=placed(self.grid, self.x_span))],
            self.feature_axis(0, self.x_span),
            axis(outcome_name(self.problem), self.y_span),
        )


class Groups(Picture):
    """One numeric feature and a category: a line for each level, as far as its rows reach."""

    title = "A fit for each group"

    def __init__(self, problem: Problem, number: str, category: str) -> None:
        super().__init__(problem)
        self.names, data = [number, category], self.design.data
        self.groups, x = data[category].labels, data.numbers(number).values
        count = 60 if problem.recipe.polynomial or not problem.family.quadratic else 2
        self.codes = [self.groups.levels.index(level) for level in self.groups.counts]
        own = [x[self.groups.codes == code] for code in self.codes]
        self.x_span = padded(x)
        self.grid = np.concatenate([[*np.linspace(v.min(), v.max(), count), np.nan] for v in own])
        levels = Labels(np.repeat(self.codes, count + 1), self.groups.levels)
        with np.errstate(all="ignore"):
            terms = self.design.basis.evaluate(
                Dataset.of({number: Numbers(self.grid), category: levels})
            )
        self.terms = np.where(np.isfinite(terms), terms, np.nan)

    def draw(self, beta: Vector) -> Trace:
        return {"y": placed(self.hypothesis(beta, self.terms), self.y_span)}

    def figure(self) -> Figure:
        codes = self.groups.codes[self.rows]
        groups = [
            dots(
                literal(self.groups.levels[code], 12),
                DOTS | group_style(k),
                x=self.feature(0)[codes == code].tolist(),
                y=self.y[codes == code].tolist(),
            )
            for k, code in enumerate(self.codes)
        ]
        lines = self.lines(x=placed(self.grid, self.x_span), showlegend=len(groups) < 3)
        up = axis(outcome_name(self.problem), self.y_span)
        return figure([*groups, *lines], self.feature_axis(0, self.x_span), up)


class Surface(Picture):
    """Two numeric features and a numeric target, as a wire net seen from one corner."""

    most_points = 300

    def __init__(self, problem: Problem, turns: int) -> None:
        super().__init__(problem)
        bent = problem.recipe.polynomial
        self.title = "Fitted surface" if bent else "Fitted plane"
        along = np.linspace(0, 1, 20 if bent else 2)
        lines = np.linspace(0, 1, 7 if bent else 4)
        wires = [np.stack([along, 0 * along + at], axis=1) for at in lines]
        shares = joined([*wires, *(wire[:, ::-1] for wire in wires)])
        self.net = [self.feature(j).min() + shares[j] * np.ptp(self.feature(j)) for j in (0, 1)]
        self.terms = self.terms_at(*self.net)
        self.points = np.stack([self.feature(0), self.feature(1), self.y])
        # Look from the corner where the target is low, so that the surface rises away.
        rising = [np.cov(self.feature(j), self.y)[0, 1] >= 0 for j in (0, 1)]
        corner = [[2, 3], [1, 0]][int(rising[0])][int(rising[1])]
        names = (self.names[0], self.names[1], problem.recipe.outcome)
        spans = (padded(self.feature(0)), padded(self.feature(1)), self.y_span)
        self.projection = Projection(names, spans, corner + turns)
        self.vertical = UP

    def draw(self, beta: Vector) -> Trace:
        heights = np.array(placed(self.hypothesis(beta, self.terms), self.y_span), dtype=float)
        return {"y": self.projection.place(np.stack([*self.net, heights]))["y"]}

    def figure(self) -> Figure:
        texts = [", ".join(map(number, point)) for point in self.points.T.tolist()]
        data = dots("Rows", DOTS, showlegend=False, text=texts, hoverinfo="text")
        x = self.projection.place(np.stack([*self.net, 0 * self.net[0]]))["x"]
        nets = self.both(
            line("", DESCENT_LINE | {"width": 2}, x=x, hoverinfo="skip"),
            line("", EXACT_LINE | {"width": 1.5}, x=x, hoverinfo="skip"),
        )
        return self.projection.figure([data | self.projection.place(self.points), *nets])


class Boundary(Picture):
    """Two numeric features and a class."""

    title = "Decision boundary"
    when_lost = "No boundary in view: all of it gets one class."

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.spans = [padded(self.feature(j)) for j in (0, 1)]
        self.vertical = self.spans[1]
        count = 64 if problem.recipe.polynomial else 2
        self.grid = np.meshgrid(*(np.linspace(*span, count) for span in self.spans))
        self.terms = self.terms_at(*self.grid)

    def draw(self, beta: Vector) -> Trace:
        with np.errstate(all="ignore"):
            z = np.ma.masked_invalid((beta @ self.terms).reshape(self.grid[0].shape))
        x, y = joined(list(contour_generator(self.grid[0], self.grid[1], z).lines(0)))
        if not len(x):
            # Plotly hides an empty trace, and then loses the others when it next moves.
            return {"x": [None], "y": [None]}
        return {"x": placed(x, self.spans[0]), "y": placed(y, self.spans[1])}

    def figure(self) -> Figure:
        styles = ({"color": DATA, "symbol": "circle-open"}, {"color": POSITIVE, "symbol": "cross"})
        classes = [
            dots(
                literal(name, 12),
                style | {"size": 7},
                x=self.feature(0)[self.y == value].tolist(),
                y=self.feature(1)[self.y == value].tolist(),
            )
            for value, (name, style) in enumerate(
                zip(class_names(self.problem), styles, strict=True)
            )
        ]
        x, y = (self.feature_axis(j, self.spans[j]) for j in (0, 1))
        return figure([*classes, *self.lines(hoverinfo="skip")], x, y)


class Predicted(Picture):
    """Any features."""

    title = "Predicted against actual"
    most_points = 250

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.terms = self.design.basis.evaluate(self.design.data, self.rows)

    def draw(self, beta: Vector) -> Trace:
        return {"y": placed(self.hypothesis(beta, self.terms), self.y_span)}

    def figure(self) -> Figure:
        target = self.problem.recipe.outcome
        return self._figure(
            self.y, axis(f"actual {target}", self.y_span), self.y_span, f"predicted {target}"
        )

    def _figure(self, actual: Vector, across: dict[str, Any], ideal: Span, up: str) -> Figure:
        guide = line("", {"color": DATA, "width": 1}, x=across["range"], y=ideal, showlegend=False)
        x = placed(actual, across["range"])
        marks = self.both(
            dots("", {"color": DESCENT, "size": 4}, x=x),
            dots("", {"color": EXACT, "size": 8, "symbol": "circle-open", "opacity": 0.7}, x=x),
        )
        return figure([guide, *marks], across, axis(up, self.y_span))


class PredictedClass(Predicted):
    """Any features and a class."""

    def figure(self) -> Figure:
        spread = self.y + np.random.default_rng(0).uniform(-0.3, 0.3, len(self.y))
        names = [literal(name) for name in class_names(self.problem)]
        title = f"actual {self.problem.recipe.target}"
        across = axis(title, (-0.5, 1.5), tickvals=[0, 1], ticktext=names)
        return self._figure(spread, across, (0.5, 0.5), outcome_name(self.problem))


def picture_of(problem: Problem, turns: int = 0) -> Picture:
    data = problem.design.data
    columns = data.columns.values()
    categories = [name for name, column in data.columns.items() if isinstance(column, Labels)]
    if len(columns) == 2 and len(categories) == 1 and data[categories[0]].has_at_most(MOST_GROUPS):
        return Groups(problem, next(n for n in data.columns if n not in categories), categories[0])
    if len(columns) > 2 or not all(isinstance(column, Numbers) for column in columns):
        return (PredictedClass if problem.design.classes else Predicted)(problem)
    if len(columns) == 1:
        return Curve(problem)
    return Boundary(problem) if problem.design.classes else Surface(problem, turns)
