"""Three dimensions drawn flat. Unlike a WebGL scene, it redraws as fast as any line chart."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import Matrix, Vector
from thetalab.present.words.numbers import number

from .style import DATA, Figure, Span, Trace, figure, joined, line, literal, placed

ELEVATION = np.radians(20)
ACROSS: Span = (-0.92, 0.86)
UP: Span = (-0.9, 0.72)


@dataclass(frozen=True)
class Projection:
    names: tuple[str, str, str]
    spans: tuple[Span, Span, Span]
    turn: int
    """Quarter turns about the vertical axis."""

    def flatten(self, points: Matrix) -> Matrix:
        """Lines of x, y and z as lines of across and up."""
        spans = np.array(self.spans)
        return self._view((points - spans.mean(axis=1)[:, None]) / np.ptp(spans, axis=1)[:, None])

    def _view(self, cube: Matrix) -> Matrix:
        angle = np.radians(32 + 90 * self.turn)
        across = np.array([np.cos(angle), -np.sin(angle), 0])
        depth = np.array([np.sin(angle), np.cos(angle), 0])
        up = depth * np.sin(ELEVATION) + np.eye(3)[2] * np.cos(ELEVATION)
        flat: Matrix = np.stack([across, up]) @ cube
        return flat

    def place(self, points: Matrix) -> Trace:
        across, up = self.flatten(points)
        return {"x": placed(across, ACROSS), "y": placed(up, UP)}

    def figure(self, traces: list[Trace]) -> Figure:
        """The traces in a box of floor and back walls, with ticks on its nearest edges."""
        floor = np.array([[x, y, -0.5] for x in (-0.5, 0.5) for y in (-0.5, 0.5)])
        across, up = self._view(floor.T)
        near, left = floor[up.argmin()], floor[across.argmin()]
        back = near * [-1, -1, 1]
        rules, labels = [], []
        for k, (name, (low, high)) in enumerate(zip(self.names, self.spans, strict=True)):
            edge = (left if k == 2 else near) * (np.arange(3) != k)
            outward = edge * [1, 1, 0] / np.linalg.norm(edge[:2])
            for value in _ticks(low, high):
                at = np.eye(3)[k] * ((value - low) / (high - low) - 0.5)
                hinge = back * (np.arange(3) != k)
                far = left * [-1, -1, 0] if k == 2 else hinge + np.eye(3)[2]
                rules.append(np.stack([edge, hinge, far]) + at)
                labels.append(
                    self._label(_short(value, high - low), edge + at + 0.09 * outward, 11)
                )
            title = self._label(literal(name, 20), edge + (0.2 if k == 2 else 0.34) * outward, 13)
            labels.append(title | {"textangle": -90} if k == 2 else title | {"yshift": -6})
        x, y = self._view(joined(rules, 3))
        grid = line("", {"color": DATA, "width": 1}, x=placed(x, ACROSS), y=placed(y, UP))
        grid |= {"opacity": 0.35, "hoverinfo": "skip", "showlegend": False}
        axes = ({"range": list(span), "visible": False} for span in (ACROSS, UP))
        margin = dict.fromkeys("lrtb", 2)
        return figure([grid, *traces], *axes, annotations=labels, margin=margin, dragmode=False)

    def _label(self, text: str, at: Vector, size: int) -> dict[str, object]:
        x, y = self._view(at).tolist()
        return {"text": text, "x": x, "y": y, "showarrow": False, "font": {"size": size}}


def _ticks(low: float, high: float) -> list[float]:
    power = 10 ** np.floor(np.log10((high - low) / 4.5))
    step = next(s * power for s in (1, 2, 5, 10) if (high - low) / (s * power) <= 5.5)
    return [
        float(k * step) for k in range(int(np.ceil(low / step)), int(np.floor(high / step)) + 1)
    ]


def _short(value: float, width: float) -> str:
    for size, suffix in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if 5 * size <= width < 5_000 * size and value:
            return number(value / size, 6) + suffix
    return f"{value:.10g}".replace("-", "−")
