"""What every chart shares: colours, axes, safe text and compact numbers."""

import html
import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from thetalab.present.words.numbers import date_texts

Figure = dict[str, Any]
Trace = dict[str, Any]
Span = tuple[float, float]

# After Okabe and Ito, with the blue lightened to read on a dark page too.
DESCENT = "#E06C00"
EXACT = "#1F83D4"
DATA = "#8A8F98"
POSITIVE = "#009E73"
NEGATIVE = "#8F6BD6"
OVERLAYS = (
    "#009E73",
    "#CC79A7",
    "#B8A000",
    "#56B4E9",
    "#8F6BD6",
    "#A0522D",
    "#7A8B99",
    "#D1495B",
    "#6BA539",
    "#00A3AD",
    "#B05FC9",
    "#C08552",
)

DESCENT_LINE = {"color": DESCENT, "width": 3.5}
EXACT_LINE = {"color": EXACT, "width": 2.5, "dash": "dash"}
DOTS = {"color": DATA, "size": 6, "opacity": 0.65}


def group_style(k: int) -> dict[str, str]:
    """A shape as well as a colour, for those who cannot tell the colours apart."""
    symbols = ("circle", "diamond", "square", "triangle-up", "cross")
    return {"color": OVERLAYS[k % len(OVERLAYS)], "symbol": symbols[k % len(symbols)]}


def class_style(k: int) -> dict[str, str]:
    """The first two are those of a model of two classes, so that a third changes neither."""
    if k < 2:
        return (
            {"color": NEGATIVE, "symbol": "circle-open"},
            {"color": POSITIVE, "symbol": "cross"},
        )[k]
    colours = [colour for colour in OVERLAYS[2:] + OVERLAYS[1:2] if colour != NEGATIVE]
    symbols = ("square", "diamond", "triangle-up", "x", "star", "triangle-down", "pentagon")
    return {"color": colours[(k - 2) % len(colours)], "symbol": symbols[(k - 2) % len(symbols)]}


def literal(text: str, most: int = 40) -> str:
    """Users' text for Plotly, which would otherwise read tags, $maths$ and %{fields} in it."""
    text = " ".join(text.split())
    text = text if len(text) <= most else text[: most - 1] + "…"
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%", "&#37;")


def axis(title: str, span: Span | None = None, **more: Any) -> dict[str, Any]:
    limits = {"range": [float(end) for end in span]} if span else {}
    return {
        "title": {"text": literal(title), "standoff": 6},
        "zeroline": False,
        "automargin": True,
        "exponentformat": "SI",
        "minexponent": 4,
        **limits,
        **more,
    }


def column_axis(name: str, span: Span, dates: bool) -> dict[str, Any]:
    if not dates:
        return axis(name, span)
    days = np.linspace(*span, 7)[1::2]
    days = np.round(days) if span[1] - span[0] > 6 else days
    return axis(name, span, tickvals=days.tolist(), ticktext=date_texts(days))


def figure(traces: list[Trace], x: dict[str, Any], y: dict[str, Any], **more: Any) -> Figure:
    layout = {
        "xaxis": x,
        "yaxis": y,
        "margin": {"l": 52, "r": 10, "t": 2, "b": 42},
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1,
            "xref": "container",
            "yref": "container",
            "yanchor": "top",
        },
        "showlegend": True,
        "hovermode": "closest",
    }
    return {"data": traces, "layout": layout | more}


def filled(template: Figure, **moving: Trace) -> Figure:
    """A still of a figure, given the coordinates of its moving traces."""
    return template | {
        "data": [trace | moving.get(trace.get("meta"), {}) for trace in template["data"]]
    }


def figure_3d(traces: list[Trace], axes: list[dict[str, Any]], eye: tuple[float, ...]) -> Figure:
    def spatial(flat: dict[str, Any]) -> dict[str, Any]:
        kept = {key: value for key, value in flat.items() if key != "automargin"}
        # WebGL text shows entities as their codes, but still reads tags.
        title = {
            "text": html.unescape(flat["title"]["text"]).replace("<", "＜"),
            "font": {"size": 12},
        }
        return kept | {"title": title, "nticks": 5, "tickfont": {"size": 10}, "showspikes": False}

    scene = {
        **{f"{name}axis": spatial(flat) for name, flat in zip("xyz", axes, strict=True)},
        "aspectmode": "manual",
        "aspectratio": {"x": 1, "y": 1, "z": 0.85},
        "camera": {
            "eye": dict(zip("xyz", eye, strict=True)),
            "center": {"x": 0, "y": 0, "z": -0.2},
        },
    }
    return figure(traces, {}, {}, scene=scene, margin={"l": 0, "r": 0, "t": 2, "b": 0})


def line(name: str, style: dict[str, Any], **more: Any) -> Trace:
    return {
        "type": "scatter",
        "mode": "lines",
        "name": name,
        "line": style,
        "x": [],
        "y": [],
    } | more


def dots(name: str, style: dict[str, Any], **more: Any) -> Trace:
    return line(name, {}) | {"mode": "markers", "marker": style} | more


def translucent(colour: str, opacity: float) -> str:
    return f"rgba({','.join(map(str, bytes.fromhex(colour[1:])))},{opacity})"


def area(colour: str, **more: Any) -> Trace:
    fill = {"fill": "toself", "fillcolor": colour, "hoverinfo": "skip", "showlegend": False}
    return line("", {"width": 0}, **fill) | more


def band(
    name: str, x: ArrayLike, bounds: Any, x_span: Span, y_span: Span, shade: float = 0.16
) -> Trace:
    """The area between two lines of bounds."""
    known = np.isfinite(bounds).all(axis=0)
    along, (lower, upper) = np.asarray(x)[known], bounds[:, known]
    outline = {
        "x": placed([*along, *along[::-1]], x_span),
        "y": placed([*lower, *upper[::-1]], y_span),
    }
    return area(translucent(EXACT, shade), name=name, showlegend=bool(name), **outline)


def padded(values: ArrayLike, share: float = 0.06) -> Span:
    low, high = float(np.min(values)), float(np.max(values))
    margin = share * (high - low) or abs(low) / 10 or 1.0
    return low - margin, high + margin


def covering(a: Span, b: Span) -> Span:
    return min(a[0], b[0]), max(a[1], b[1])


def placed(values: ArrayLike, span: Span, reach: float = 20) -> list[float | None]:
    """Positions on an axis to under a pixel, at most `reach` spans outside it. NaN is a break."""
    low, high = span
    width = high - low
    near = np.clip(np.asarray(values, dtype=np.float64), low - reach * width, high + reach * width)
    rounded = np.round(near, 4 - math.floor(math.log10(width)))
    return [None if math.isnan(value) else value for value in rounded.ravel().tolist()]


def significant(values: ArrayLike, digits: int = 6) -> list[float]:
    return [float(f"{value:.{digits}g}") for value in np.ravel(values).tolist()]


def joined(pieces: list[Any], dimensions: int = 2) -> Any:
    """Several polylines as one, with a break after each. One line of the result to an axis."""
    gap = np.full((1, dimensions), np.nan)
    return np.vstack([gap, *(part for piece in pieces for part in (piece, gap))])[1:].T
