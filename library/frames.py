"""Files as DataFrames, which remember how they were read while their cells are unchanged."""

import io
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd

from thetalab.core.base import Finding
from thetalab.core.data import Column, Dataset, Labels, Numbers
from thetalab.files.base.reading import Reading
from thetalab.files.table import Table, read_table
from thetalab.present.words.findings import describe, is_doubt

File = str | PathLike[str] | IO[bytes] | IO[str]
SOURCE = "thetalab"


class Source(str):
    """A file's name, as a frame's `attrs` hold it, with what was read from it."""

    content: bytes
    given: Reading
    table: Table

    def __deepcopy__(self, memo: object) -> "Source":
        return self

    def is_in_own_unit(self, name: str, column: Column) -> bool:
        """Whether nine in ten of its different values are in the file's column of that name."""
        own = self.table.dataset.columns.get(name)
        if not (isinstance(own, Numbers) and isinstance(column, Numbers)):
            return False
        return bool(np.isin(np.unique(column.values), own.values).mean() >= 0.9)

    def unchanged(self, frame: pd.DataFrame) -> list[str]:
        """The frame's columns that are still the file's, at the rows that its index names."""
        read = self.table.dataset
        if frame.index.name != "row" or not np.isin(frame.index, read.row_numbers).all():
            return []
        original = frame_of(read).loc[frame.index]
        return [n for n in read.columns if n in frame and frame[n].equals(original[n])]


def read(file: File, **options: Any) -> pd.DataFrame:
    """A CSV file or a workbook, however it was saved, indexed by a spreadsheet's row numbers.

    The options are sheet, encoding, separator, header, decimal, dates, missing, categories and
    excluded. A doubt about the reading is a warning, and a file that cannot be read a `Refusal`.
    """
    name, content = content_of(file)
    source = Source(name)
    source.content, source.given = content, reading_of(options)
    source.table = read_table(content, source.given)
    warn_of(source.table.dataset.findings)
    frame = frame_of(source.table.dataset)
    frame.attrs[SOURCE] = source
    return frame


def source_of(table: object) -> Source | None:
    found = getattr(table, "attrs", {}).get(SOURCE)
    return found if isinstance(found, Source) and isinstance(table, pd.DataFrame) else None


def is_file(data: object) -> bool:
    return isinstance(data, str | PathLike | io.IOBase)


def content_of(file: File) -> tuple[str, bytes]:
    if not isinstance(file, str | PathLike):
        name, content = Path(str(getattr(file, "name", "data.csv"))).name, file.read()
        return name, content.encode() if isinstance(content, str) else content
    return Path(file).name, Path(file).expanduser().read_bytes()


def reading_of(options: Mapping[str, Any]) -> Reading:
    given, known = dict(options), [field.name for field in fields(Reading)]
    if unknown := given.keys() - known:
        raise TypeError(f"There is no option {min(unknown)!r}. There are: {', '.join(known)}.")
    for name, kind in (("missing", str), ("categories", str), ("excluded", int)):
        if given.get(name) is None:
            given.pop(name, None)
        else:
            given[name] = tuple(map(kind, np.atleast_1d(np.array(given[name], dtype=object))))
    return Reading(**given)


def warn_of(findings: Iterable[Finding]) -> None:
    for finding in filter(is_doubt, findings):
        warnings.warn(describe(finding), stacklevel=3)


def frame_of(dataset: Dataset) -> pd.DataFrame:
    columns = {name: values_of(column) for name, column in dataset.columns.items()}
    return pd.DataFrame(columns, pd.Index(dataset.row_numbers, name="row"))


def values_of(column: Column) -> Any:
    if isinstance(column, Labels):
        return pd.Categorical.from_codes(column.codes, pd.Index(column.levels, dtype="str"))
    if not column.dates:
        return column.values
    return pd.to_datetime(np.round(column.values * 86_400_000), unit="ms").as_unit("ms")
