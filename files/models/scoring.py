"""A second file, read as a model's inputs, and written back with columns added."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from thetalab.core.base import Finding, Indices, Mask, OtherUnit, Refusal, UnknownUnit, Vector
from thetalab.core.comparison import HeldOut, actual_values, scored
from thetalab.core.data import (
    Column,
    ColumnReading,
    Dataset,
    Labels,
    Numbers,
    Origin,
    match_name,
    name_key,
)
from thetalab.core.prediction import Input, Predictor
from thetalab.files.base.arrow import Cells, cells_of, distinct, take, text_at, written
from thetalab.files.base.reading import Reading
from thetalab.files.layout.body import Body
from thetalab.files.layout.header import Layout, find_layout
from thetalab.files.layout.opening import open_text
from thetalab.files.layout.records import Record
from thetalab.files.layout.rows import is_empty, remarks_in
from thetalab.files.values.columns import Typed, type_columns
from thetalab.files.values.labels import known_labels, label_key


@dataclass(frozen=True, eq=False)
class Cases:
    cells: dict[str, Cells]
    """Every column, as written."""
    inputs: Dataset
    how: Reading


def read_cases(content: bytes, reading: Reading, inputs: Sequence[Input], origin: Origin) -> Cases:
    """Every row under the header is kept, and the model, not the file, says what each column is."""
    reading = replace(reading, missing=origin.missing + reading.missing)
    text, records, how, _ = open_text(content, reading, origin)
    layout, positions = _find_inputs(records, how.header, [item.name for item in inputs])
    width, first = len(layout.names), layout.first_row
    body = Body(text, records[layout.start].offset, first, how.separator or "comma")
    raws = body.columns(max(width, *(len(r.cells) for r in records[layout.start :])), (), ".")
    raws = _without_blank_end(raws) if width > 1 else raws
    rows = np.arange(len(raws[0]))
    dataset, typed = _typed(raws[:width], positions, inputs, origin, how, first)
    last = typed.get(width - 1)
    remarks = remarks_in(raws, rows, layout, last.parsed if last else None)
    names = [*layout.names, *(f"unnamed {j + 1}" for j in range(width, len(raws)))]
    kept = {
        name: raws[j]
        for j, name in enumerate(names)
        if j in layout.named or not is_empty(raws[j], rows).all()
    }
    return Cases(kept, replace(dataset, findings=(*remarks, *dataset.findings)), how)


def as_inputs(table: Dataset, inputs: Sequence[Input], origin: Origin) -> Dataset:
    """A table in memory as a model's inputs. Its text is read as a file's would be."""
    columns = {item.name: table[item.name] for item in inputs}
    text = [item for item in inputs if item.levels or isinstance(columns[item.name], Labels)]
    if not text:
        return Dataset(columns, table.row_numbers)
    cells = [texts_of(columns[item.name].labels) for item in text]
    how = Reading(separator=origin.separator, missing=origin.missing)
    read = _typed(cells, range(len(text)), text, origin, how, 1)[0]
    return replace(read, columns=columns | dict(read.columns))


def _typed(
    raws: list[Cells],
    positions: Sequence[int],
    inputs: Sequence[Input],
    origin: Origin,
    how: Reading,
    first_row: int,
) -> tuple[Dataset, dict[int, Typed]]:
    rows, readings = np.arange(len(raws[0])), [origin.columns[item.name] for item in inputs]
    learnt = {j: r for j, r in zip(positions, readings, strict=True) if r.written != "text"}
    if how.separator != origin.separator:
        # Another program saved this file, so the model's decimal mark says little about it.
        learnt = {j: replace(own, decimal=None) for j, own in learnt.items()}
    # A workbook stores its numbers, so it leaves no doubt about their marks.
    typed = type_columns(raws, how, "point" if how.sheet else None, learnt)
    absent = set(map(label_key, how.missing))
    findings: list[Finding] = []
    columns: dict[str, Column] = {}
    for item, j, own in zip(inputs, positions, readings, strict=True):
        if own.written == "text":
            spellings = own.spellings | {level: level for level in item.levels}
            columns[item.name] = known_labels(*distinct(raws[j]), absent, spellings)
        else:
            numbers = typed[j].column(rows, how.missing)
            if numbers.gaps and own.span == (0, 1):
                numbers = _with_truths(numbers, raws[j])
            unread = _unread(raws[j], typed[j], absent)
            columns[item.name] = numbers.labels if item.levels else replace(numbers, unread=unread)
            findings += typed[j].findings(item.name, raws[j], rows)
            findings += _about_units(item.name, raws[j], typed[j], own, rows + first_row)
    return Dataset(columns, rows + first_row, tuple(findings)), typed


def _with_truths(numbers: Numbers, raw: Cells) -> Numbers:
    """A DataFrame's booleans are fitted as 0 and 1, and saved as False and True."""
    codes, cells = distinct(raw)
    truths = np.array([{"false": 0.0, "true": 1.0}.get(label_key(c), np.nan) for c in cells])
    return Numbers(np.where(numbers.missing, truths[codes], numbers.values))


