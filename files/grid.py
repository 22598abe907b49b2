"""A small table's cells as they were written, for editing. Its rows keep their numbers."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from thetalab.core.base import Ambiguous
from thetalab.files.base.reading import SEPARATORS, Reading
from thetalab.files.base.writing import csv_bytes
from thetalab.files.layout.opening import open_text
from thetalab.files.layout.records import LINE, split

from .table import Table

MOST_CELLS_TO_EDIT = 20_000
MARKED = re.compile(r"[.,]\d")


class Grid:
    def __init__(self, content: bytes, table: Table) -> None:
        text, _, self.how, _ = open_text(content, table.how)
        self.table = table
        self.lines = [r.cells for r in split(LINE.findall(text), self.how.separator or "comma")]
        self.positions = {name: table.readings[name].position for name in table.dataset.columns}
        self.numbers: list[int] = table.dataset.row_numbers.tolist()

    @property
    def columns(self) -> dict[str, list[str]]:
        rows = [self.lines[number - 1] for number in self.numbers]
        return {
            name: [row[j] if j < len(row) else "" for row in rows]
            for name, j in self.positions.items()
        }

    def edited(
        self,
        changed: Mapping[int, Mapping[str, str]],
        deleted: Collection[int],
        added: Sequence[Mapping[str, str]],
        reading: Reading,
    ) -> tuple[bytes, Reading]:
        """The text and how to read it. Rows are given by their place in the grid."""
        lines = list(self.lines)
        for place, cells in changed.items():
            lines[self.numbers[place] - 1] = self._with(lines[self.numbers[place] - 1], cells)
        for place in deleted:
            lines[self.numbers[place] - 1] = []
        end = max([*self.numbers, *self.how.excluded])
        lines[end:end] = [self._with([], cells) for cells in added]
        if not self.how.header:
            # With no header to hold on to, what stood above the data could be taken for it.
            first = min([*self.numbers, *self.how.excluded]) - 1
            lines[:first] = [[]] * first
        separator = "tab" if self.how.separator == "whitespace" else self.how.separator or "comma"
        # What the file had settled stays settled, and what was a guess is still called one.
        unsure = any(isinstance(finding, Ambiguous) for finding in self.table.dataset.findings)
        how = replace(reading if unsure else self.how, sheet=None, encoding="utf-8")
        how = replace(how, separator=separator, header=self.how.header)
        if not any(MARKED.search(cell) for cells in self.columns.values() for cell in cells):
            how = replace(how, decimal=reading.decimal)
        return csv_bytes(lines, SEPARATORS[separator]), how

    def written(self, name: str, value: float) -> str:
        """With the decimal mark of this column, or else of the file."""
        mark = self.table.readings[name].decimal or self.table.how.decimal
        return f"{value:.15g}".replace(".", "," if mark == "comma" else ".")

    def _with(self, row: list[str], cells: Mapping[str, str]) -> list[str]:
        row = row + [""] * (max(self.positions.values()) + 1 - len(row))
        for name, text in cells.items():
            row[self.positions[name]] = text
        return row
