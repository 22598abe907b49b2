"""A dataset's columns from the parsed ones, on the rows that are data, with what was noticed."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from thetalab.core.base import (
    MAX_LEVELS,
    Finding,
    Indices,
    MarkerLevel,
    NumbersAsLabels,
    Refusal,
    StrayText,
    UnsavedFormulas,
    Vector,
)
from thetalab.core.data import Column, ColumnReading, Labels
from thetalab.files.base.arrow import Raw, distinct, text_at
from thetalab.files.base.markers import UNSAVED, is_withheld
from thetalab.files.base.reading import Reading
from thetalab.files.layout.header import Layout
from thetalab.files.values.columns import Typed
from thetalab.files.values.labels import label_key, labels_of
from thetalab.files.values.numerals import parse_numeral

STRAYS_SHOWN = 5
MOST_STRAYS = 0.2
MOST_STRAY_KINDS = 8
NUMBER_LIKE = re.compile(r"^\W{0,2}\d|\d[.,:]\d|\b(?:19|20)\d\d\b")


class Assembly:
    def __init__(self, rows: Indices, layout: Layout, how: Reading) -> None:
        self.rows, self.layout, self.how = rows, layout, how
        self.findings: list[Finding] = []
        self.absent = {label_key(code) for code in how.missing}
        self.readings: dict[str, ColumnReading] = {}
        self.verbatim: set[str] = set()
        """The columns whose values are just their cells."""

    def columns(self, raws: list[Raw], typed: dict[int, Typed]) -> dict[str, Column]:
        names, m = self.layout.names, len(self.rows)
        if not m:
            raise Refusal("The file has a header but no rows.")
        numbers = {j: self._numbers(j, raws[j], found) for j, found in typed.items()}
        gappy = any(column and 0 < column.gaps < m for column in numbers.values())
        columns = {
            n: numbers.get(j) or self._labels(j, raws[j], gappy) for j, n in enumerate(names)
        }
        for j, name in enumerate(names):
            if self.how.sheet and columns[name].gaps and _holds(raws[j], UNSAVED, self.rows):
                self.findings.append(UnsavedFormulas((name,)))
            if j not in self.layout.named and columns[name].gaps == m:
                del columns[name]
        if not columns:
            raise Refusal("The file holds no values.")
        return columns

    def _numbers(self, j: int, raw: Raw, typed: Typed) -> Column | None:
        """None if the column is better taken as words."""
        name, column = self.layout.names[j], typed.column(self.rows, self.how.missing)
        category, written = name in self.how.categories, not isinstance(raw, np.ndarray)
        strays = self._strays(raw, typed)
        if written and np.isnan(typed.parsed.values[self.rows]).all():
            return None
        if strays and not holds_numbers(column.values, list(strays.values())):
            return None
        # 1a, 1b, 2 are stages, not numbers with footnotes.
        if "flag" in typed.parsed.converted and not _are_measurements(column.values):
            return None
        if category and (strays or column.dates or typed.parsed.converted):
            return None
        if strays:
            rows = list(strays)[:STRAYS_SHOWN]
            texts = tuple(strays[row] for row in rows)
            limits = sum(is_withheld(text) and text[0] != "." for text in strays.values())
            self.findings.append(StrayText((name,), len(strays), tuple(rows), texts, limits))
        self.findings += typed.findings(name, raw, self.rows)
        self.readings[name] = replace(typed.reading, position=j)
        self.verbatim |= set() if written else {name}
        return column.labels if category else column

    def _strays(self, raw: Raw, typed: Typed) -> dict[int, str]:
        """By row number."""
        stray = typed.parsed.stray
        if stray is None or not stray.any():
            return {}
        at = self.rows[stray[self.rows]]
        cells = zip((at + self.layout.first_row).tolist(), text_at(raw, at), strict=True)
        return {row: text for row, text in cells if label_key(text) not in self.absent}

    def _labels(self, j: int, raw: Raw, gappy: bool) -> Labels:
        name, (codes, cells) = self.layout.names[j], distinct(raw)
        column = labels_of(codes[self.rows], cells, self.absent, gappy)
        spellings = {}
        if len(column.levels) <= MAX_LEVELS:
            level_of = np.full(len(cells), -1)
            level_of[codes[self.rows]] = column.codes
            pairs = zip(cells, level_of.tolist(), strict=True)
            spellings = {c: column.levels[k] for c, k in pairs if k >= 0 and c != column.levels[k]}
            if name not in self.how.categories:
                self.findings += _number_like(name, column)
        self.readings[name] = ColumnReading("text", spellings=spellings, position=j)
        self.verbatim |= set() if spellings else {name}
        if "NA" in column.levels:
            self.findings.append(MarkerLevel((name,), "NA"))
        return column


def _holds(raw: Raw, text: str, rows: Indices) -> bool:
    some = not isinstance(raw, np.ndarray) and pc.any(pc.starts_with(raw, text)).as_py()
    return bool(some) and text in text_at(raw, rows)


def holds_numbers(values: Vector, strays: list[str]) -> bool:
    """A few words are slips, and so is any share of a few kinds among measurements.

    One that keeps coming among a few codes, like 3+, is a level.
    """
    present, measured = values[~np.isnan(values)], _are_measurements(values)
    fractional = bool((present % 1).any())
    words = {
        text: count
        for text, count in Counter(strays).items()
        if not (is_withheld(text) and (measured or fractional or text.startswith(".")))
    }
    count = sum(words.values())
    if count < len(present) and count <= max(1, MOST_STRAYS * len(present)):
        return measured or max(words.values(), default=0) < 3
    kinds = {re.sub(r"[\d.,]+", "", text) for text in words}
    return measured and len(kinds) <= min(MOST_STRAY_KINDS, len(present))


def _are_measurements(values: Vector) -> bool:
    """Many different numbers, or few that seldom repeat: not codes."""
    present = values[~np.isnan(values)]
    different = len(np.unique(present))
    return different > min(4 if (present % 1).any() else 10, max(2, len(present) / 2))


def _number_like(name: str, column: Labels) -> list[Finding]:
    alike = [level for level in column.levels if NUMBER_LIKE.search(level)]
    if 2 * len(alike) <= max(len(column.levels), 4):
        return []
    odd = next((level for level in column.levels if not parse_numeral(level)), alike[0])
    recurring = len(column.codes) - column.gaps >= 3 * len(column.levels)
    return [NumbersAsLabels((name,), odd, recurring)]
