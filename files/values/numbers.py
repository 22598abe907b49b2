"""A column of written numbers as values.

Cells are grouped by shape, with every digit taken as a 9. A million prices have a dozen shapes, so
each shape is judged in Python and the digits are converted all at once.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from thetalab.core.base import Conversion, Mask, Vector
from thetalab.core.data import MARKS, ColumnReading, Decimal
from thetalab.files.base.arrow import Cells, content_of, floats_of, shapes_of, strings, take
from thetalab.files.base.markers import is_no_number

from .numerals import is_currency, parse_numeral
from .units import meanings

DIGITS = "0123456789"
# A column with more suffixes than this holds codes, not amounts.
MOST_UNITS = 40


@dataclass(frozen=True, eq=False)
class Parsed:
    values: Vector
    stray: Mask | None = None
    """Cells that are neither a value nor a known way of writing a gap."""
    foreign: Mask | None = None
    """The strays that are numbers in another unit."""
    converted: Mapping[Conversion, Mask] = field(default_factory=dict)


class Shapes:
    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.codes, self.shapes = shapes_of(cells)
        self.counts: list[int] = np.bincount(self.codes).tolist()
        self.numerals = [parse_numeral(shape) for shape in self.shapes]

    @property
    def ambiguous(self) -> bool:
        return any(numeral and numeral.ambiguous for numeral in self.numerals)

    def evidence(self) -> Decimal | None:
        """The decimal mark that the column's own cells point to, if they point."""
        votes: Counter[Decimal] = Counter()
        for numeral, count in zip(self.numerals, self.counts, strict=True):
            if numeral and len(numeral.fits) == 1:
                votes[numeral.fits[0]] += count
        if votes or not self.ambiguous:
            return votes.most_common(1)[0][0] if votes else None
        # No thousands start with 0, and a column that groups them groups them all.
        ungrouped = any(n and n.digits.isdigit() and len(n.digits) > 3 for n in self.numerals)
        for decimal, mark in MARKS.items():
            marked = any(n and mark in n.digits for n in self.numerals)
            if marked and (ungrouped or self._any(rf"^\D*0[{mark}]\d")):
                return decimal
        return None

    def leans_to_thousands(self) -> bool:
        """900 beside 1,250 reads as thousands: with three fixed decimals it would be 900,000."""
        return any(n and (n.digits.isdigit() or is_currency(n.unit)) for n in self.numerals)

    def bare(self, decimal: Decimal) -> bool:
        """Whether no number has a unit or a mark that a CSV parser would stop at."""
        pattern = re.compile(rf"[-+]?9*[{MARKS[decimal]}]?9*([eE][-+]?9+)?")
        return all(map(pattern.fullmatch, compress(self.shapes, self.numerals)))

    def uses(self, mark: str) -> bool:
        return any(numeral and mark in numeral.digits for numeral in self.numerals)

    def _any(self, pattern: str) -> bool:
        return bool(pc.any(pc.match_substring_regex(self.cells, pattern)).as_py())

    def parse(self, decimal: Decimal, learnt: ColumnReading | None) -> tuple[Parsed, str]:
        """The values, and the unit that they are in."""
        values = self._as_written(decimal)
        suffixes = [numeral.unit if numeral else None for numeral in self.numerals]
        # With its space, K is more likely to be kelvins.
        suffixes = [
            " K" if s == "K" and " K" in t else s
            for s, t in zip(suffixes, self.shapes, strict=True)
        ]
        unit, foreign, converted = "", None, dict[Conversion, Mask]()
        if any(footnotes := [bool(n and n.footnote) for n in self.numerals]):
            converted["footnote"] = self._where(footnotes)
        if any(suffixes) or (learnt and learnt.unit):
            cells = {
                suffix: self._where([s == suffix for s in suffixes]) & ~np.isnan(values)
                for suffix in list(dict.fromkeys(s for s in suffixes if s is not None))[:MOST_UNITS]
            }
            sizes = {suffix: np.abs(values[at]) for suffix, at in cells.items() if at.any()}
            unit, found = meanings(sizes, learnt)
            foreign = ~np.isnan(values) & ~self._where([s in found for s in suffixes])
            values[foreign] = np.nan
            for suffix, (_, factor, flag) in found.items():
                at = cells[suffix]
                if factor > 1:
                    values[at] = np.round(values[at] * factor, 4)
                if factor > 1 or flag:
                    how: Conversion = "flag" if flag else "abbreviation"
                    converted[how] = converted.get(how, False) | at
        gap = self._where([is_no_number(shape) for shape in self.shapes])
        return Parsed(values, np.isnan(values) & ~gap, foreign, converted), unit

    def _where(self, by_shape: list[bool]) -> Mask:
        return np.array(by_shape, dtype=bool)[self.codes]

    def _as_written(self, decimal: Decimal) -> Vector:
        kept = DIGITS + MARKS[decimal]
        numerals = [n if n and n.mark_under(decimal) else None for n in self.numerals]
        residues = ["".join(c for c in shape if c in kept) for shape in self.shapes]
        # Most cells are their number once all else is deleted; exponents and m2 are not.
        simple = np.array(
            [
                n is not None
                and decimal in n.fits
                and (n.digits + n.exponent).isascii()
                and residue == "".join(c for c in n.digits if c in kept)
                for n, residue in zip(numerals, residues, strict=True)
            ]
        )
        values = self._convert(kept, np.array([len(residue) for residue in residues]), simple)
        if (negative := np.array([bool(n and n.negative) for n in numerals])).any():
            np.negative(values, out=values, where=negative[self.codes])
        numeric = np.array([n is not None for n in numerals])
        hard = np.flatnonzero((numeric & ~simple)[self.codes])
        values[hard] = [_value(cell, decimal) for cell in take(self.cells, hard).to_pylist()]
        values[np.isinf(values)] = np.nan
        return values

    def _convert(self, kept: str, lengths: Any, simple: Mask) -> Vector:
        others = bytes(code for code in range(256) if chr(code) not in kept)
        digits = content_of(self.cells)[1].translate(bytes.maketrans(b",", b"."), others)
        offsets = np.concatenate([[0], np.cumsum(lengths[self.codes])])
        return floats_of([strings(offsets, digits, simple[self.codes]).cast(pa.float64())])


def _value(cell: str, decimal: Decimal) -> float:
    numeral = parse_numeral(cell)
    mark = numeral.mark_under(decimal) if numeral else None
    return numeral.value(mark) if numeral and mark else np.nan
