"""A file's bytes as a dataset, with an account of how they were read."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Indices
from core.dataset import Column, Dataset, Labels, match_name
from core.findings import Finding, Renamed, SkippedRows, SkipReason
from core.origin import MARKS, ColumnReading, Decimal, Origin
from core.refusal import Refusal

from .arrow import cells_of
from .assembly import Assembly
from .cells import Body, Raw
from .columns import majority, type_columns
from .dates import COMPACT
from .layout import Layout, find_layout
from .numbers import Shapes
from .reading import Reading
from .records import SAMPLE_ROWS, Record, find_separator, first_lines, split
from .rows import remarks_in, require_full, rows_to_skip
from .text import as_utf8
from .workbook import is_workbook, read_sheet


@dataclass(frozen=True, eq=False)
class Table:
    dataset: Dataset
    how: Reading
    """The reading that was used, with the guesses filled in."""
    sheets: tuple[str, ...]
    skipped: dict[SkipReason, Indices]
    """The numbers of the rows under the header that are not in the dataset."""
    readings: dict[str, ColumnReading]
    verbatim: frozenset[str]
    """The columns that any CSV parser would read to the same values, in the same rows."""
    size: tuple[int, int]
    """The rows under the header, and their cells, with those that were skipped."""

    def origin(self, name: str, used: Dataset, target: str) -> Origin:
        """How the cells of `used`, and of the target in its rows, were read from the file."""
        numbers, how = used.row_numbers, self.how
        ends = np.flatnonzero(np.diff(numbers) > 1)
        firsts, lasts = numbers[np.append(0, ends + 1)], numbers[np.append(ends, -1)]
        y = self.dataset[target][np.searchsorted(self.dataset.row_numbers, numbers)]
        columns = {
            n: _as_fitted(self.readings[n], c) for n, c in {**used.columns, target: y}.items()
        }
        return Origin(
            path=name,
            sheet=how.sheet,
            encoding=how.encoding,
            separator=how.separator or "comma",
            header=how.header,
            rows=tuple(zip(firsts.tolist(), lasts.tolist(), strict=True)),
            missing=how.missing,
            columns=columns,
            plain=self.size if self.verbatim >= columns.keys() else None,
        )


def _as_fitted(reading: ColumnReading, column: Column) -> ColumnReading:
    """With the fitted rows' span, and with nothing of the rows that were left out."""
    if not isinstance(column, Labels):
        return replace(reading, span=column.bounds)
    spellings = {text: level for text, level in reading.spellings.items() if level in column.counts}
    return replace(reading, spellings=spellings)


def read_table(
    content: bytes,
    reading: Reading | None = None,
    progress: Callable[[float], object] | None = None,
) -> Table:
    """`progress` is told the share of the work that is done."""
    report = progress or (lambda share: None)
    report(0.0)
    text, records, how, sheets = open_text(content, reading or Reading())
    separator = how.separator or "comma"
    layout = find_layout(records, how.header)
    categories = tuple(match_name(name, layout.names) for name in how.categories)
    how = replace(how, header=layout.header, categories=categories)
    report(0.15)
    raws, mark = _parse(text, records, layout, how, separator)
    report(0.6)
    typed = type_columns(raws[: len(layout.names)], how, mark)
    report(0.9)

    values = {j: found.parsed.values for j, found in typed.items()}
    skipped, second = rows_to_skip(raws, values, layout, how.missing)
    rows = np.delete(np.arange(len(raws[0])), np.concatenate(list(skipped.values())))
    last = typed.get(len(layout.names) - 1)
    remarks = remarks_in(raws, rows, layout, last.parsed if last else None)
    if separator == "whitespace":
        require_full(raws, rows, layout)
    assembly = Assembly(rows, layout, how)
    columns = assembly.columns(raws, typed)
    skipped = {why: found + layout.first_row for why, found in skipped.items() if len(found)}
    skipped |= {"heading": np.array(layout.subheadings)} if layout.subheadings else {}
    findings: list[Finding] = [Renamed(layout.renamed)] if layout.renamed else []
    findings += [
        SkippedRows(why, tuple(r.tolist()))
        for why, r in skipped.items()
        if why in ("heading", "note", "total")
    ]
    findings += [second, *remarks] if second else remarks
    how = replace(
        how,
        decimal=mark or majority(t.reading.decimal for t in typed.values()) or "point",
        dates=majority(t.reading.dates for t in typed.values()),
    )
    dataset = Dataset(columns, rows + layout.first_row, (*assembly.findings, *findings))
    plain = how.encoding in ("ascii", "utf-8", "utf-8-sig") and separator == "comma"
    plain &= len(rows) == rows[-1] + 1 and layout.start == layout.header <= 1 and not remarks
    verbatim = frozenset(
        assembly.verbatim if plain and _is_one_row_a_line(text, layout, len(raws[0])) else ()
    )
    table = Table(
        dataset, how, sheets, skipped, assembly.readings, verbatim, (len(raws[0]), len(raws))
    )
    return exclude(table, how.excluded)


