"""The cost as contours or a surface over two parameters, with descent's path."""

from collections.abc import Sequence

import numpy as np

from thetalab.core.base import Matrix, lazy
from thetalab.core.comparison import MOST_ROWS, Landscape
from thetalab.core.solvers import Run
from thetalab.present.words.numbers import number
from thetalab.present.words.tables import coordinate_names

from .cost import HERE, Overlay
from .outlines import areas, isolines
from .style import (
    DATA,
    DESCENT,
    EXACT,
    Figure,
    Span,
    Trace,
    area,
    axis,
    covering,
    dots,
    figure,
    figure_3d,
    filled,
    line,
    padded,
    placed,
    significant,
    translucent,
)

# Shares of the window's √(J − lowest J): evenly spaced rings, closer near the bottom.
LEVELS = (0.02, 0.06, 0.12, 0.2, 0.29, 0.39, 0.5, 0.62, 0.75, 0.9)
LABELLED = (3, 5, 7)
# Steps that turn straight back would hide each other, so this many are drawn as arcs.
MOST_HOPS, POINTS_TO_A_HOP = 12, 10
OPTIMUM = {"color": EXACT, "size": 17, "symbol": "circle-open", "line": {"width": 2.5}}
UNITS = {"none": "in the file's units", "whiten": "in whitened units"}