def _unread(raw: Cells, typed: Typed, absent: Collection[str]) -> Mask:
    unread, stray, foreign = (
        np.zeros(len(raw), dtype=bool),
        typed.parsed.stray,
        typed.parsed.foreign,
    )
    if stray is not None and len(at := np.flatnonzero(stray)):
        unread[at] = [label_key(text) not in absent for text in text_at(raw, at)]
    return unread if foreign is None else unread | foreign


def _find_inputs(
    records: list[Record], header: int | None, names: list[str]
) -> tuple[Layout, list[int]]:
    wanted = set(map(name_key, names))
    naming = (k for k, r in enumerate(records, 1) if wanted <= set(map(name_key, r.cells)))
    layout = find_layout(records, next(naming, None) if header is None else header)
    try:
        positions = [layout.names.index(match_name(name, layout.names)) for name in names]
    except Refusal as refusal:
        needed = ", ".join(names[:12])
        raise Refusal(
            f"{refusal} The file needs a header with the model's inputs: {needed}."
        ) from None
    return replace(layout, start=layout.header or layout.start), positions


def _without_blank_end(raws: list[Cells]) -> list[Cells]:
    blank = np.arange(len(raws[0]))
    for raw in raws:
        blank = blank[is_empty(raw, blank)]
    end = len(raws[0]) - int(np.sum(blank == np.arange(len(raws[0]) - len(blank), len(raws[0]))))
    return [raw[:end] for raw in raws]


def _about_units(
    name: str, raw: Cells, typed: Typed, learnt: ColumnReading, numbers: Indices
) -> Iterator[Finding]:
    if typed.reading.unit and not learnt.certain:
        yield UnknownUnit((name,), typed.reading.unit)
    if (foreign := typed.parsed.foreign) is not None and foreign.any():
        (example,) = text_at(raw, [foreign.argmax()])
        yield OtherUnit((name,), typed.reading.unit, example, tuple(numbers[foreign].tolist()))


def with_results(cases: Cases, results: Mapping[str, Vector | Labels]) -> dict[str, Cells]:
    """The file's own columns, then the results."""
    columns = dict(zip(names_beside(cases.cells, results), cases.cells.values(), strict=True))
    return columns | {name: texts_of(result) for name, result in results.items()}


def names_beside(names: Iterable[str], results: Collection[str]) -> list[str]:
    """A column that has a result's name gives it up."""
    free: list[str] = []
    for name in names:
        while name in results or name in free:
            name += ".1"
        free.append(name)
    return free


def texts_of(values: Vector | Labels) -> Cells:
    if not isinstance(values, Labels):
        return written(values)
    texts = cells_of([*values.levels, ""])
    return take(texts, values.codes % len(texts))


def with_target(predictor: Predictor) -> list[Input]:
    """The columns of a table that the model can be checked on."""
    name, classes = predictor.recipe.target, predictor.classes
    levels = classes.levels if classes else ()
    return [*predictor.inputs, Input(name, "category" if levels else "number", 0.0, levels=levels)]


def error_on(cases: Cases, predictor: Predictor, origin: Origin) -> HeldOut | None:
    """None unless the file holds the target too."""
    target = with_target(predictor)[-1]
    own = [cells for name, cells in cases.cells.items() if name_key(name) == name_key(target.name)]
    if len(own) != 1:
        return None
    data = _typed(own, [0], [target], origin, cases.how, 1)[0]
    actual = actual_values(data, target.name, predictor.classes)
    found = scored(
        predictor.exact.family, predictor.exact.predict(cases.inputs), actual, "this file"
    )
    return found if found.rows else None
