"""The body of a table, parsed by pandas: numbers where a column is plain, else its text."""

import io
import re
import warnings
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from core.arrays import Vector
from core.refusal import Refusal

from .numbers import Cells
from .reading import MAX_CELLS, SEPARATORS, require_size

Raw = Vector | Cells

# The common gaps, so that a column with them is still plain. The rest are found among its text.
QUICK_GAPS = ["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "?", "#N/A"]


class Body:
    def __init__(self, text: bytes, offset: int, first_row: int, separator: str) -> None:
        self.text, self.offset, self.first_row = text, offset, first_row
        self.separator = r"\s+" if separator == "whitespace" else SEPARATORS[separator]
        # Slower, but without it a quote after ", " would not count as one.
        self.spaced = f'{self.separator} "'.encode() in text[: offset + 100_000]

    def columns(self, width: int, plain: Collection[int], decimal: str) -> list[Raw]:
        """At least `width` columns. Those in `plain` come as numbers if pandas finds only those."""
        frame = self._read(width, plain, decimal)
        # A column that pandas read partly as numbers has lost how they were written.
        mixed = [j for j in plain if frame[j].dtype.kind not in "if" and frame[j].dtype != "str"]
        if mixed:
            frame = self._read(frame.shape[1], set(plain).difference(mixed), decimal)
        return [_raw(column) for _, column in frame.items()]

    def _read(self, width: int, plain: Collection[int], decimal: str) -> pd.DataFrame:
        if width * len(self.text) > MAX_CELLS:
            lines = np.frombuffer(self.text, np.uint8) == (10 if b"\n" in self.text else 13)
            require_size(int(np.count_nonzero(lines)), width)
        stream = io.BytesIO(self.text)
        stream.seek(self.offset)
        options: dict[str, Any] = {
            "dtype": {j: "str" for j in range(width) if j not in plain},
            "na_values": dict.fromkeys(plain, QUICK_GAPS),
            "keep_default_na": False,
            "skip_blank_lines": False,
            "skipinitialspace": self.spaced,
            "decimal": decimal,
        }
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                frame: pd.DataFrame = pd.read_csv(
                    stream, sep=self.separator, header=None, names=range(width), **options
                )
        except pd.errors.ParserError as error:
            if (longer := re.search(r"saw (\d+)", str(error))) and int(longer[1]) > width:
                require_size(0, int(longer[1]))
                return self._read(max(int(longer[1]), width + width // 4), plain, decimal)
            if unclosed := re.search(r"string starting at row (\d+)", str(error)):
                row = self.first_row + int(unclosed[1])
                raise Refusal(f"A quote in row {row:,} is never closed.") from None
            raise Refusal(f"The rows cannot be split into cells: {error}") from None
        return frame


def _raw(column: "pd.Series[Any]") -> Raw:
    if column.dtype.kind in "if":
        return column.to_numpy(dtype=np.float64)
    cells = pa.table({"cells": column})["cells"].cast(pa.large_string())
    return cells.fill_null("").combine_chunks()


def text_at(raw: Raw, rows: Any) -> list[str]:
    """Some cells as they were written, or nearly."""
    if isinstance(raw, np.ndarray):
        return ["" if np.isnan(value) else f"{value:.15g}" for value in raw[rows].tolist()]
    return [cell.strip() for cell in raw.take(np.asarray(rows, dtype=np.int64)).to_pylist()]
