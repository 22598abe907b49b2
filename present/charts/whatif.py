"""Charts of a model's answers: one input's profile, and the steps from A to B."""

from collections.abc import Sequence
from itertools import count, cycle
from typing import Any

import numpy as np

from thetalab.core.design import SeveralClasses
from thetalab.core.prediction import Contrast, Predictor, Profile
from thetalab.present.words.whatif import amount, change_text, input_text, outcome

from .style import (
    DATA,
    EXACT,
    POSITIVE,
    Figure,
    Span,
    axis,
    band,
    class_style,
    column_axis,
    dots,
    figure,
    group_style,
    line,
    literal,
    padded,
    placed,
)

BEYOND_DATA = "rgba(128,128,128,0.2)"
DASHES = ("dash", "dot", "dashdot", "longdash")
CASE = {"color": POSITIVE, "size": 15, "line": {"color": "white", "width": 1.5}}


def shared_span(predictor: Predictor, profiles: Sequence[Profile]) -> Span:
    """One scale for all profiles, so that their slopes can be compared."""
    if predictor.classes:
        return -0.04, 1.04
    heights = []
    for one in profiles:
        seen = ~one.item.outside(one.cases) | (np.arange(len(one.values)) == one.at)
        heights += [
            row[seen] for row in (one.found.value, *one.found.case_interval, *one.others.values())
        ]
    return padded(np.compress(np.isfinite(known := np.concatenate(heights)), known))


def profile_figure(predictor: Predictor, one: Profile, span: Span) -> Figure:
    """The case's marker is the last trace."""
    item, found = one.item, one.found
    places = np.arange(len(one.values), dtype=np.float64) if item.levels else np.array(one.values)
    x_span = (-0.5, len(places) - 0.5) if item.levels else padded(places, 0.02)
    x, y, shapes = placed(places, x_span), placed(found.value, span), []
    if item.levels:
        below, above = np.nan_to_num(np.abs(found.mean_interval - found.value)).tolist()
        bars = {"array": above, "arrayminus": below, "width": 0, "color": EXACT}
        traces = [dots("", {"color": EXACT, "size": 8}, x=x, y=y, error_y=bars)]
        across = axis(
            "", x_span, tickvals=x, ticktext=[literal(level, 14) for level in item.levels]
        )
    else:
        traces = [
            band("", places, found.case_interval, x_span, span, 0.16),
            band("", places, found.mean_interval, x_span, span, 0.26),
            line("", {"color": EXACT, "width": 2.5}, x=x, y=y),
        ]
        across = column_axis("", x_span, item.kind == "date")
        grey = {
            "type": "rect",
            "yref": "paper",
            "y0": 0,
            "y1": 1,
            "fillcolor": BEYOND_DATA,
            "line": {"width": 0},
        }
        shapes = [
            grey | {"x0": a, "x1": b} for a, b in ((x_span[0], item.low), (item.high, x_span[1]))
        ]
    traces[-1]["meta"] = "profile"
    traces = [trace | {"showlegend": False} for trace in traces]
    curves, marker, styles = {}, CASE, map(group_style, count(1))
    if isinstance(predictor.classes, SeveralClasses):
        # The marker still needs its own class's curve to follow.
        traces, styles, marker = (
            [traces[-1] | {"visible": False}],
            map(class_style, count()),
            CASE | {"color": EXACT},
        )
        curves = dict(
            zip(predictor.classes.levels, predictor.exact.predict(one.cases), strict=True)
        )
    elif partner := one.partner:
        curves = {f"{partner.name} = {input_text(partner, v)}": c for v, c in one.others.items()}
    for (name, curve), look, dash in zip(curves.items(), styles, cycle(DASHES)):
        style = {"color": look["color"], "width": 2, "dash": dash}
        trace = dots("", look | {"size": 8}) if item.levels else line("", style)
        traces.append(trace | {"name": literal(name, 24), "x": x, "y": placed(curve, span)})
    traces.append(dots("", marker, x=[x[one.at]], y=[y[one.at]], showlegend=False))
    up = (
        axis("chance", span, tickformat=".0%")
        if predictor.classes
        else axis(outcome(predictor), span)
    )
    still: dict[str, Any] = {
        "dragmode": False,
        "hovermode": False,
        "margin": {"l": 66, "r": 10, "t": 2, "b": 24},
    }
    return figure(traces, across, up, shapes=shapes, showlegend=bool(curves), **still)


def waterfall_figure(predictor: Predictor, found: Contrast, ends_named: tuple[str, str]) -> Figure:
    """Bars float from one level to the next, so the axis need not start at 0."""
    steps = list(found.steps.values())
    levels = np.cumsum([found.before, *steps])
    places = list(range(len(steps) + 2))
    bars = {
        "type": "bar",
        "x": places[1:-1],
        "y": steps,
        "base": levels[:-1].tolist(),
        "width": 0.5,
        "text": [change_text(predictor, step) for step in steps],
        "textposition": "outside",
        "hoverinfo": "skip",
        "marker": {"color": [POSITIVE if step > 0 else "#CC79A7" for step in steps]},
    }
    stairs = line(
        "",
        {"color": DATA, "width": 1, "shape": "hv"},
        x=places,
        y=[*levels.tolist(), found.after],
        hoverinfo="skip",
    )
    texts = [
        literal(amount(predictor, value, abs(value) / 30)) for value in (found.before, found.after)
    ]
    ends = dots(
        "",
        {"color": EXACT, "size": 13},
        x=[0, places[-1]],
        y=[found.before, found.after],
        text=texts,
    )
    ends |= {"mode": "markers+text", "textposition": "top center"}
    labels = (
        "<br>".join(literal(part, 16) for part in name.rsplit("\n", 1)) for name in found.steps
    )
    names = [ends_named[0], *labels, ends_named[1]]
    x_axis = axis("", (-0.6, places[-1] + 0.6), tickvals=places, ticktext=names, showgrid=False)
    return figure(
        [stairs, bars, ends],
        x_axis,
        axis(
            outcome(predictor), padded(levels, 0.3), tickformat=".0%" if predictor.classes else ""
        ),
        showlegend=False,
    )
