"""A second file, read as a model's inputs, and written back with columns added."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Vector
from core.dataset import Column, Dataset, Labels, Numbers, match_name, name_key, number_label
from core.findings import Ambiguous, Finding
from core.origin import ColumnOrigin, Decimal, Origin
from core.predictor import Input
from core.refusal import Refusal
from core.sharing import shared_map

from .arrow import Cells, cells_of, distinct, take, written
from .cells import Body, text_at
from .columns import Typed, as_moments, as_numbers, majority
from .dates import Moments
from .labels import SYNONYMS, label_key
from .layout import find_layout
from .markers import is_nothing
from .numbers import Shapes
from .numerals import code_values, parse_numeral
from .reading import Reading
from .rows import is_empty, require_rectangle
from .table import open_text
from .writing import spreadsheet_csv


@dataclass(frozen=True, eq=False)
class Cases:
    cells: dict[str, Cells]
    """Every column, as written."""
    inputs: Dataset


def read_cases(content: bytes, reading: Reading, inputs: Sequence[Input], origin: Origin) -> Cases:
    """Every row under the header is kept, and the model, not the file, says what each column is."""
    text, records, how, _ = open_text(
        content, replace(reading, missing=origin.missing + reading.missing)
    )
    wanted = {name_key(item.name) for item in inputs}
    naming = (k for k, r in enumerate(records, 1) if wanted <= set(map(name_key, r.cells)))
    layout = find_layout(records, next(naming, None) if how.header is None else how.header)
    layout = replace(layout, start=layout.header or layout.start)
    try:
        positions = [layout.names.index(match_name(item.name, layout.names)) for item in inputs]
    except Refusal as refusal:
        needed = ", ".join(item.name for item in inputs[:12])
        raise Refusal(
            f"{refusal} The file needs a header with the model's inputs: {needed}."
        ) from None
    width, separator = len(layout.names), how.separator or "comma"
    body = Body(text, records[layout.start].offset, layout.first_row, separator)
    raws = body.columns(max(width, *(len(r.cells) for r in records[layout.start :])), (), ".")
    raws = _without_blank_end(raws) if width > 1 else raws
    require_rectangle(raws, np.arange(len(raws[0])), layout, spaced=False)
    typer = _Typer([raws[j] for j in positions], inputs, origin, how)
    columns = dict(zip((item.name for item in inputs), typer.columns, strict=True))
    numbers = np.arange(len(raws[0])) + layout.first_row
    kept = {
        n: raws[j]
        for j, n in enumerate(layout.names)
        if j in layout.named or not is_empty(raws[j], numbers - layout.first_row).all()
    }
    return Cases(kept, Dataset(columns, numbers, tuple(typer.findings)))


def _without_blank_end(raws: list[Cells]) -> list[Cells]:
    blank = np.arange(len(raws[0]))
    for raw in raws:
        blank = blank[is_empty(raw, blank)]
    end = len(raws[0]) - int(np.sum(blank == np.arange(len(raws[0]) - len(blank), len(raws[0]))))
    return [raw[:end] for raw in raws]


class _Typer:
    def __init__(
        self, raws: list[Cells], inputs: Sequence[Input], origin: Origin, how: Reading
    ) -> None:
        self.how, self.findings = how, list[Finding]()
        origins = [origin.columns[item.name] for item in inputs]
        numeric = [
            o.written == "number" and not i.levels for i, o in zip(inputs, origins, strict=True)
        ]
        shapes = shared_map(lambda k: Shapes(raws[k]) if numeric[k] else None, range(len(raws)))
        self.mark: Decimal | None = majority(s.evidence() for s in shapes if s)
        self.columns = shared_map(
            lambda k: self._column(raws[k], shapes[k], inputs[k], origins[k]), range(len(raws))
        )

    def _column(
        self, raw: Cells, shapes: Shapes | None, item: Input, origin: ColumnOrigin
    ) -> Column:
        if item.levels:
            return self._levels(raw, item, origin)
        typed: Typed
        if shapes:
            typed = as_numbers(shapes, self.how, self.mark)
        else:
            codes, cells = distinct(raw)
            typed = as_moments(codes, Moments(cells), self.how, None)
        values = typed.parsed.values
        if typed.guessed and (guess := typed.order or typed.decimal):
            example = max(text_at(raw, np.flatnonzero(~np.isnan(values))[:1000]), key=len)
            self.findings.append(Ambiguous((item.name,), guess, example))
        if absent := code_values(self.how.missing):
            values[np.isin(values, absent)] = np.nan
        return Numbers(values)

    def _levels(self, raw: Cells, item: Input, origin: ColumnOrigin) -> Labels:
        known = {label_key(text): level for text, level in origin.spellings.items()}
        known |= {label_key(level): level for level in item.levels}
        if all(key in SYNONYMS for key in known):
            meaning = {SYNONYMS[key]: level for key, level in known.items()}
            known = {
                key: meaning[word] for key, word in SYNONYMS.items() if word in meaning
            } | known
        absent = set(map(label_key, self.how.missing))

        def level(cell: str) -> str:
            numeral = parse_numeral(cell) if origin.written == "number" else None
            key = number_label(numeral.value(numeral.fits[0])) if numeral else label_key(cell)
            return "" if is_nothing(key) or key in absent else known.get(key, cell.strip())

        codes, cells = distinct(raw)
        labels = Labels.of(codes, map(level, cells))
        return Labels(labels.codes - 1, labels.levels[1:]) if labels.levels[:1] == ("",) else labels


def with_results(cases: Cases, results: Mapping[str, Vector | Labels]) -> bytes:
    """The file's own columns, then the results. A column that has a result's name gives it up."""
    columns: dict[str, Cells] = {}
    for name, cells in cases.cells.items():
        while name in results or name in columns:
            name += ".1"
        columns[name] = cells
    for name, result in results.items():
        if isinstance(result, Labels):
            texts = cells_of([*result.levels, ""])
            columns[name] = take(texts, result.codes % len(texts))
        else:
            columns[name] = written(result)
    return spreadsheet_csv(columns)
