"""Charts for judging a model. A point that is a row carries its number as `customdata`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from thetalab.core.base import Indices, Vector, sample_rows
from thetalab.core.evaluation import Curve, Diagnostics, Ranking, binned_residuals, normal_quantiles

from .style import (
    DATA,
    EXACT,
    POSITIVE,
    Figure,
    Trace,
    axis,
    band,
    dots,
    figure,
    line,
    literal,
    padded,
    significant,
    translucent,
)

GUIDE = {"color": DATA, "width": 1, "dash": "dot"}
POINTS = {"color": EXACT, "size": 7, "opacity": 0.6}
MOST_POINTS = 500
MOST_STRIKING = 25


def rows_to_draw(found: Diagnostics) -> Indices:
    """A sample, with the rows that stand out in any way."""
    measures = (np.abs(found.residuals), found.leverage, found.cooks_distance)
    m, cut = len(found.fitted), min(MOST_STRIKING, len(found.fitted))
    striking = (np.argpartition(np.nan_to_num(v), -cut)[-cut:] for v in measures if v is not None)
    return np.unique(np.concatenate([sample_rows(m, MOST_POINTS), *striking]))


def _guide(x: tuple[float, float], y: tuple[float, float]) -> Trace:
    return line("", GUIDE, x=list(x), y=list(y), hoverinfo="skip", showlegend=False)


def _points(x: Vector, y: Vector, numbers: Indices, **style: object) -> Trace:
    label = {"customdata": numbers.tolist(), "hovertemplate": "row %{customdata}<extra></extra>"}
    return dots("", POINTS | style, x=significant(x, 12), y=significant(y), **label)


def _binned(found: Diagnostics) -> list[Trace]:
    h, residual, margin = binned_residuals(found)
    bounds = np.stack([-margin, margin])
    groups = dots("", POINTS | {"opacity": 1}, x=significant(h), y=significant(residual))
    return [band("", h, bounds, (0, 1), (-1, 1)), _guide(padded(h), (0, 0)), groups]


def _quantiles(found: Diagnostics, rows: Indices, numbers: Indices) -> list[Trace]:
    ranks = np.searchsorted(np.sort(found.residuals), found.residuals[rows]).astype(np.float64)
    expected = normal_quantiles(ranks, len(found.residuals))
    ends, slope = padded(expected), float(found.residuals.std())
    guide = _guide(ends, (slope * ends[0], slope * ends[1]))
    return [guide, _points(expected, found.residuals[rows], numbers[rows])]


def residual_figures(found: Diagnostics, numbers: Indices, classes: bool) -> dict[str, Figure]:
    rows = rows_to_draw(found)
    fitted, residuals, leverage = found.fitted[rows], found.residuals[rows], found.leverage[rows]
    traces = [_guide(padded(fitted), (0, 0)), _points(fitted, residuals, numbers[rows])]
    across = "probability" if classes else "fitted value"
    charts = {"Residuals against fitted": (traces, across, "residual")}
    if classes:
        charts["Averaged in groups"] = (_binned(found), across, "mean residual")
    else:
        charts["Normal Q–Q"] = (_quantiles(found, rows, numbers), "normal quantile", "residual")
    if found.cooks_distance is not None:
        known = ~np.isnan(found.cooks_distance[rows])
        influence = _points(
            leverage[known], found.cooks_distance[rows][known], numbers[rows][known]
        )
        charts["Leverage and influence"] = ([influence], "leverage", "Cook's distance")
    return {
        t: figure(traces, axis(x), axis(y), showlegend=False)
        for t, (traces, x, y) in charts.items()
    }


def roc_figure(ranking: Ranking, threshold: float) -> Figure:
    false_alarms, recall = ranking.roc()
    some = np.unique(np.linspace(0, len(recall) - 1, 500).round().astype(np.intp))
    here = ranking.confusion(threshold)
    traces = [
        _guide((0, 1), (0, 1)),
        line(
            "ROC", {"color": EXACT}, x=significant(false_alarms[some]), y=significant(recall[some])
        ),
        dots(
            "This threshold",
            {"color": POSITIVE, "size": 11},
            x=[here.false_alarm_rate],
            y=[here.recall],
        ),
    ]
    return figure(traces, axis("false-alarm rate", (-0.03, 1.03)), axis("recall", (-0.03, 1.03)))


def calibration_figure(ranking: Ranking) -> Figure:
    x, y = map(significant, ranking.calibration())
    groups = line("Groups of rows", {"color": EXACT}, x=x, y=y, mode="lines+markers")
    spans = (-0.03, 1.03)
    return figure(
        [_guide((0, 1), (0, 1)), groups],
        axis("predicted probability", spans),
        axis("share positive", spans),
    )


def validation_figure(curve: Curve, setting: str, error: str, current: float | None) -> Figure:
    """Settings are evenly spaced, since each list of them is already a ladder."""
    labels = [f"{value:,g}" for value in curve.settings]

    def trace(name: str, errors: Vector, style: dict[str, object]) -> Trace:
        y = [None if np.isnan(value) else value for value in significant(errors)]
        return line(name, style, x=labels, y=y, mode="lines+markers")

    scored = np.flatnonzero(~np.isnan(curve.held_out))
    outline = {
        "x": [labels[k] for k in (*scored, *scored[::-1])],
        "y": significant([*curve.band[0, scored], *curve.band[1, scored[::-1]]]),
    }
    shade = {"fill": "toself", "fillcolor": "rgba(0,158,115,0.18)", "hoverinfo": "skip"}
    traces = [
        trace("Training", curve.training, {"color": DATA, "dash": "dash"}),
        trace("Held out", curve.held_out, {"color": POSITIVE, "width": 2.5}),
        line("± 1 standard error", {"width": 0}, showlegend=False, **shade, **outline),
    ]
    known = curve.held_out[~np.isnan(curve.held_out)]
    # A wild fit's error would flatten the part of the curve that matters.
    wild = len(known) and known.max() > 5 * known.min() > 0
    heights = np.append(curve.training, curve.band)
    span = padded(heights[~np.isnan(heights)]) if len(known) else None
    span = (0.0, float(max(3 * known.min(), 1.1 * np.nanmax(curve.training)))) if wild else span
    if span and current in curve.settings:
        here = labels[curve.settings.index(current)]
        traces.append(_guide((0, 0), span) | {"x": [here, here]})
    return figure(traces, axis(setting, type="category"), axis(error, span))


def confusion_figure(levels: Sequence[str], counts: Indices) -> Figure:
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    cells = {
        "type": "heatmap",
        "z": shares.round(3).tolist(),
        "zmin": 0,
        "zmax": 1,
        "colorscale": [[0, translucent(EXACT, 0.04)], [1, translucent(EXACT, 0.85)]],
        "showscale": False,
        "hovertemplate": "%{z:.0%}<extra></extra>",
        "xgap": 2,
        "ygap": 2,
    }
    names = [literal(level, 14) for level in levels]
    ticks: dict[str, Any] = {
        "tickvals": list(range(len(names))),
        "ticktext": names,
        "showgrid": False,
    }
    up = axis("actual", autorange="reversed", **ticks)
    return figure([cells], axis("predicted", **ticks), up, showlegend=False)
