"""A column of written numbers as values.

Cells are grouped by shape, with every digit taken as a 9. A million prices have a dozen shapes, so
each shape is judged in Python and the digits are converted all at once.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.arrays import Indices, Mask, Vector
from core.origin import MARKS, Decimal

from .arrow import Cells, content_of, distinct, floats_of, strings, take
from .markers import is_no_number
from .numerals import Numeral, is_currency, parse_numeral

NINES = bytes.maketrans(b"012345678", b"999999999")
DIGITS = "0123456789"


@dataclass(frozen=True, eq=False)
class Parsed:
    values: Vector
    stray: Mask
    """Cells that are neither a value nor a known way of writing a gap."""


class Shapes:
    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.codes, self.shapes = shapes_of(cells)
        self.counts: list[int] = np.bincount(self.codes).tolist()
        numerals = [parse_numeral(shape) for shape in self.shapes]
        units: Counter[str] = Counter()
        for numeral, count in zip(numerals, self.counts, strict=True):
            if numeral:
                units[_singular(numeral.unit)] += count
        self.unit = _usual_unit(units)
        self.numerals = [n if n and self._shares_unit(n) else None for n in numerals]

    def _shares_unit(self, numeral: Numeral) -> bool:
        """5 kg beside 300 g, or 45% beside 0.45, must not be read as like with like."""
        return _singular(numeral.unit) == self.unit or (not numeral.unit and is_currency(self.unit))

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
        return is_currency(self.unit) or any(n and n.digits.isdigit() for n in self.numerals)

    def bare(self, decimal: Decimal) -> bool:
        """Whether no number has a unit or a mark that a CSV parser would stop at."""
        pattern = re.compile(rf"[-+]?9*[{MARKS[decimal]}]?9*([eE][-+]?9+)?")
        return all(map(pattern.fullmatch, compress(self.shapes, self.numerals)))

    def uses(self, mark: str) -> bool:
        return any(numeral and mark in numeral.digits for numeral in self.numerals)

    def _any(self, pattern: str) -> bool:
        return bool(pc.any(pc.match_substring_regex(self.cells, pattern)).as_py())

    def parse(self, decimal: Decimal) -> Parsed:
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
        gap = np.array([is_no_number(shape) for shape in self.shapes])
        return Parsed(values, np.isnan(values) & ~gap[self.codes])

    def _convert(self, kept: str, lengths: Any, simple: Mask) -> Vector:
        others = bytes(code for code in range(256) if chr(code) not in kept)
        digits = content_of(self.cells)[1].translate(bytes.maketrans(b",", b"."), others)
        offsets = np.concatenate([[0], np.cumsum(lengths[self.codes])])
        return floats_of([strings(offsets, digits, simple[self.codes]).cast(pa.float64())])


def shapes_of(cells: Cells) -> tuple[Indices, list[str]]:
    offsets, content = content_of(cells)
    return distinct(strings(offsets, content.translate(NINES)))


def _value(cell: str, decimal: Decimal) -> float:
    numeral = parse_numeral(cell)
    mark = numeral.mark_under(decimal) if numeral else None
    return numeral.value(mark) if numeral and mark else np.nan


def _singular(unit: str) -> str:
    return unit.casefold().removesuffix("s") if len(unit) > 3 and not is_currency(unit) else unit


def _usual_unit(units: Counter[str]) -> str:
    """The commonest; but an accountant may sign only the first of a column's amounts."""
    ranked = [unit for unit, _ in units.most_common()]
    money = [unit for unit in ranked if is_currency(unit)]
    return money[0] if money and not ranked[0] else ranked[0] if ranked else ""
