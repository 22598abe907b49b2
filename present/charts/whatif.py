"""Charts of a model's answers: one input's profile, and the steps from A to B."""

from collections.abc import Sequence

import numpy as np

from thetalab.core.prediction import Contrast, Input, Predictions, Predictor, Value
from thetalab.present.words.whatif import amount, change_text, outcome

from .style import (
    DATA,
    EXACT,
    POSITIVE,
    Figure,
    Span,
    axis,
    band,
    column_axis,
    dots,
    figure,
    line,
    literal,
    padded,
    placed,
)

CASE = {"color": POSITIVE, "size": 12, "line": {"color": "white", "width": 1.5}}


def shared_span(predictor: Predictor, profiles: Sequence[Predictions]) -> Span:
    """One scale for all profiles, so that their slopes can be compared."""
    if predictor.classes:
        return -0.04, 1.04
    heights = np.concatenate([np.append(p.value, p.case_interval) for p in profiles])
    return padded(heights[np.isfinite(heights)])


def profile_figure(
    predictor: Predictor,
    item: Input,
    values: Sequence[Value],
    found: Predictions,
    here: tuple[Value, float],
    span: Span,
) -> Figure:
    y = placed(found.value, span)
    y_axis = axis("chance" if predictor.classes else outcome(predictor), span)
    if item.levels:
        below, above = np.nan_to_num(np.abs(found.mean_interval - found.value)).tolist()
        bars = {"array": above, "arrayminus": below, "color": EXACT}
        places = list(range(len(values)))
        traces = [dots("Prediction", {"color": EXACT, "size": 8}, x=places, y=y, error_y=bars)]
        x_axis = axis(
            item.name,
            (-0.5, len(places) - 0.5),
            tickvals=places,
            ticktext=[literal(level, 14) for level in item.levels],
        )
        at: Value = item.levels.index(str(here[0]))
    else:
        x = np.array(values, dtype=np.float64)
        x_span, at = padded(x, 0.03), here[0]
        traces = [
            band("One case", x, found.case_interval, x_span, span, 0.16),
            band("Average", x, found.mean_interval, x_span, span, 0.26),
            line("Prediction", {"color": EXACT, "width": 2.5}, x=placed(x, x_span), y=y),
        ]
        x_axis = column_axis(item.name, x_span, item.kind == "date")
    return figure(
        [*traces, dots("This case", CASE, x=[at], y=[here[1]])], x_axis, y_axis, showlegend=False
    )


def waterfall_figure(predictor: Predictor, found: Contrast) -> Figure:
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
    texts = [literal(amount(predictor, value)) for value in (found.before, found.after)]
    ends = dots(
        "",
        {"color": EXACT, "size": 13},
        x=[0, places[-1]],
        y=[found.before, found.after],
        text=texts,
    )
    ends |= {"mode": "markers+text", "textposition": "top center"}
    names = ["A", *(literal(name, 18) for name in found.steps), "B"]
    x_axis = axis("", (-0.6, places[-1] + 0.6), tickvals=places, ticktext=names, showgrid=False)
    return figure(
        [stairs, bars, ends],
        x_axis,
        axis(outcome(predictor), padded(levels, 0.3)),
        showlegend=False,
    )
