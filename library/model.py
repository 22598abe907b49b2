"""A model that predicts with intervals, whether it was just fitted or opened from a file."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, cast

import numpy as np
import pandas as pd

from thetalab.core.data import Dataset, Labels, Origin, Table, dataset_of
from thetalab.core.prediction import Input, Predictor
from thetalab.files.base.output import write
from thetalab.files.models.saving import dump_model, load_model
from thetalab.files.models.scoring import as_inputs, names_beside, read_cases
from thetalab.present.words.numbers import number
from thetalab.present.words.scored import result_columns
from thetalab.present.words.tables import aligned
from thetalab.present.words.whatif import model_line

from .frames import File, content_of, frame_of, is_file, reading_of, source_of, values_of, warn_of


@dataclass(frozen=True, repr=False)
class Model:
    predictor: Predictor
    origin: Origin

    def __repr__(self) -> str:
        rows = [[term, number(value, 6)] for term, value in self.coefficients.items()]
        return "\n".join([model_line(self.predictor, self.origin.file_name), *aligned(rows)])

    @property
    def coefficients(self) -> dict[str, float]:
        return self.predictor.coefficients

    def predict(self, data: "File | Table", **options: Any) -> pd.DataFrame:
        """`data`, then prediction, lower, upper, extrapolates and reason for each of its rows.

        A file is read as the model's own was, unless it or the options say otherwise.
        """
        frame, inputs = self.read(data, self.predictor.inputs, **options)
        results = result_columns(self.predictor, inputs)
        added = {n: values_of(c) if isinstance(c, Labels) else c for n, c in results.items()}
        numeric = self.origin.columns[self.predictor.recipe.target].written == "number"
        if numeric and isinstance(likeliest := added["prediction"], pd.Categorical):
            # Classes that were numbers come back as numbers, so that they compare with y.
            with suppress(ValueError):
                added["prediction"] = likeliest.rename_categories(
                    pd.to_numeric(list(likeliest.categories)).tolist()
                )
        outside = pd.Categorical(added["extrapolates"])
        added["extrapolates"] = pd.arrays.BooleanArray(outside.codes == 1, outside.codes < 0)
        kept = frame.set_axis(names_beside(map(str, frame.columns), results), axis=1)
        return kept.assign(**added)

    def read(
        self, data: "File | Table", items: Sequence[Input], **options: Any
    ) -> tuple[pd.DataFrame, Dataset]:
        """The table as it stands, and these columns of it as the model reads them."""
        if is_file(data):
            content = content_of(cast(File, data))[1]
            cases = read_cases(content, reading_of(options), items, self.origin)
            inputs, cells = cases.inputs, {n: c.to_pylist() for n, c in cases.cells.items()}
            frame = pd.DataFrame(cells, pd.Index(inputs.row_numbers, name="row"))
        elif options:
            raise TypeError(f"{min(options)!r} is for reading a file, and this is a table.")
        else:
            frame = self._as_frame(data)
            inputs = self._inputs_of(frame, items)
        warn_of(inputs.findings)
        return frame, inputs

    def _as_frame(self, data: Any) -> pd.DataFrame:
        """One case may come as a mapping or a row, and several as a list of mappings."""
        if isinstance(data, pd.DataFrame):
            return data
        names = {item.name for item in self.predictor.inputs}
        if isinstance(data, pd.Series) and names <= set(data.index):
            data = data.to_dict()
        if isinstance(data, Mapping) and not any(map(np.ndim, data.values())):
            data = [data]
        if isinstance(data, list) and data and isinstance(data[0], Mapping):
            return pd.DataFrame(data)
        if isinstance(data, pd.Series) and data.name in names:
            return data.to_frame()
        return frame_of(dataset_of(data))

    def _inputs_of(self, frame: pd.DataFrame, items: Sequence[Input]) -> Dataset:
        """Cells are read again as the model reads them: 45.000 is not always 45, nor 100 lb 100."""
        given, source = dataset_of(frame), source_of(frame)
        cells = {}
        if source and (unchanged := source.unchanged(frame)):
            how = replace(
                source.given, header=source.table.how.header, sheet=source.table.how.sheet
            )
            own = [item for item in items if given.named(item.name) in unchanged]
            if own:
                cases = read_cases(source.content, how, own, self.origin).inputs
                again = cases.take(np.searchsorted(cases.row_numbers, frame.index))
                if len(own) == len(items):
                    return again
                cells = dict(again.columns)
        rest = [item for item in items if item.name not in cells]
        typed = as_inputs(given, rest, self.origin)
        return replace(typed, columns={**typed.columns, **cells})

    def save(self, path: str | PathLike[str]) -> None:
        write(Path(path).expanduser(), dump_model(self.predictor, self.origin))


def load(file: File) -> Model:
    """A model that was saved here, by the command or from the dashboard."""
    return Model(*load_model(content_of(file)[1]))
