"""A file's bytes as a dataset, with an account of how they were read."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Indices
from core.dataset import Dataset, match_name
from core.findings import Finding, Renamed, SkippedRows, SkipReason
from core.origin import MARKS, ColumnOrigin, Decimal, Origin
from core.refusal import Refusal

from .arrow import cells_of
from .assembly import Assembly
from .cells import Body, Raw
from .columns import majority, type_columns
from .dates import COMPACT
from .layout import Layout, find_layout
from .numbers import Shapes
from .reading import SEPARATORS, Reading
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
    origins: dict[str, ColumnOrigin]

    def origin(self, path: str, used: Dataset, target: str) -> Origin:
        """Where the cells of `used`, and of the target in its rows, stand in the file."""
        numbers, how = used.row_numbers, self.how
        ends = np.flatnonzero(np.diff(numbers) > 1)
        runs = zip(
            numbers[np.append(0, ends + 1)].tolist(),
            numbers[np.append(ends, -1)].tolist(),
            strict=True,
        )
        columns = {name: self.origins[name] for name in (*used.columns, target)}
        separator = SEPARATORS[how.separator or "comma"]
        return Origin(path, how.sheet, how.encoding, separator, tuple(runs), how.missing, columns)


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
    require_rectangle(raws, rows, layout, separator == "whitespace")
    assembly = Assembly(rows, layout, how, _quick_mark(separator, mark))
    columns = assembly.columns(raws, typed)
    skipped = {why: found + layout.first_row for why, found in skipped.items() if len(found)}
    findings: list[Finding] = [Renamed(layout.renamed)] if layout.renamed else []
    findings += [
        SkippedRows(why, tuple(r.tolist()))
        for why, r in skipped.items()
        if why in ("note", "total")
    ]
    findings += [second] if second else []
    how = replace(
        how,
        decimal=mark or majority(t.decimal for t in typed.values()) or "point",
        dates=majority(t.order for t in typed.values()),
    )
    dataset = Dataset(columns, rows + layout.first_row, (*assembly.findings, *findings))
    return exclude(Table(dataset, how, sheets, skipped, assembly.origins), how.excluded)


def open_text(content: bytes, how: Reading) -> tuple[bytes, list[Record], Reading, tuple[str, ...]]:
    """The file as UTF-8, its first records, the reading so far, and a workbook's sheets."""
    text, how, sheets = _as_text(content, how)
    lines = first_lines(text, SAMPLE_ROWS + (how.header or 0))
    separator = how.separator or find_separator(lines)
    return text, split(lines, separator), replace(how, separator=separator), sheets


def _as_text(content: bytes, how: Reading) -> tuple[bytes, Reading, tuple[str, ...]]:
    if not content:
        raise Refusal("The file is empty.")
    if is_workbook(content):
        text, sheet, sheets = read_sheet(content, how.sheet)
        return text, replace(how, sheet=sheet, encoding=None, separator="comma"), sheets
    text, encoding = as_utf8(content, how.encoding)
    return text, replace(how, sheet=None, encoding=encoding), ()


def _quick_mark(separator: str, mark: Decimal | None) -> Decimal:
    return "point" if separator == "comma" else mark or "point"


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
    quick = _quick_mark(separator, mark)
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
