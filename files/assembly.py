"""A dataset's columns from the parsed ones, on the rows that are data, with what was noticed."""

import numpy as np

from core.arrays import Indices
from core.dataset import Column, Labels, Numbers
from core.findings import Ambiguous, Finding, MarkerLevel, StrayText
from core.limits import MAX_LEVELS
from core.origin import ColumnOrigin, Decimal
from core.refusal import Refusal

from .arrow import distinct
from .cells import Raw, text_at
from .columns import Typed, holds_numbers
from .labels import label_key, labels_of
from .layout import Layout
from .numerals import code_values
from .reading import Reading

STRAYS_SHOWN = 5


class Assembly:
    def __init__(self, rows: Indices, layout: Layout, how: Reading, quick: Decimal) -> None:
        """`quick` is the decimal mark with which the plain columns were parsed."""
        self.quick = quick
        self.rows, self.layout, self.how = rows, layout, how
        self.findings: list[Finding] = []
        self.absent = {label_key(code) for code in how.missing}
        self.codes = code_values(how.missing)
        self.origins: dict[str, ColumnOrigin] = {}

    def columns(self, raws: list[Raw], typed: dict[int, Typed]) -> dict[str, Column]:
        names, m = self.layout.names, len(self.rows)
        if not m:
            raise Refusal("The file has a header but no rows.")
        numbers = {j: self._numbers(names[j], raws[j], found) for j, found in typed.items()}
        gappy = any(column and 0 < column.gaps < m for column in numbers.values())
        columns = {
            n: numbers.get(j) or self._labels(n, raws[j], gappy) for j, n in enumerate(names)
        }
        for j, name in enumerate(names):
            if j not in self.layout.named and columns[name].gaps == m:
                del columns[name]
        if not columns:
            raise Refusal("The file holds no values.")
        return columns

    def _numbers(self, name: str, raw: Raw, typed: Typed) -> Column | None:
        """None if the column is better taken as words."""
        category, written = name in self.how.categories, not isinstance(raw, np.ndarray)
        values, strays = typed.parsed.values, self._strays(raw, typed)
        column = Numbers(
            values if len(values) == len(self.rows) else values[self.rows], typed.dates
        )
        if written and column.gaps == len(self.rows):
            return None
        if not holds_numbers(column.values, list(strays.values())):
            return None
        if category and (strays or typed.dates):
            return None
        if self.codes or np.isinf(column.bounds).any():
            coded = np.isin(column.values, [*self.codes, np.inf, -np.inf])
            column = Numbers(np.where(coded, np.nan, column.values), typed.dates)
        if strays:
            rows = list(strays)[:STRAYS_SHOWN]
            texts = tuple(strays[row] for row in rows)
            self.findings.append(StrayText((name,), len(strays), tuple(rows), texts))
        if typed.guessed and (guess := typed.order or typed.decimal):
            cells = text_at(raw, self.rows[~column.missing][:1000])
            self.findings.append(Ambiguous((name,), guess, max(cells, key=len, default="")))
        self.origins[name] = ColumnOrigin(
            self.layout.names.index(name),
            "clock" if typed.clock else "date" if typed.dates else "number",
            (typed.decimal or "point") if written else self.quick,
            typed.order == "day-first",
        )
        return column.labels if category else column

    def _strays(self, raw: Raw, typed: Typed) -> dict[int, str]:
        """By row number."""
        stray = typed.parsed.stray
        if not stray.any():
            return {}
        at = self.rows[stray[self.rows]]
        cells = zip((at + self.layout.first_row).tolist(), text_at(raw, at), strict=True)
        return {row: text for row, text in cells if label_key(text) not in self.absent}

    def _labels(self, name: str, raw: Raw, gappy: bool) -> Labels:
        codes, cells = distinct(raw)
        column = labels_of(codes[self.rows], cells, self.absent, gappy)
        level_of = np.full(len(cells), -1)
        level_of[codes[self.rows]] = column.codes
        pairs = (
            zip(cells, level_of.tolist(), strict=True) if len(column.levels) <= MAX_LEVELS else ()
        )
        spellings = {
            c.strip(): column.levels[k]
            for c, k in pairs
            if k >= 0 and c.strip() != column.levels[k]
        }
        self.origins[name] = ColumnOrigin(
            self.layout.names.index(name), "text", spellings=spellings
        )
        if "NA" in column.levels:
            self.findings.append(MarkerLevel((name,), "NA"))
        return column
