"""Points that are added, moved or removed on a chart, as edits of an ordinary table."""

from dataclasses import dataclass
from typing import Any

from thetalab.core.base import Refusal
from thetalab.core.families import design_of
from thetalab.files.grid import Grid

from .actions import choose, edit, say, upload
from .arrivals import settle
from .choices import Choices, Read
from .state import File, ModelPage, Workspace

BLANK_FRAME = ((0.0, 10.0), (0.0, 10.0))
# Drawn classes are nearly always separable, and a little ridge keeps an exact fit on the chart.
STARTERS: dict[str, tuple[bytes, dict[str, Any]]] = {
    "linear": (b"x,y\n2,3\n4,4.8\n6,5.2\n8,7\n", {"target": "y", "features": ("x",)}),
    "logistic": (
        b"x1,x2,class\n4.5,5,A\n5.5,5.2,A\n8,7.5,B\n8.5,5.5,B\n",
        {"target": "class", "features": ("x1", "x2"), "ridge": 0.1},
    ),
}


@dataclass(frozen=True)
class Stroke:
    row: int | None
    """None adds one."""
    numbers: dict[str, float]
    """Empty removes the row."""
    level: str | None = None


def start_drawing(space: Workspace, page: ModelPage, read: Read) -> Workspace:
    content, settings = STARTERS[page.model]
    space = settle(upload(space, File("Drawn points", content, typed=True)), read)
    return choose(space, page, str(space.current), frame=BLANK_FRAME, **settings)


def draw(space: Workspace, choices: Choices, stroke: Stroke, read: Read) -> Workspace:
    """At once, since another stroke may be right behind it. One that leaves no fit is not made."""
    table, page = choices.table, choices.page
    grid = Grid(table.file.content, choices.contents.read)
    cells = {name: grid.written(name, value) for name, value in stroke.numbers.items()}
    if stroke.row is None:
        label = {choices["target"]: stroke.level} if stroke.level else {}
        content, reading = grid.edited({}, (), [cells | label], table.reading)
    elif stroke.row in grid.numbers:
        place = grid.numbers.index(stroke.row)
        content, reading = grid.edited({place: cells}, [] if cells else [place], (), table.reading)
    else:
        return space
    edited = settle(edit(space, choices.key, table.file.edited(content), reading), read)
    after = edited.tables[key := edited.key_for(page)]
    try:
        design_of(read(after.file, after.reading).dataset, choices.recipe)
    except Refusal as refusal:
        return say(space, f"That would leave nothing to fit, so it was not done. {refusal}")
    # The drawing goes on in the copy, and not in the table that it was made from.
    return edited if key == choices.key else choose(edited, page, choices.key, frame=None)
