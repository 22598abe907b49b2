"""The body of a table as columns: numbers where a column is plain, else its text."""

import csv
import io
import re
import warnings
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from thetalab.core.base import Refusal, parallel_map, reserve
from thetalab.files.base.arrow import Raw, cells_of, content_of, floats_of, lent, strings
from thetalab.files.base.reading import SEPARATORS, require_size

# The common gaps, so that a column with them is still plain. The rest are found among its text.
QUICK_GAPS = ["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "?", "#N/A"]
END = "end"
# Short rows are filled out, which must not make a small file into a huge table.
FEW_CELLS, CELLS_TO_A_BYTE = 2_000_000, 4
BYTES_TO_A_CELL = 20


class Body:
    def __init__(self, text: bytes, offset: int, first_row: int, separator: str) -> None:
        self.text, self.offset, self.first_row = text, offset, first_row
        self.separator = r"\s+" if separator == "whitespace" else SEPARATORS[separator]
        # Only pandas counts a quote after ", " as one, and it is slower for that.
        self.spaced = f'{self.separator} "'.encode() in text[: offset + 100_000]

    def columns(self, width: int, plain: Collection[int], decimal: str) -> list[Raw]:
        """At least `width` columns. Those in `plain` come as numbers if they hold only those."""
        self._require_modest(width)
        regular = len(self.separator) == 1 and not self.spaced
        return (regular and self.rectangular(width, set(plain), decimal)) or self.ragged(
            width, plain, decimal
        )

    def _require_modest(self, width: int) -> None:
        # A row takes a byte at least, so small files need no count.
        if width * len(self.text) <= FEW_CELLS:
            return
        codes, end = np.frombuffer(self.text, np.uint8), 10 if b"\n" in self.text else 13
        parts = np.array_split(codes, len(codes) // 500_000 + 1)
        rows = sum(parallel_map(lambda part: int(np.count_nonzero(part == end)), parts))
        require_size(rows, width)
        if rows * width > FEW_CELLS + CELLS_TO_A_BYTE * len(self.text):
            raise Refusal(
                f"The header or some row has {width:,} cells, and nearly all of the {rows:,} rows "
                "have far fewer. Remove the extra cells, or name the header's row."
            )
        reserve(BYTES_TO_A_CELL * rows * (width + 2) + len(self.text))

    def _by_arrow(self, width: int, plain: Collection[int], decimal: str) -> Any:
        """None unless every row has `width` cells, and the plain columns hold only numbers."""
        kinds = {str(j): pa.float64() if j in plain else pa.large_string() for j in range(width)}
        quoted = self.text.find(b'"', self.offset) >= 0
        with suppress(pa.ArrowInvalid), lent(self.text, self.offset) as reader:
            return pa.csv.read_csv(
                reader(),
                pa.csv.ReadOptions(column_names=list(kinds)),
                pa.csv.ParseOptions(
                    delimiter=self.separator, newlines_in_values=quoted, ignore_empty_lines=False
                ),
                pa.csv.ConvertOptions(
                    column_types=kinds, null_values=QUICK_GAPS, decimal_point=decimal
                ),
            )
        return None

    def rectangular(self, width: int, plain: set[int], decimal: str) -> list[Raw]:
        """By Arrow, which is the quicker. Empty unless every row has `width` cells."""
        table = self._by_arrow(width, plain, decimal)
        if table is None and plain:
            table = self._by_arrow(width, (), decimal)
        if table is None:
            return []
        # Arrow lets a quote that is never closed run to the end of the file.
        last_line = self.text[self.text.rfind(b"\n") + 1 :]
        last_cell = str(table.columns[-1][-1].as_py()) if len(table) else "\n"
        if last_line.count(b'"') % 2 or re.search("[\r\n]", last_cell):
            return []
        chunked, pool = dict(enumerate(table.columns)), pa.default_memory_pool()
        del table  # Each column's chunks are then freed as soon as they are joined.
        pool.release_unused()
        raws = parallel_map(
            lambda j: _joined(chunked.pop(j), decimal if j in plain else None), range(width)
        )
        pool.release_unused()
        return raws

    def ragged(self, width: int, plain: Collection[int], decimal: str) -> list[Raw]:
        """By pandas, which fills short rows and splits at whitespace."""
        frame = self._frame(width, plain, decimal)
        # A column that pandas read partly as numbers has lost how they were written.
        mixed = [j for j in plain if frame[j].dtype.kind not in "if" and frame[j].dtype != "str"]
        if mixed:
            frame = self._frame(frame.shape[1], set(plain).difference(mixed), decimal)
        return [
            column.to_numpy(dtype=np.float64)
            if column.dtype.kind in "if"
            else _joined(pa.table({"": column})[0].cast(pa.large_string()).fill_null(""))
            for _, column in frame.items()
        ]

    def _frame(self, width: int, plain: Collection[int], decimal: str) -> Any:
        import pandas as pd  # Slow to import, and most files are rectangular.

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
                return pd.read_csv(
                    stream, sep=self.separator, header=None, names=range(width), **options
                )
        except pd.errors.ParserError as error:
            if (widest := self._widest_row()) <= width:
                raise Refusal(f"The rows cannot be split into cells: {error}") from None
            require_size(0, widest)
            self._require_modest(widest)
            return self._frame(widest, plain, decimal)

    def _widest_row(self) -> int:
        """Refuses a quote that is never closed."""
        lines: Iterable[str] = io.StringIO(self.text[self.offset :].decode(), newline="")
        if len(self.separator) > 1:
            lines = (" ".join(line.split()) + "\n" for line in lines)
        mark = self.separator if len(self.separator) == 1 else " "
        # A last line of our own comes back as a row, unless an open quote has swallowed it.
        rows = csv.reader(chain(lines, [END]), delimiter=mark, skipinitialspace=self.spaced)
        widest, count, cells = 0, 0, [""]
        with suppress(csv.Error):
            for count, cells in enumerate(rows, 1):  # noqa: B007
                widest = max(widest, len(cells))
            count -= 1
        if cells != [END]:
            raise Refusal(f"A quote in row {self.first_row + count:,} is never closed.")
        return widest


def _joined(column: Any, decimal: str | None = None) -> Raw:
    """With a `decimal` mark, text that holds only numbers and gaps becomes numbers."""
    if column.type == pa.float64():
        return floats_of(column.chunks)
    cells = column.combine_chunks()
    if decimal == "." or (decimal and b"." not in content_of(cells)[1]):
        offsets, content = content_of(pc.ascii_trim(cells, " \t"))
        gaps = np.from_dlpack(pc.is_in(cells, cells_of(QUICK_GAPS)).cast(pa.uint8()))
        with suppress(pa.ArrowInvalid):
            numbers = strings(offsets, content.replace(decimal.encode(), b"."), gaps == 0)
            return floats_of([numbers.cast(pa.float64())])
    return cells
