"""The hypothesis as a curve, a surface, or predictions against what happened."""

from typing import Any

import numpy as np

from thetalab.core.base import Vector
from thetalab.core.comparison import Problem, mean_band
from thetalab.core.data import Dataset, Labels, Numbers
from thetalab.present.words.numbers import number
from thetalab.present.words.tables import outcome_name

from .picture import Frame, Picture
from .projection import UP, Projection
from .style import (
    DATA,
    DESCENT,
    DESCENT_LINE,
    DOTS,
    EXACT,
    EXACT_LINE,
    Figure,
    Span,
    Trace,
    axis,
    band,
    dots,
    figure,
    group_style,
    joined,
    line,
    literal,
    padded,
    placed,
)


class Curve(Picture):
    """One numeric feature."""

    def __init__(self, problem: Problem, frame: Frame | None = None) -> None:
        super().__init__(problem, frame)
        bent = problem.recipe.polynomial or not problem.family.quadratic
        self.title = "Fitted curve" if bent else "Fitted line"
        self.x_span = self.span(0, self.feature(0))
        if frame:
            self.y_span = self.vertical = self.span(1, self.y)
        self.grid = np.linspace(*self.span(0, self.feature(0), 0.02), 160 if bent else 40)
        self.terms = self.terms_at(self.grid)

    @property
    def canvas(self) -> tuple[list[str], Frame] | None:
        names = [self.names[0], self.problem.recipe.target]
        return None if self.design.logged else (names, (self.x_span, self.y_span))

    def _band(self) -> list[Trace]:
        """The 95% interval for the mean."""
        bounds = mean_band(self.problem, self.terms)
        if bounds is None:
            return []
        return [band("95% band", self.grid, bounds, self.x_span, self.y_span)]

    def draw(self, beta: Vector) -> Trace:
        return {"y": placed(self.hypothesis(beta, self.terms), self.y_span)}

    def figure(self) -> Figure:
        style = DOTS | {"size": 9, "opacity": 1} if self.frame[0] else DOTS
        data = dots("Rows", style, x=self.feature(0).tolist(), y=self.y.tolist(), showlegend=False)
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