def _is_one_row_a_line(text: bytes, layout: Layout, rows: int) -> bool:
    if b'"' not in text:
        return True
    return b', "' not in text and text.count(b"\n", 0, -1) + 1 == layout.start + rows


def open_text(
    content: bytes, how: Reading, like: Origin | None = None
) -> tuple[bytes, list[Record], Reading, tuple[str, ...]]:
    """The file as UTF-8, its first records, the reading so far, and a workbook's sheets."""
    text, how, sheets = _as_text(content, how, like)
    lines = first_lines(text, SAMPLE_ROWS + (how.header or 0))
    separator = how.separator or find_separator(lines)
    if like and not how.separator and not re.search(rb"[,;|\t]", b"".join(lines[:1])):
        # Under one name, 45,5 is a number if the model's file would have had it so.
        one_column = (
            like.separator == "semicolon" and separator == "comma" and len(like.columns) == 2
        )
        separator = like.separator if one_column else separator
    return text, split(lines, separator), replace(how, separator=separator), sheets


def _as_text(
    content: bytes, how: Reading, like: Origin | None
) -> tuple[bytes, Reading, tuple[str, ...]]:
    if not content:
        raise Refusal("The file is empty.")
    if is_workbook(content):
        text, sheet, sheets = read_sheet(content, how.sheet, like.sheet if like else None)
        return text, replace(how, sheet=sheet, encoding=None, separator="comma"), sheets
    text, encoding = as_utf8(content, how.encoding, like.encoding if like else None)
    return text, replace(how, sheet=None, encoding=encoding), ()


def _parse(
    text: bytes, records: list[Record], layout: Layout, how: Reading, separator: str
) -> tuple[list[Raw], Decimal | None]:
    """The raw columns, and the decimal mark if it was given or the first rows prove it."""
    body = [record.cells for record in records[layout.start :]]
    samples = {
        j: Shapes(cells_of(row[j] if j < len(row) else "" for row in body[:30]))
        for j, name in enumerate(layout.names)
        if j in layout.numeric and name not in how.categories
    }
    mark = how.decimal or majority(shapes.evidence() for shapes in samples.values())
    quick: Decimal = "point" if separator == "comma" else mark or "point"
    # Where nothing is proved, the parser must not guess.
    sure = mark == quick or (mark is None and separator == "comma")
    plain = {
        j for j, shapes in samples.items() if shapes.bare(quick) and (sure or not shapes.ambiguous)
    }
    plain -= {
        j for j in plain if any(COMPACT.fullmatch(row[j]) for row in body[:3] if j < len(row))
    }
    if separator == "whitespace":
        plain.discard(len(layout.names) - 1)  # As text it shows which rows fall short.
    parser = Body(text, records[layout.start].offset, layout.first_row, separator)
    return parser.columns(max(len(layout.names), *map(len, body)), plain, MARKS[quick]), mark


def exclude(table: Table, numbers: tuple[int, ...]) -> Table:
    """The table without the rows that have these numbers."""
    if not numbers:
        return table
    dataset, rows = table.dataset, np.unique(numbers)
    if unknown := np.setdiff1d(rows, dataset.row_numbers).tolist():
        first, last = dataset.row_numbers[[0, -1]].tolist()
        raise Refusal(f"Row {unknown[0]} is not a row of data: those run from {first} to {last}.")
    kept = dataset.take(np.flatnonzero(~np.isin(dataset.row_numbers, rows)))
    noted = replace(kept, findings=(*kept.findings, SkippedRows("excluded", tuple(rows.tolist()))))
    how = replace(table.how, excluded=numbers)
    return replace(table, dataset=noted, how=how, skipped=table.skipped | {"excluded": rows})
