"""Where the table is among titles, comments and unit rows."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

from thetalab.core.base import Refusal
from thetalab.files.base.markers import is_no_number, is_nothing
from thetalab.files.base.reading import require_size
from thetalab.files.values.units import COMMON_UNIT

from .names import distinct_names, heading_cells
from .records import Record, is_value

YEAR = re.compile(r"(?:1[89]|20)\d\d")
MOST_PREAMBLE = 30
SENTENCE = re.compile(r"(?:\S+ ){3}\S|[?{]")
PROSE = re.compile(
    r"^\W+(?:[A-Z][a-z]+ed |[A-Z][a-z]+ (?:.* )?(?:of|is|for|from|and|in|\w{3,}ed)\b)"
    r"|\W+[A-Z].*\w\.\s*$|.* (?i:the|was|were|are|by|please)[ ,]"
)
SETTING = re.compile(
    r"(?i).*:|operator|user|author|site|instrument|device|title|project|source|file(?: ?name)?|mode"
)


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
    subheadings: tuple[int, ...]
    """The numbers of the rows between the header and the data, such as units."""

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
        while not header and start < len(records) and not rows.is_wide(records[start]):
            start += 1
    while start > header and rows.is_poor_data(records[start - 1], under_header=header > 0):
        start -= 1
    body = [record for record in records[start:] if record.filled]
    if not body:
        raise Refusal("The file has a header but no rows.")
    cells = heading_cells(records, header, body) if header else []
    width = len(cells) or Counter(len(record.cells) for record in body).most_common(1)[0][0]
    if not header and any(map(is_value, body[0].cells[width : width + 1])):
        width = len(body[0].cells)
    require_size(0, width)
    names, renamed = distinct_names(cells or [f"column {j + 1}" for j in range(width)])
    written = tuple(records[header - 1].cells) if header else ()
    named = frozenset(j for j, cell in enumerate(cells) if cell)
    between = tuple(k + 1 for k in range(header or start, start) if records[k].filled)
    return Layout(
        header, start, tuple(names), tuple(renamed), rows.numeric, written, named, between
    )


class _Rows:
    """Rows judged against the kinds of column that the later ones show."""

    def __init__(self, records: list[Record]) -> None:
        self.records = records
        filled = [record for record in records if record.filled and not record.is_comment]
        later = filled[min(len(filled) // 3, MOST_PREAMBLE) or len(filled) > 1 :][-16:]
        self.width = max(Counter(len(r.cells) for r in later).most_common(1), default=(1,))[0]
        counts = sorted(min(len(record.filled), self.width) for record in later)
        self.usual = counts[len(later) // 2] if later else 1
        columns = zip_longest(*(record.cells for record in later), fillvalue="")
        self.numeric = frozenset(j for j, cells in enumerate(columns) if _mostly_values(cells))

    def _tally(self, record: Record) -> tuple[int, int]:
        """Values and words, in the columns that should hold values."""
        cells = [c for j, c in enumerate(record.cells) if j in self.numeric and not is_no_number(c)]
        values = sum(map(is_value, cells))
        return values, len(cells) - values

    def _is_data(self, record: Record) -> bool:
        values, words = self._tally(record)
        return values > words and not record.is_comment

    def is_wide(self, record: Record) -> bool:
        """Not a title, a comment or a blank row."""
        return self._is_data(record) or (len(record.filled) == self.usual and not record.is_comment)

    def _could_name(self, record: Record) -> bool:
        """Wide enough, and with words where the data has values."""
        values, words = self._tally(record)
        named = [cell for cell in record.filled if not is_nothing(cell)]
        wide = len(named) > self.usual / 2 or (
            len(named) == self.usual - 1 == 1 and not record.cells[0]
        )
        return wide and (words > 0 or not (values or self.is_poor_data(record, False)))

    def is_poor_data(self, record: Record, under_header: bool) -> bool:
        """Data with few numbers or none. With no header, a gap's marker tells it from a title."""
        if under_header and self._tally(record)[0] and not record.is_comment:
            return True
        cells = [cell for j, cell in enumerate(record.cells) if j in self.numeric]
        # Na is sodium.
        gaps = all(is_no_number(cell) and cell not in ("Na", "Nd") for cell in cells)
        marked = (under_header and bool(record.filled)) or any(cells)
        ruled = any(cell.startswith(("---", "===", ":-")) for cell in record.cells)
        return bool(self.numeric) and gaps and marked and not ruled and not record.is_comment

    def first_data(self) -> int:
        records = self.records
        if not self.numeric:
            named = (i for i, r in enumerate(records) if self._could_name(r) and not r.is_comment)
            return next(named, 0) + 1
        data: list[int] = []
        like_the_rest = 0
        for i, record in enumerate(records):
            if self._is_data(record):
                data.append(i)
                like_the_rest += self._is_like_the_rest(record)
            elif data and self._ends_details(i, any_like_the_rest=like_the_rest > 0):
                data, like_the_rest = [], 0
            if like_the_rest >= MOST_PREAMBLE // 2:
                break
        if not data:
            return next((i + 1 for i, record in enumerate(records) if record.filled), 0)
        return data[0]

    def _is_like_the_rest(self, record: Record) -> bool:
        return not self._tally(record)[1] and not len(record.filled) <= 2 < self.usual

    def _ends_details(self, i: int, any_like_the_rest: bool) -> bool:
        """Details such as "Samples, 24, 24" can pass for data, until a header follows them."""
        record = self.records[i]
        values, words = self._tally(record)
        if values or not words or record.is_comment or not self._could_name(record):
            return False
        earlier = [r for r in self.records[:i] if r.filled]
        after = sum(map(self._is_data, self.records[i + 1 : i + 1 + MOST_PREAMBLE // 2]))
        if not after or record.cells in [r.cells for r in earlier]:
            return False
        apart = not self.records[i - 1].filled and after > len(earlier)
        return not any_like_the_rest or (apart and not any(is_value(r.cells[0]) for r in earlier))

    def header_before(self, start: int) -> int:
        """The row that names the most columns, in the last block of rows above the data."""
        block: list[int] = []
        comments, first_line = 0, "".join(r.line for r in self.records[start : start + 1])
        for i in reversed(range(min(start, len(self.records)))):
            record = self.records[i]
            if record.is_comment:
                # Only the last comment or two can be names, as in "# x y" over "# m kg".
                comments += any(map(str.isalpha, record.line))
                fits = len(record.cells) == self.width and not PROSE.match(record.line)
                block += [i] * (comments <= 2 and fits and self._could_name(record))
            elif self._could_name(record) and not self._is_sentence(record, start):
                block.append(i)
            elif self._is_data(record) or (block and len(record.filled) <= 1):
                break

        def merit(i: int) -> tuple[bool, float, bool, int]:
            record, names = self.records[i], self.records[i].filled
            units = sum(bool(COMMON_UNIT.fullmatch(name)) for name in names)
            fitting = len(names) <= self.width + 1 and not record.is_comment
            commas = ", " in re.sub('".*?"', "", record.line) and ", " not in first_line
            running = commas or " ".join(names) in record.line
            different = min(len(set(names)), self.width + (not running))
            count = different - (units if 2 * units >= len(names) else 0) / 2
            wordy = running or any(map(SENTENCE.search, names)) or SETTING.fullmatch(names[0])
            # Of several header rows the names come first, but many pairs are settings.
            headings = (len(names) > 2 or start <= 3) and not (record.is_comment or running)
            order = -i if headings else i
            return fitting, count - 2 * self._tally(record)[0], not wordy, order

        return max(block, key=merit) + 1 if block else 0

    def _is_sentence(self, record: Record, start: int) -> bool:
        """Split at its spaces, with more words than any row has cells."""
        widest = max((len(row.cells) for row in self.records[start:]), default=0)
        return 0 < widest < len(record.filled) and " ".join(record.filled) in record.line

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
