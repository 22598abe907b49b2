"""What the exhibits share."""

from dataclasses import dataclass, field
from functools import cache

from thetalab.core.comparison import Comparison, Landscape, default_axes
from thetalab.core.data import Dataset
from thetalab.core.solvers import Run
from thetalab.files.base.reading import Reading
from thetalab.files.samples import Sample
from thetalab.files.table import read_table
from thetalab.present.charts.contours import Contours
from thetalab.present.charts.style import Figure, filled


@dataclass(frozen=True)
class Exhibit:
    sentence: str
    charts: dict[str, Figure] = field(default_factory=dict)
    table: list[list[str]] = field(default_factory=list)


@cache
def table_of(sample: Sample) -> Dataset:
    return read_table(sample.content, Reading()).dataset


def contours_of(
    result: Comparison, axes: tuple[int, ...] | None = None, equal: bool | None = None
) -> Contours:
    """The window does not follow the start, so that it stays still while a slider moves."""
    problem = result.problem
    return Contours(
        Landscape(problem, axes or default_axes(problem), 0 * result.run.theta[0]), equal
    )


def with_path(contours: Contours, run: Run, ground: Figure | None = None) -> Figure:
    path = contours.path(run)
    last = {name: values[-1:] for name, values in path.items()}
    return filled(ground or contours.figure(), way=contours.line_of(run), path=path, here=last)


def as_yours(chart: Figure, name: str = "Yours") -> Figure:
    """Descent's trace alone, under another name, so that the answer is not given away."""
    answers = ("95% band", "Normal eq.", "Newton")
    traces = (t | {"name": name} if t.get("meta") else t for t in chart["data"])
    return chart | {"data": [trace for trace in traces if trace["name"] not in answers]}
