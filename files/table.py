"""A file's bytes as a dataset, with an account of how they were read."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from thetalab.core.base import Finding, Indices, Refusal, Renamed, SkippedRows, SkipReason, task
from thetalab.core.data import (
    MARKS,
    Column,
    ColumnReading,
    Dataset,
    Decimal,
    Labels,
    Origin,
    is_prepared,
    match_name,
)
from thetalab.files.base.arrow import Raw, cells_of
from thetalab.files.base.reading import Reading
from thetalab.files.layout.body import Body
from thetalab.files.layout.header import Layout, find_layout
from thetalab.files.layout.opening import open_text
from thetalab.files.layout.records import Record
from thetalab.files.layout.rows import remarks_in, require_full, rows_to_skip
from thetalab.files.values.columns import majority, type_columns
from thetalab.files.values.dates import COMPACT
from thetalab.files.values.numbers import Shapes

from .assembly import Assembly

# A script lists the runs of rows that it fits. Past this, a copy of those rows is easier to read.
MOST_RUNS = 200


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

    def origin(self, name: str, used: Dataset, target: str | None) -> Origin:
        """How the cells of `used`, and of the target in its rows, were read from the file."""
        numbers, how = used.row_numbers, self.how
        ends = np.flatnonzero(np.diff(numbers) > 1)
        firsts, lasts = numbers[np.append(0, ends + 1)], numbers[np.append(ends, -1)]
        fitted = dict(used.columns)
        if target is not None:
            fitted[target] = self.dataset[target][
                np.searchsorted(self.dataset.row_numbers, numbers)
            ]
        columns = {name: _as_fitted(self.readings[name], column) for name, column in fitted.items()}
        as_written = self.verbatim >= columns.keys() and not any(map(is_prepared, fitted.values()))
        return Origin(
            path=name,
            sheet=how.sheet,
            encoding=how.encoding,
            separator=how.separator or "comma",
            header=how.header,
            rows=tuple(zip(firsts.tolist(), lasts.tolist(), strict=True)),
            missing=how.missing,
            columns=columns,
            plain=self.size if as_written and len(firsts) <= MOST_RUNS else None,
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
) -> Table:
    with task("reading", 100) as report:
        return _read(content, reading or Reading(), report)


def _read(content: bytes, reading: Reading, report: Callable[[int], None]) -> Table:
    text, records, how, sheets = open_text(content, reading)
    separator = how.separator or "comma"
    layout = find_layout(records, how.header)
    categories = tuple(match_name(name, layout.names) for name in how.categories)
    how = replace(how, header=layout.header, categories=categories)
    report(15)
    raws, mark = _parse(text, records, layout, how, separator)
    report(60)
    typed = type_columns(raws[: len(layout.names)], how, mark)
    report(90)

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
