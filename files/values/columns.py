"""The one way that a column's cells become numbers, for a file to fit and for a file to score.

A question is settled by the column's own cells, else by the file's other columns, else by what a
model learnt. Only then is it guessed.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

import numpy as np

from thetalab.core.base import Ambiguous, Converted, Finding, Indices, Vector, parallel_map
from thetalab.core.data import ColumnReading, DateOrder, Decimal, Numbers
from thetalab.files.base.arrow import Cells, Raw, distinct, take, text_at
from thetalab.files.base.markers import is_no_number, is_withheld
from thetalab.files.base.reading import DECIMALS, Reading

from .dates import CLOCK, Moments, is_moment
from .durations import MOST_PLAIN, clock_units
from .numbers import Parsed, Shapes
from .numerals import code_values, parse_numeral

T = TypeVar("T")


class Dated(NamedTuple):
    codes: Indices
    moments: Moments


@dataclass(frozen=True, eq=False)
class Typed:
    parsed: Parsed
    reading: ColumnReading
    guessed: bool = False

    def column(self, rows: Indices, missing: tuple[str, ...]) -> Numbers:
        values, dates = self.parsed.values, self.reading.written == "date"
        column = Numbers(values if len(values) == len(rows) else values[rows], dates)
        if (codes := code_values(missing)) or np.isinf(column.bounds).any():
            coded = np.isin(column.values, [*codes, np.inf, -np.inf])
            column = Numbers(np.where(coded, np.nan, column.values), dates)
        return column

    def findings(self, name: str, raw: Raw, rows: Indices) -> Iterator[Finding]:
        """The guess that was made, and the cells that were not read as they stand."""
        values, reading = self.parsed.values, self.reading
        if self.guessed and (guess := reading.dates or reading.decimal):
            cells = text_at(raw, rows[~np.isnan(values[rows])][:1000])
            yield Ambiguous((name,), guess, max(cells, key=len, default=""))
        for how, mask in self.parsed.converted.items():
            if len(at := rows[mask[rows] & ~np.isnan(values[rows])]):
                yield Converted(
                    (name,), how, len(at), text_at(raw, at[:1])[0], float(values[at[0]])
                )


def majority(votes: Iterable[T | None]) -> T | None:
    ranked = Counter(vote for vote in votes if vote).most_common(2)
    return ranked[0][0] if len(ranked) == 1 or (ranked and ranked[0][1] > ranked[1][1]) else None


def type_columns(
    raws: list[Raw],
    how: Reading,
    mark: Decimal | None,
    learnt: Mapping[int, ColumnReading] | None = None,
) -> dict[int, Typed]:
    """The columns that may be numbers, by position. With `learnt`, those that it says are."""
    known = learnt or {}
    surveys = parallel_map(lambda j: _survey(raws[j], how.missing, known.get(j)), range(len(raws)))
    mark = mark or majority(s.evidence() for s in surveys if isinstance(s, Shapes))
    # Where the marks must be guessed, the whole file gets one guess.
    grouped = any(isinstance(s, Shapes) and s.ambiguous and s.leans_to_thousands() for s in surveys)
    order = majority(s.moments.evidence() for s in surveys if isinstance(s, Dated))

    def read(j: int) -> Typed | None:
        found = surveys[j]
        if found is None or (learnt is not None and j not in learnt):
            return None
        if isinstance(found, Shapes):
            return _numbers(found, how, mark, grouped, known.get(j))
        if isinstance(found, Dated):
            return _moments(found, how.dates or found.moments.evidence() or order, known.get(j))
        decimal = mark or ("point" if how.separator == "comma" else None)
        return Typed(Parsed(found), ColumnReading("number", decimal))

    return {j: typed for j, typed in enumerate(parallel_map(read, range(len(raws)))) if typed}


def _survey(
    raw: Raw, missing: tuple[str, ...], learnt: ColumnReading | None
) -> Vector | Shapes | Dated | None:
    """A column made ready to be read as numbers or dates, or None if a sample of it is words."""
    if isinstance(raw, np.ndarray):
        return raw
    if learnt:
        return Shapes(raw) if learnt.written == "number" else _dated(raw, learnt.written == "clock")
    spread = take(raw, np.arange(0, len(raw), max(1, len(raw) // 40))).to_pylist()
    # Each text counts once, so that no share of one word or limit can hide the numbers.
    head = raw if all(is_no_number(c) or is_withheld(c) for c in spread) else raw[:2000]
    sample = {cell.strip().lower(): cell for cell in (*spread, *head.unique()[:60].to_pylist())}
    present = [c for c in sample.values() if not is_no_number(c) and c.strip() not in missing]
    present = [cell for cell in present if not is_withheld(cell)]
    moments = [cell for cell in present if is_moment(cell)]
    numerals = sum(parse_numeral(cell) is not None for cell in present)
    if moments and len(moments) >= numerals and 3 * len(moments) >= len(present):
        return _dated(raw, 2 * sum(map(_is_clock, moments)) > len(moments))
    return Shapes(raw) if 3 * numerals >= len(present) else None


def _is_clock(cell: str) -> bool:
    return bool(CLOCK.fullmatch(cell.strip().lower()))


def _dated(raw: Cells, clock: bool) -> Dated:
    codes, cells = distinct(raw)
    return Dated(codes, Moments(cells, clock))


def _numbers(
    shapes: Shapes,
    how: Reading,
    elsewhere: Decimal | None,
    grouped: bool,
    learnt: ColumnReading | None,
) -> Typed:
    own, separator = shapes.evidence(), how.separator
    decimal = own if own and not shapes.ambiguous else how.decimal or own or elsewhere
    guessed = False
    if decimal is None and learnt and learnt.decimal:
        decimal, guessed = learnt.decimal, shapes.ambiguous and not learnt.certain
    elif decimal is None and learnt and (sized := _by_size(shapes, learnt)):
        decimal = sized
    elif decimal is None and shapes.uses(","):
        thousands = separator == "comma" or (separator != "semicolon" and grouped)
        decimal = "point" if thousands else "comma"
        guessed = not (thousands and shapes.leans_to_thousands())
    elif decimal is None and shapes.uses("."):
        decimal = "comma" if separator == "semicolon" and grouped else "point"
        guessed = separator == "semicolon" or (separator != "comma" and shapes.leans_to_thousands())
    parsed, unit = shapes.parse(decimal or "point", learnt)
    small = not unit and not ((parsed.values < 0) | (parsed.values >= MOST_PLAIN)).any()
    if small and any(map(_is_clock, shapes.shapes)):
        return _moments(_dated(shapes.cells, clock=True), None, learnt)
    return Typed(parsed, ColumnReading("number", decimal, unit=unit), guessed)


def _by_size(shapes: Shapes, learnt: ColumnReading) -> Decimal | None:
    """The mark under which more of the values are of a size that the model knows, if either."""
    if not (shapes.ambiguous and learnt.span):
        return None
    low, high = np.sort(np.abs(learnt.span)) * [(learnt.span[0] * learnt.span[1] > 0) / 10, 10]
    sizes = (np.abs(shapes.parse(mark, learnt)[0].values) for mark in DECIMALS)
    point, comma = (np.sum((low <= size) & (size <= high)) for size in sizes)
    return None if point == comma else "point" if point > comma else "comma"


def _moments(dated: Dated, order: DateOrder | None, learnt: ColumnReading | None) -> Typed:
    codes, moments = dated
    guessed = False
    if moments.clock:
        values, parts = moments.times()
        units = clock_units(values, parts, learnt)
        factors = np.array([units.get(n, 1.0) for n in range(4)])[parts]
        own = learnt.clock_units if learnt and learnt.clock_units else [next(iter(units))]
        values, chosen = values * factors, (parts > 0) & ~np.isin(parts, list(own))
        reading = ColumnReading("clock", clock_units=units)
    else:
        guessed = (
            not order and moments.ambiguous and not (learnt and learnt.dates and learnt.certain)
        )
        order = order or (learnt and learnt.dates) or None
        likely = order or moments.likelier_order()
        values, chosen = moments.days(likely, learnt.span if learnt else None)
        reading = ColumnReading("date", dates=likely if moments.ambiguous else order)
    stray = np.isnan(values)
    stray[stray] = [not is_no_number(cell) for cell in moments.text[stray].tolist()]
    parsed = Parsed(values[codes], stray[codes])
    if chosen.any():
        parsed = replace(parsed, converted={"time" if moments.clock else "date": chosen[codes]})
    return Typed(parsed, reading, guessed)
