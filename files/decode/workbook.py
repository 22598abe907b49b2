"""A sheet of an Excel or OpenDocument workbook, as CSV for the one reader to take."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, NamedTuple

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
)

from thetalab.core.base import NoRoom, Refusal, reserve
from thetalab.core.data import number_label
from thetalab.files.base.reading import require_size
from thetalab.files.base.writing import csv_bytes

from .sheet_xml import MAX_SHEET_CELLS, TOO_LARGE, Merged, mended, merged_in_ods

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
COMMA = re.compile(r"\d,\d")
BYTES_TO_A_SHEET_CELL = 40


class Sheet(NamedTuple):
    text: bytes
    name: str
    names: tuple[str, ...]


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, OLD_EXCEL))


def sheet_names(content: bytes) -> tuple[str, ...]:
    """Empty for text."""
    with _refusing():
        return tuple(_opened(content).sheet_names) if is_workbook(content) else ()


def read_sheet(content: bytes, wanted: str | None, likely: str | None) -> Sheet:
    """The wanted sheet, else the likely one, else the first visible one that holds a table."""
    with _refusing():
        book = _opened(content)
        sheet = _choose(book, wanted or (likely if likely in book.sheet_names else None))
        require_size(sheet.total_height + 1, sheet.total_width + 1, MAX_SHEET_CELLS)
        reserve(BYTES_TO_A_SHEET_CELL * sheet.total_height * sheet.total_width)
        rows = sheet.to_python(skip_empty_area=False)
        try:
            merged = sheet.merged_cell_ranges
        except MergedCellsNotSupported:
            merged = merged_in_ods(content, sheet.name)
    _fill(rows, merged)
    if any(type(cell) is str and COMMA.search(cell) for row in rows for cell in row):
        # Beside a typed 3,5 a stored 1.125 must not pass for 1125.
        rows = [[_padded(c) if type(c) is float else c for c in row] for row in rows]
    text = csv_bytes(map(_cell, row) for row in rows).replace(b"\0", b"")
    return Sheet(text, sheet.name, tuple(book.sheet_names))


def _opened(content: bytes) -> CalamineWorkbook:
    return CalamineWorkbook.from_filelike(
        io.BytesIO(mended(content) if content.startswith(ZIP) else content)
    )


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise Refusal("The workbook has a password. Save a copy without one.") from None
    except (Refusal, NoRoom, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in the library's Rust is no Exception.
        raise Refusal(
            f"The file is not a workbook that can be read ({error}). Save the sheet as CSV."
        ) from None


def _choose(book: CalamineWorkbook, wanted: str | None) -> CalamineSheet:
    def load(name: str) -> CalamineSheet:
        try:
            sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        except MergedCellsNotSupported:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        only = str(sheet.to_python()[0][0]) if sheet.height == sheet.width == 1 else ""
        if size := re.fullmatch(rf"{TOO_LARGE} (\d+) (\d+)", only):
            require_size(int(size[1]), int(size[2]), MAX_SHEET_CELLS)
        return sheet

    if wanted is not None:
        for name in book.sheet_names:
            if name.casefold() == wanted.casefold():
                return load(name)
        raise Refusal(f"There is no sheet “{wanted}”. The sheets: {', '.join(book.sheet_names)}.")
    shown = [s.name for s in book.sheets_metadata if str(s.visible).endswith(".Visible")]
    for name in shown:
        sheet = load(name)
        # A cover sheet has words, but no run of rows with numbers.
        rows = sheet.to_python(nrows=60)
        if sheet.width > 1 and sum(any(type(c) in (int, float) for c in row) for row in rows) > 5:
            return sheet
    if not shown:
        raise Refusal("The workbook has no visible sheet.")
    return max(map(load, shown), key=lambda sheet: sheet.height * sheet.width)


def _fill(rows: list[list[Any]], merged: Merged) -> None:
    """A merged cell stands for each row that it covers. Words across columns are a title."""
    for (top, left), (bottom, right) in merged:
        if top < len(rows) and left < len(rows[top]):
            value = rows[top][left]
            end = left + 1 if isinstance(value, str) else min(right + 1, len(rows[top]))
            for row in rows[top : bottom + 1]:
                row[left:end] = [value] * (end - left)


def _padded(value: float) -> str:
    return re.sub(r"\.\d{3}$", r"\g<0>0", number_label(value))


def _cell(value: object) -> str:
    if isinstance(value, timedelta):
        minutes, seconds = divmod(abs(value).total_seconds(), 60)
        clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
        return f"-{clock}" if value < timedelta(0) else clock
    return number_label(value) if isinstance(value, float) else str(value)
