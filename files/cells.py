"""The body of a table as columns: numbers where a column is plain, else its text."""

import io
import re
import warnings
from collections.abc import Collection
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv
from numpy.typing import ArrayLike

from core.arrays import Vector
from core.refusal import Refusal
from core.sharing import shared_map

from .arrow import Cells, floats_of, lent, take
from .reading import MAX_CELLS, SEPARATORS, require_size

Raw = Vector | Cells

# The common gaps, so that a column with them is still plain. The rest are found among its text.
QUICK_GAPS = ["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "?", "#N/A"]
# Each column that turns out to hold words costs a parse. After this many, all are read as text.
MOST_RETRIES = 2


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
        # A row takes a byte at least, so most files need no count.
        if width * len(self.text) > MAX_CELLS:
            codes, end = np.frombuffer(self.text, np.uint8), 10 if b"\n" in self.text else 13
            parts = np.array_split(codes, len(codes) // 500_000 + 1)
            require_size(
                sum(shared_map(lambda part: int(np.count_nonzero(part == end)), parts)), width
            )

    def rectangular(self, width: int, plain: set[int], decimal: str, tries: int = 0) -> list[Raw]:
        """By Arrow, which is the quicker. Empty unless every row has `width` cells."""
        kinds = {str(j): pa.float64() if j in plain else pa.large_string() for j in range(width)}
        quoted = self.text.find(b'"', self.offset) >= 0
        try:
            with lent(self.text, self.offset) as reader:
                table = pa.csv.read_csv(
                    reader(),
                    pa.csv.ReadOptions(column_names=list(kinds)),
                    pa.csv.ParseOptions(
                        delimiter=self.separator,
                        newlines_in_values=quoted,
                        ignore_empty_lines=False,
                    ),
                    pa.csv.ConvertOptions(
                        column_types=kinds, null_values=QUICK_GAPS, decimal_point=decimal
                    ),
                )
        except pa.ArrowInvalid as error:
            if not (plain and (wordy := re.match(r"In CSV column #(\d+)", str(error)))):
                return []
            rest = plain - {int(wordy[1])} if tries < MOST_RETRIES else set()
            return self.rectangular(width, rest, decimal, tries + 1)
        # Arrow lets a quote that is never closed run to the end of the file.
        last_line = self.text[self.text.rfind(b"\n") + 1 :]
        last_cell = str(table.columns[-1][-1].as_py()) if len(table) else "\n"
        if last_line.count(b'"') % 2 or re.search("[\r\n]", last_cell):
            return []
        chunked, pool = dict(enumerate(table.columns)), pa.default_memory_pool()
        del table  # Each column's chunks are then freed as soon as they are joined.
        pool.release_unused()
        raws = shared_map(lambda j: _joined(chunked.pop(j)), range(width))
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
            if (longer := re.search(r"saw (\d+)", str(error))) and int(longer[1]) > width:
                require_size(0, int(longer[1]))
                wider = max(int(longer[1]), width + width // 4)
                self._require_modest(wider)
                return self._frame(wider, plain, decimal)
            if unclosed := re.search(r"string starting at row (\d+)", str(error)):
                row = self.first_row + int(unclosed[1])
                raise Refusal(f"A quote in row {row:,} is never closed.") from None
            raise Refusal(f"The rows cannot be split into cells: {error}") from None


def _joined(column: Any) -> Raw:
    return floats_of(column.chunks) if column.type == pa.float64() else column.combine_chunks()


def text_at(raw: Raw, rows: ArrayLike) -> list[str]:
    """Some cells as they were written, or nearly."""
    if isinstance(raw, np.ndarray):
        values = raw[np.asarray(rows, dtype=np.intp)].tolist()
        return ["" if np.isnan(value) else f"{value:.15g}" for value in values]
    return [cell.strip() for cell in take(raw, rows).to_pylist()]
