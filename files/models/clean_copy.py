"""The rows and columns that a model was fitted to, as a file that any CSV parser reads alike."""

import hashlib
import re

import numpy as np

from thetalab.core.base import Refusal
from thetalab.core.data import ColumnReading, Dataset, Labels, Origin
from thetalab.core.prediction import Input, Predictor
from thetalab.files.base.reading import Reading
from thetalab.files.base.writing import inert, spreadsheet_csv
from thetalab.files.values.labels import tidy

from .scoring import read_cases, texts_of


def origin_of_copy(predictor: Predictor, origin: Origin) -> Origin:
    """How the copy is laid out. Its name is its model's own, so it replaces no other file."""
    columns = {}
    for position, item in enumerate(_columns(predictor)):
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
    cases = read_cases(content, how, _columns(predictor), origin).inputs
    used = np.concatenate([np.arange(first, last + 1) for first, last in origin.rows])
    kept: Dataset = cases.take(np.flatnonzero(np.isin(cases.row_numbers, used)))
    if len(kept) < len(used) or kept.incomplete().any():
        raise Refusal(
            f"This is not the {origin.file_name} that the model was fitted to: some of the rows "
            "that it used are missing or have gaps. Fit and save the model again."
        )
    columns = [texts_of(c if isinstance(c, Labels) else c.values) for c in kept.columns.values()]
    names = list(map(tidy, kept.columns))
    names = names if len(set(names)) == len(names) else [f"{n} {k}" for k, n in enumerate(names, 1)]
    return spreadsheet_csv(dict(zip(names, columns, strict=True)))


def _columns(predictor: Predictor) -> list[Input]:
    name, classes = predictor.recipe.target, predictor.classes
    levels = (classes.positive,) if classes else ()
    target = Input(name, "category" if levels else "number", 0.0, levels=levels)
    return [*predictor.inputs, target]
