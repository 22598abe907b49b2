"""Drawing on the first chart: what the player is told of it, and what it may ask."""

from string import ascii_uppercase
from typing import Any

from thetalab.core.base import round_step
from thetalab.files.grid import MOST_CELLS_TO_EDIT
from thetalab.present.charts.picture import DRAWN_WHOLE
from thetalab.present.charts.style import padded
from thetalab.ui.widgets.session import choices_for, choose, do, read
from thetalab.ui.workspace.choices import Choices
from thetalab.ui.workspace.drawing import Stroke, draw

from .work import PageFits

# Of the chart's span, on each side: room for an outlier.
ROOM = 0.12
PLACES_ON_AN_AXIS = 400


def sketch_of(work: PageFits) -> dict[str, Any] | None:
    """None where points cannot be drawn."""
    choices, canvas, design = work.choices, work.scene.picture.canvas, work.problem.design
    dataset, readings = choices.dataset, choices.contents.read.readings
    if canvas is None or len(dataset) > min(DRAWN_WHOLE, MOST_CELLS_TO_EDIT / len(dataset.columns)):
        return None
    numeric = [name for name in canvas[0] if not (design.classes and name == choices["target"])]
    if len(numeric) < 2 or any(readings[name].written != "number" for name in numeric):
        return None
    if not choices["frame"]:
        return {}
    x, y = (
        design.data.numbers(n).values if n in design.data.columns else design.y for n in numeric
    )
    points = list(zip(x.tolist(), y.tolist(), design.data.row_numbers.tolist(), strict=True))
    levels = list(dataset[choices["target"]].labels.counts) if design.classes else []
    if levels == list(ascii_uppercase[: len(levels)]) and 0 < len(levels) < 5:
        levels.append(ascii_uppercase[len(levels)])
    return {"points": points, "levels": levels}


def toggle_drawing(shown: PageFits, choices: Choices) -> None:
    if choices["frame"] or not (canvas := shown.scene.picture.canvas):
        choose(choices, frame=None)
        return
    # New rows have gaps in the other columns, which must not change what is fitted by default.
    kept = {name: choices[name] for name in ("target", "features", "positive", "searched")}
    choose(choices, frame=tuple(padded(span, ROOM) for span in canvas[1]), **kept)


def draw_point(shown: PageFits, action: dict[str, Any]) -> None:
    # An earlier stroke may have moved the drawing to a copy of the table.
    choices, canvas = choices_for(shown.choices.page), shown.scene.picture.canvas
    if canvas and choices["frame"] and choices.columns == shown.choices.columns:
        numbers = {}
        for name, (low, high), value in zip(*canvas, action["point"] or (), strict=False):
            grain = round_step((high - low) / PLACES_ON_AN_AXIS, False)
            numbers[name] = round(value / grain) * grain
        do(draw, choices, Stroke(action["row"], numbers, action.get("level")), read)
