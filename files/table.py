"""A file's bytes as a dataset, with an account of how they were read."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from core.arrays import Indices
from core.dataset import Dataset, match_name
from core.findings import Finding, Renamed, SkippedRows, SkipReason
from core.refusal import Refusal

from .assembly import Assembly
from .cells import Body, Raw
from .columns import majority, type_columns
from .layout import Layout, find_layout
from .numbers import Shapes
from .numerals import MARKS
from .reading import Decimal, Reading
from .records import SAMPLE_ROWS, Record, find_separator, first_lines, split
from .rows import require_rectangle, rows_to_skip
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


def read_table(
    content: bytes,
    reading: Reading | None = None,
    progress: Callable[[float], object] | None = None,
) -> Table:
    """`progress` is told the share of the work that is done."""
    report = progress or (lambda share: None)
    report(0.0)
    text, how, sheets = _as_text(content, reading or Reading())
    lines = first_lines(text, SAMPLE_ROWS + (how.header or 0))
    separator = how.separator or find_separator(lines)
    records = split(lines, separator)
    layout = find_layout(records, how.header)
    categories = tuple(match_name(name, layout.names) for name in how.categories)
    how = replace(how, separator=separator, header=layout.header, categories=categories)
    report(0.15)
    raws, mark = _parse(text, records, layout, how, separator)
    report(0.6)
    typed = type_columns(raws[: len(layout.names)], how, mark)
    report(0.9)

    skipped = rows_to_skip(raws, {j: t.parsed.values for j, t in typed.items()}, layout)
    rows = np.delete(np.arange(len(raws[0])), np.concatenate(list(skipped.values())))
    require_rectangle(raws, rows, layout, separator == "whitespace")
    assembly = Assembly(rows, layout, how)
    columns = assembly.columns(raws, typed)
    skipped = {why: found + layout.first_row for why, found in skipped.items() if len(found)}
    findings: list[Finding] = [Renamed(layout.renamed)] if layout.renamed else []
    findings += [
        SkippedRows(why, tuple(r.tolist())) for why, r in skipped.items() if why != "blank"
    ]
    how = replace(
        how,
        decimal=mark or majority(t.decimal for t in typed.values()) or "point",
        dates=majority(t.order for t in typed.values()),
    )
    dataset = Dataset(columns, rows + layout.first_row, (*assembly.findings, *findings))
    return exclude(Table(dataset, how, sheets, skipped), how.excluded)


def _as_text(content: bytes, how: Reading) -> tuple[bytes, Reading, tuple[str, ...]]:
    if not content:
        raise Refusal("The file is empty.")
    if is_workbook(content):
        text, sheet, sheets = read_sheet(content, how.sheet)
        return text, replace(how, sheet=sheet, encoding=None, separator="comma"), sheets
    text, encoding = as_utf8(content, how.encoding)
    return text, replace(how, sheet=None, encoding=encoding), ()


def _parse(
    text: bytes, records: list[Record], layout: Layout, how: Reading, separator: str
) -> tuple[list[Raw], Decimal | None]:
    """The raw columns, and the decimal mark if it was given or the first rows prove it."""
    body = [record.cells for record in records[layout.start :]]
    samples = {
        j: Shapes(
            pa.array([row[j] if j < len(row) else "" for row in body[:30]], pa.large_string())
        )
        for j, name in enumerate(layout.names)
        if j in layout.numeric and name not in how.categories
    }
    mark = how.decimal or majority(shapes.evidence() for shapes in samples.values())
    # Between commas pandas can only take points, and where nothing is proved it must not guess.
    quick: Decimal = "point" if separator == "comma" else mark or "point"
    sure = mark == quick or (mark is None and separator == "comma")
    plain = {j for j, shapes in samples.items() if sure or not shapes.ambiguous}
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
    return Table(noted, how, table.sheets, table.skipped | {"excluded": rows})
