"""The rows and columns that a model was fitted to, as a file that any CSV parser reads alike."""

import hashlib
import re
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from thetalab.core.base import Refusal
from thetalab.core.data import Column, ColumnReading, Labels, Numbers, Origin
from thetalab.core.prediction import Predictor
from thetalab.files.base.arrow import Cells
from thetalab.files.base.reading import Reading
from thetalab.files.base.writing import inert, spreadsheet_csv
from thetalab.files.values.labels import tidy

from .scoring import read_cases, texts_of, with_target


def origin_of_copy(predictor: Predictor, origin: Origin) -> Origin:
    """How the copy is laid out. Its name is its model's own, so it replaces no other file."""
    columns = {}
    for position, item in enumerate(with_target(predictor)):
        spellings = {inert(level): level for level in item.levels if inert(level) != level}
        columns[item.name] = ColumnReading(
            "text" if item.levels else "number", spellings=spellings, position=position
        )
    stem = re.sub(r"[^\w]+", "_", origin.file_name.rsplit(".", 1)[0]).strip("_")[:60] or "data"
    mark = hashlib.sha256(repr((origin.rows, predictor.coefficients)).encode()).hexdigest()[:6]
    rows, size = ((2, predictor.rows + 1),), (predictor.rows, len(columns))
    return Origin(f"{stem}-clean-{mark}.csv", None, "utf-8", "comma", 1, rows, (), columns, size)


def clean_copy(content: bytes, predictor: Predictor, origin: Origin) -> bytes:
    """`content` is the file that the model was fitted to."""
    how = Reading(origin.sheet, origin.encoding, origin.separator, origin.header)
    cases = read_cases(content, how, with_target(predictor), origin).inputs
    # In the model's own file, stray text was a gap like any other.
    plain = {n: replace(c, unread=None) for n, c in cases.columns.items() if isinstance(c, Numbers)}
    cases = replace(cases, columns={**cases.columns, **plain})
    used = np.concatenate([np.arange(first, last + 1) for first, last in origin.rows])
    kept = predictor.exact.preparation.apply(
        cases.take(np.flatnonzero(np.isin(cases.row_numbers, used)))
    )
    if len(kept) < len(used) or kept.incomplete().any():
        raise Refusal(
            f"This is not the {origin.file_name} that the model was fitted to: some of the rows "
            "that it used are missing or have gaps. Fit and save the model again."
        )
    columns = list(map(_cells, kept.columns.values()))
    names = list(map(tidy, kept.columns))
    names = names if len(set(names)) == len(names) else [f"{n} {k}" for k, n in enumerate(names, 1)]
    return spreadsheet_csv(dict(zip(names, columns, strict=True)))


def _cells(column: Column) -> Cells:
    """A filled gap is written as NaN, so that the script can show how it is filled."""
    if isinstance(column, Labels):
        return texts_of(column)
    cells = texts_of(column.values)
    return cells if column.filled is None else pc.if_else(column.filled, "NaN", cells)
