"""Where the table is among titles, comments and unit rows, and what its columns are called."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import islice, zip_longest

from core.refusal import Refusal

from .markers import is_no_number, is_nothing
from .reading import require_size
from .records import Record, is_value

UNIT = re.compile(
    r"[(\[].*[)\]]|.{0,6}[%°$€£¥²³µ].{0,6}|\w{1,4}/\w{1,4}|-+|m2|m3|units?|count|"
    r"[kmc]?m|[km]?g|m?[sl]|min|h|hrs?|hours?|days?|years?|yrs?|ft|sq ?ft|in|lbs?|"
    r"usd|eur|gbp|k?pa|k?wh?|k?hz|m?v|ppm|mph|k|c",
    re.IGNORECASE,
)
YEAR = re.compile(r"(?:1[89]|20)\d\d")
MOST_PREAMBLE = 30


@dataclass(frozen=True)
class Layout:
    header: int
    """The row of names, from 1; 0 if there is none."""
    start: int
    """How many rows come before the data."""
    names: tuple[str, ...]
    renamed: tuple[str, ...]
    """Names that were given to repeats of an earlier name."""
    numeric: frozenset[int]
    """Columns whose first cells are numbers or dates."""
    heading: tuple[str, ...]
    """The header as written, to know it if it comes again."""
    named: frozenset[int]

    @property
    def first_row(self) -> int:
        return self.start + 1


def find_layout(records: list[Record], header: int | None) -> Layout:
    if not any(record.filled for record in records):
        raise Refusal("The file is empty.")
    rows = _Rows(records[header or 0 :])
    if header is None:
        start = rows.first_data()
        header = rows.header_before(start)
        if not header and rows.names_are_numbers(start):
            header = start + 1
        start = max(start, header)
    elif header > len(records) or (header and not records[header - 1].filled):
        raise Refusal(f"Row {header} is empty, so it cannot be the header.")
    else:
        start = header + (rows.first_data() if header and rows.numeric else 0)
    body = [record for record in records[start:] if record.filled]
    if not body:
        raise Refusal("The file has a header but no rows.")
    cells = _heading(records, header, body) if header else []
    width = len(cells) or Counter(len(record.cells) for record in body).most_common(1)[0][0]
    if not header:
        width = max(width, *(len(record.cells) for record in body[:1]))
    require_size(0, width)
    names, renamed = _distinct(cells) if header else ([f"column {j + 1}" for j in range(width)], [])
    written = tuple(records[header - 1].cells) if header else ()
    named = frozenset(j for j, cell in enumerate(cells) if cell)
    return Layout(header, start, tuple(names), tuple(renamed), rows.numeric, written, named)


class _Rows:
    """Rows judged against the kinds of column that the later ones show."""

    def __init__(self, records: list[Record]) -> None:
        self.records = records
        filled = [record for record in records if record.filled and not _is_comment(record)]
        later = filled[min(len(filled) // 3, MOST_PREAMBLE) or len(filled) > 1 :][-16:]
        self.usual = sorted(len(r.filled) for r in later)[len(later) // 2] if later else 1
        self.width = max(Counter(len(r.cells) for r in later).most_common(1), default=(1,))[0]
        columns = zip_longest(*(record.cells for record in later), fillvalue="")
        self.numeric = frozenset(j for j, cells in enumerate(columns) if _mostly_values(cells))

    def _tally(self, record: Record) -> tuple[int, int]:
        """Values and words, in the columns that should hold values."""
        cells = [c for j, c in enumerate(record.cells) if j in self.numeric and not is_no_number(c)]
        values = sum(map(is_value, cells))
        return values, len(cells) - values

    def _is_data(self, record: Record) -> bool:
        values, words = self._tally(record)
        return values > words and not _is_comment(record)

    def _could_name(self, record: Record) -> bool:
        """Wide enough, and with words where the data has values."""
        values, words = self._tally(record)
        named = [cell for cell in record.filled if not is_nothing(cell)]
        wide = len(named) > self.usual / 2 or (
            len(named) == self.usual - 1 == 1 and not record.cells[0]
        )
        return wide and (words > 0 or not values)

    def first_data(self) -> int:
        records = self.records
        if not self.numeric:
            named = (i for i, r in enumerate(records) if self._could_name(r) and not _is_comment(r))
            return next(named, 0) + 1
        found = (i for i, record in enumerate(records) if self._is_data(record))
        data = list(islice(found, MOST_PREAMBLE // 2))
        if not data:
            return next((i + 1 for i, record in enumerate(records) if record.filled), 0)
        # Details such as "Exported, 2020-04-09" can pass for data, until a header follows them.
        for i in range(data[0] + 1, min(data[-1], MOST_PREAMBLE)):
            later = [k for k in data if k > i]
            if self._ends_details(i, len(later)):
                return later[0]
        return data[0]

    def _ends_details(self, i: int, rows_after: int) -> bool:
        record, earlier = self.records[i], [r for r in self.records[:i] if r.filled]
        values, words = self._tally(record)
        if values or not words or _is_comment(record) or not self._could_name(record):
            return False
        if record.cells in [r.cells for r in earlier]:
            return False
        narrower = all(len(r.filled) <= 2 < self.usual for r in earlier)
        apart = not self.records[i - 1].filled and rows_after > len(earlier)
        return narrower or (apart and not any(is_value(r.cells[0]) for r in earlier))

    def header_before(self, start: int) -> int:
        """The row that names the most columns, in the last block of rows above the data."""
        block: list[int] = []
        for i in reversed(range(min(start, len(self.records)))):
            record = self.records[i]
            if self._could_name(record) and not (
                _is_comment(record) and len(record.cells) != self.width
            ):
                block.append(i)
            elif block and not record.filled:
                break

        def merit(i: int) -> tuple[bool, float, int]:
            names = self.records[i].filled
            units = sum(bool(UNIT.fullmatch(name)) for name in names)
            fitting = len(names) <= self.width + 1
            count = len(set(names)) - (units if 2 * units >= len(names) else 0) / 2
            return (
                fitting and not _is_comment(self.records[i]),
                count - self._tally(self.records[i])[0],
                i,
            )

        return max(block, key=merit) + 1 if block else 0

    def names_are_numbers(self, start: int) -> bool:
        """Whether the first row of values is really years, 0, 1, 2, … or has a name among them."""
        if start + 1 >= len(self.records):
            return False
        first = self.records[start]
        pairs = [(j, cell) for j, cell in enumerate(first.cells) if j in self.numeric and cell]
        below = [record.cells for record in self.records[start + 1 : start + 12] if record.filled]
        if self._tally(first)[1]:
            return all(YEAR.fullmatch(c) or not is_value(c) for _, c in pairs) or (
                len(pairs) > 2 and _counts_up([c for _, c in pairs if is_value(c)])
            )
        cells = [cell for _, cell in pairs]
        lower = [row[j] for row in below for j, _ in pairs if j < len(row) and row[j]]
        if all(map(YEAR.fullmatch, cells)) and (len(cells) > 1 or len(first.filled) > 1):
            return sorted(set(cells)) in (cells, cells[::-1]) and not any(
                map(YEAR.fullmatch, lower)
            )
        counting = first.filled == [str(k) for k in range(len(first.filled))]
        whole = [cell.isdigit() for cell in lower]
        likely = (
            len(cells) > 3 or not first.cells[0] or not (all if len(cells) == 3 else any)(whole)
        )
        return counting and len(cells) > 1 and likely


def _counts_up(cells: list[str]) -> bool:
    return (
        len(cells) > 1 and all(map(str.isdecimal, cells)) and sorted(set(cells), key=int) == cells
    )


def _mostly_values(cells: tuple[str, ...]) -> bool:
    present = [cell for cell in cells if not is_no_number(cell)]
    return bool(present) and 2 * sum(map(is_value, present)) >= len(present)


def _is_comment(record: Record) -> bool:
    first = record.cells[0] if record.cells else ""
    return bool(re.match(r"(?:#+|//|%) +(?!of )\S|#\w+:|##|sep=", first)) and not is_nothing(first)


def _heading(records: list[Record], header: int, body: list[Record]) -> list[str]:
    cells = list(records[header - 1].cells)
    if _is_comment(records[header - 1]):
        cells[0] = cells[0].lstrip("#/% ")
        cells = cells if cells[0] or len(cells) <= len(body[0].cells) else cells[1:]
    # R writes row names with no heading of their own.
    whole = body[:-1] or body
    if all(len(r.cells) == len(cells) + 1 for r in whole) and any(r.cells[-1] for r in whole):
        firsts = [record.cells[0] for record in whole]
        # An unquoted 120,000 makes one cell too many as well, but its rows do not start with names.
        counted = firsts[:3] == ["1", "2", "3"][: len(firsts)]
        if len(set(firsts)) == len(firsts) and (counted or not any(map(is_value, firsts))):
            cells.insert(0, "")
    above = records[header - 2] if header > 1 else None
    if above and len(above.filled) > 1 and len(above.cells) == len(cells):
        # In a header of two rows, a name that spans both stands in the upper one.
        cells = [own or upper for own, upper in zip(cells, above.cells, strict=True)]
    return cells


def _distinct(cells: list[str]) -> tuple[list[str], list[str]]:
    given = [unicodedata.normalize("NFC", cell).replace("\r\n", "\n") for cell in cells]
    taken, names, renamed = set(given), dict[str, None](), []
    for j, name in enumerate(given):
        if not name or name in names:
            stem, k = name or f"unnamed {j + 1}", int(bool(name))
            while (fresh := f"{stem}.{k}" if k else stem) in taken:
                k += 1
            renamed += [fresh] if name else []
            name = fresh
            taken.add(name)
        names[name] = None
    return list(names), renamed