class Contours:
    def __init__(self, landscape: Landscape, equal: bool | None = None) -> None:
        """`equal` draws both axes to one scale. By default, unless that flattens the view."""
        self.landscape, self.problem = landscape, landscape.problem
        self.names = [coordinate_names(self.problem)[j] for j in landscape.axes]
        window = landscape.window
        widths = np.ptp(window, axis=1)
        self.flat = len(window) == 1
        self.equal = not self.flat and (widths.max() < 4 * widths.min() if equal is None else equal)
        if self.equal:
            window = window.mean(axis=1, keepdims=True) + widths.max() * np.array([-0.5, 0.5])
        self.window = window
        self.spans: list[Span] = [(low, high) for low, high in window.tolist()]
        if self.flat:
            self.spans.append((0.0, float(landscape.cost(window.T).max())))

    @property
    def title(self) -> str:
        if self.flat:
            return "Cost against θ"
        return "Cost contours: a slice" if self.landscape.sliced else "Cost contours"

    @property
    def note(self) -> str:
        held = "at the optimum" if self.problem.exact.minimum else "fixed"
        parts = [f"θ {UNITS.get(self.problem.scaling, 'in scaled units')}"]
        if self.landscape.sliced:
            parts.append(f"the others are held {held}")
        if self.landscape.estimated:
            parts.append(f"contours estimated from {MOST_ROWS:,} rows")
        return "; ".join(parts) + "."

    def path(self, run: Run) -> Trace:
        points = run.theta[:, self.landscape.axes]
        x, y = (points[:, 0], run.cost) if self.flat else points.T
        # Far outside, shrink a point along its own bearing so that the line to it keeps its slope.
        middles, widths = np.mean(self.spans, axis=1), np.ptp(self.spans, axis=1)
        offsets = np.stack([x, y], axis=1) - middles
        excess = np.maximum(np.abs(offsets / widths).max(axis=1, keepdims=True) / 15, 1)
        x, y = (middles + offsets / excess).T
        return {"x": placed(x, self.spans[0]), "y": placed(y, self.spans[1])}

    def way(self, run: Run) -> Trace:
        """The line through `path`, with `stride` points to a step."""
        path = self.path(run)
        points = np.array([path["x"], path["y"]], dtype=np.float64).T[: MOST_HOPS + 1]
        widths = np.ptp(self.spans, axis=1)
        hops = np.diff(points, axis=0) / widths
        lengths = np.linalg.norm(hops, axis=1)
        back = (hops[1:] * hops[:-1]).sum(axis=1) < -0.998 * lengths[1:] * lengths[:-1]
        if self.flat or not back.size or back.mean() < 0.5:
            return path | {"stride": 1}
        t = np.arange(POINTS_TO_A_HOP)[:, None] / POINTS_TO_A_HOP
        aside = hops[:, None, ::-1] * [1, -1]
        arcs = points[:-1, None] + (t * hops[:, None] + 0.7 * t * (1 - t) * aside) * widths
        x, y = np.vstack([*arcs, points[-1]]).T
        return {
            "x": placed(x, self.spans[0]),
            "y": placed(y, self.spans[1]),
            "stride": POINTS_TO_A_HOP,
        }

    def line_of(self, run: Run) -> Trace:
        """`way`, for a figure that is not played."""
        return {name: values for name, values in self.way(run).items() if name != "stride"}

    def frame(self, run: Run) -> list[Span]:
        """The window, or a wider one for a path that leaves it without diverging."""
        if self.flat or run.blew_up or run.cost[-1] > run.cost[0]:
            return self.spans
        needed = (padded(values, 0.03) for values in run.theta[:, self.landscape.axes].T)
        inside = np.clip(points := run.theta[:, self.landscape.axes], *self.window.T) == points
        return (
            self.spans
            if inside.all()
            else [covering(a, b) for a, b in zip(self.spans, needed, strict=True)]
        )

    def _coordinates(self, points: Matrix) -> Trace:
        return {
            "x": placed(points[0], self.spans[0], 500),
            "y": placed(points[1], self.spans[1], 500),
        }

    @lazy
    def _ground(self) -> list[Trace]:
        """Rings of equal cost, deeper in colour towards the bottom, and some named."""
        landscape = self.landscape
        if self.flat:
            x = np.linspace(*self.spans[0], 80)
            curve = self._coordinates(np.stack([x, landscape.cost(x[:, None])]))
            return [
                line("J", {"color": DATA, "width": 2}, hoverinfo="skip", showlegend=False, **curve)
            ]
        # Equal axes show more than the window along the chart's longer side.
        middle = self.window.mean(axis=1, keepdims=True)
        web = landscape.web(middle + (self.window - middle) * (1.6 if self.equal else 1))
        cost = landscape.cost(web.reshape(-1, 2)).reshape(web.shape[:2])
        corners = np.array(np.meshgrid(*self.window)).reshape(2, -1).T
        levels = np.array(LEVELS) * np.sqrt(max(landscape.cost(corners).max() - cost.min(), 0))
        grid, depth = (web[..., 0], web[..., 1]), -np.sqrt(cost - cost.min())
        rings = [isolines(grid, depth, -level, simplified=False) for level in levels]
        fills = [
            area(translucent(EXACT, 0.06), **self._coordinates(one))
            for one in areas(grid, depth, -levels[1:], simplified=False)
        ]
        edges = line(
            "J", {"color": translucent(EXACT, 0.45), "width": 1}, hoverinfo="skip", showlegend=False
        )
        labels = self._labels([(rings[k], cost.min() + levels[k] ** 2) for k in LABELLED])
        return [*fills, edges | self._coordinates(np.hstack(rings)), labels]

    def _labels(self, rings: Sequence[tuple[Matrix, float]]) -> Trace:
        """In view, and to one side of descent's way."""
        middle, widths = self.window.mean(axis=1), np.ptp(self.window, axis=1)
        way = (self.landscape.centre - self.landscape.start)[list(self.landscape.axes)] / widths
        aside = np.array([-0.5, 1]) if way[0] * way[1] > 0 else np.array([0.5, 1])
        places, texts, digits = [np.full(2, np.nan)], [""], 2
        while digits < 8 and len({number(cost, digits) for _, cost in rings}) < len(rings):
            digits += 1
        for points, cost in rings:
            offsets = (points.T - middle) / widths
            taken = (np.array(places)[1:, None] - middle) / widths
            free = (np.abs(offsets - taken) > [0.25, 0.07]).any(axis=2).all(axis=0)
            if (seen := np.flatnonzero(free & (np.abs(offsets) < [0.36, 0.45]).all(axis=1))).size:
                places.append(points.T[seen[np.argmax(offsets[seen] @ aside)]])
                texts.append(f"J = {cost:.{digits}g}".replace("e+0", "e").replace("e+", "e"))
        style = {
            "mode": "text",
            "text": texts,
            "textfont": {"size": 11},
            "hoverinfo": "skip",
            "showlegend": False,
        }
        return line("", {}, **self._coordinates(np.array(places).T)) | style

    def _optimum(self) -> list[Trace]:
        if self.problem.exact.cost is None:
            return []
        at = [*self.landscape.centre[list(self.landscape.axes)].tolist(), self.problem.exact.cost]
        return [dots("Optimum", OPTIMUM, x=at[:1], y=at[1:2])]

    def figure(self, overlays: Sequence[Overlay] = (), run: Run | None = None) -> Figure:
        pinned = (o for o in overlays if o.comparison.problem.scaling == self.problem.scaling)
        others = [overlay.trace(**self.line_of(overlay.comparison.run)) for overlay in pinned]
        path = line("Descent", {"color": DESCENT, "width": 2}, meta="way", hoverinfo="skip")
        steps = dots("", {"size": 5, "color": DESCENT}, meta="path", showlegend=False)
        here = dots("This step", HERE, meta="here", showlegend=False)
        lock, spans = (
            {"scaleanchor": "x"} if self.equal else {},
            self.frame(run) if run else self.spans,
        )
        chart = figure(
            [*self._ground, *others, *self._optimum(), path, steps, here],
            axis(self.names[0], spans[0], showgrid=False),
            axis("cost J" if self.flat else self.names[1], spans[1], showgrid=False, **lock),
        )
        return filled(chart, way=self.line_of(run), path=self.path(run)) if run else chart

    def surface(self, run: Run) -> Figure:
        """The same window in three dimensions."""
        x, y = (np.linspace(*span, 41) for span in self.spans)
        grid: Matrix = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
        cost = self.landscape.cost(grid).reshape(len(y), len(x))
        points = run.theta[:, self.landscape.axes]
        points = points[((points >= self.window[:, 0]) & (points <= self.window[:, 1])).all(axis=1)]
        ground = {
            "type": "surface",
            "x": x.tolist(),
            "y": y.tolist(),
            "z": [significant(row) for row in cost],
            "colorscale": [[0, "#9CC9EC"], [1, DATA]],
            "opacity": 0.6,
            "showscale": False,
            "hoverinfo": "skip",
        }
        path = line(
            "Descent", {"color": DESCENT, "width": 5}, type="scatter3d", mode="lines+markers"
        )
        path |= {
            "marker": {"size": 2.5, "color": DESCENT},
            "z": self.landscape.cost(points).tolist(),
        }
        path |= {"x": points[:, 0].tolist(), "y": points[:, 1].tolist()}
        axes = (axis(name, span) for name, span in zip(self.names, self.spans, strict=True))
        return figure_3d([ground, path], [*axes, axis("cost J")], eye=(-1.25, -1.25, 0.8))
