"""The cost as contours or a surface over two parameters, with descent's path."""

from collections.abc import Sequence

import numpy as np
from contourpy import contour_generator

from thetalab.core.base import Matrix, lazy
from thetalab.core.comparison import MOST_ROWS, Landscape
from thetalab.core.solvers import Run
from thetalab.present.words.tables import coordinate_names

from .cost import HERE, Overlay
from .style import (
    DATA,
    DESCENT,
    EXACT,
    Figure,
    Span,
    Trace,
    axis,
    dots,
    figure,
    figure_3d,
    joined,
    line,
    placed,
    significant,
)

# Shares of the window's √(J − lowest J): evenly spaced rings, closer near the bottom.
LEVELS = (0.02, 0.06, 0.12, 0.2, 0.29, 0.39, 0.5, 0.62, 0.75, 0.9)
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

    @lazy
    def _ground(self) -> Trace:
        landscape = self.landscape
        if self.flat:
            x = np.linspace(*self.spans[0], 80)
            y = landscape.cost(x[:, None])
        else:
            # Equal axes show more than the window along the chart's longer side.
            middle = self.window.mean(axis=1, keepdims=True)
            web = landscape.web(middle + (self.window - middle) * (1.6 if self.equal else 1))
            cost = landscape.cost(web.reshape(-1, 2)).reshape(web.shape[:2])
            height = np.sqrt(cost - cost.min())
            corners = np.array(np.meshgrid(*self.window)).reshape(2, -1).T
            top = np.sqrt(max(landscape.cost(corners).max() - cost.min(), 0))
            tracer = contour_generator(web[..., 0], web[..., 1], height)
            x, y = joined([piece for share in LEVELS for piece in tracer.lines(share * top)])
        coordinates = {"x": placed(x, self.spans[0], 500), "y": placed(y, self.spans[1], 500)}
        style = {"color": DATA, "width": 1}
        return line("J", style, opacity=0.7, hoverinfo="skip", showlegend=False, **coordinates)

    def _optimum(self) -> list[Trace]:
        if self.problem.exact.cost is None:
            return []
        at = [*self.landscape.centre[list(self.landscape.axes)].tolist(), self.problem.exact.cost]
        return [dots("Optimum", OPTIMUM, x=at[:1], y=at[1:2])]

    def figure(self, overlays: Sequence[Overlay] = (), run: Run | None = None) -> Figure:
        others = [
            overlay.trace(**self.path(overlay.comparison.run), showlegend=False)
            for overlay in overlays
            if overlay.comparison.problem.scaling == self.problem.scaling
        ]
        path = line("Descent", {"color": DESCENT, "width": 2}, meta="path", mode="lines+markers")
        path |= {"marker": {"size": 4, "color": DESCENT}, **(self.path(run) if run else {})}
        here = dots("This step", HERE, meta="here", showlegend=False)
        lock = {"scaleanchor": "x"} if self.equal else {}
        return figure(
            [self._ground, *others, *self._optimum(), path, here],
            axis(self.names[0], self.spans[0], showgrid=False),
            axis("cost J" if self.flat else self.names[1], self.spans[1], showgrid=False, **lock),
        )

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
