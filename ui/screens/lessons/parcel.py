"""A lesson's exhibit at every setting of its controls, so that a drag waits for nothing."""

from functools import cache
from itertools import product
from typing import Any

from thetalab.core.base import watched
from thetalab.present.charts.style import Figure
from thetalab.present.words.numbers import number
from thetalab.ui.widgets.browser import packed

from .catalogue import Control, Lesson


class Parts:
    """What the exhibits are made of, each sent once however many share it."""

    def __init__(self) -> None:
        self.places: dict[str, int] = {}
        self._seen: dict[int, tuple[object, int]] = {}

    def place(self, value: object) -> int:
        if id(value) not in self._seen:
            self._seen[id(value)] = value, self.places.setdefault(packed(value), len(self.places))
        return self._seen[id(value)][1]

    def of_figure(self, figure: Figure) -> list[int]:
        """Its layout, then each trace as its style and its coordinates."""
        traces = (
            [{k: v for k, v in trace.items() if k not in ("x", "y")}, trace["x"], trace["y"]]
            for trace in figure["data"]
        )
        return [
            self.place(figure["layout"]),
            *(self.place(list(map(self.place, t))) for t in traces),
        ]


@cache
def parcel_of(lesson: Lesson) -> str:
    """The same for every visitor."""
    assert lesson.exhibit
    parts, states = Parts(), []
    for values in watched(list(product(*(control.options for control in lesson.controls)))):
        shown = lesson.exhibit(*values)
        charts = [
            [parts.place(title), *parts.of_figure(figure)] for title, figure in shown.charts.items()
        ]
        states.append([parts.place(shown.sentence), parts.place(shown.table), *charts])
    controls = packed(list(map(_described, lesson.controls)))
    return f'{{"controls":{controls},"states":{packed(states)},"parts":[{",".join(parts.places)}]}}'


def _described(control: Control) -> dict[str, Any]:
    kind = {bool: "switch", str: "choice"}.get(type(control.default), "slider")
    return {
        "kind": kind,
        "label": control.label,
        "options": list(control.options),
        "texts": [number(v, 6) if kind == "slider" else v for v in control.options],
        "at": list(control.options).index(control.default),
        "handle": control.handle,
    }
