"""A sheet of an Excel or OpenDocument workbook, as CSV for the one reader to take."""

import io
import zipfile
import zlib
from datetime import timedelta
from typing import NamedTuple

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError

from core.dataset import number_label
from core.refusal import Refusal

from .reading import require_size
from .writing import csv_bytes

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_UNPACKED = 400_000_000
MAX_SHEET_CELLS = 10_000_000


class Sheet(NamedTuple):
    text: bytes
    name: str
    names: tuple[str, ...]


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, OLD_EXCEL))


def read_sheet(content: bytes, wanted: str | None) -> Sheet:
    """The wanted sheet, or else the first visible one that holds a table."""
    try:
        _require_modest(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheet = _choose(book, wanted)
        require_size(sheet.total_height + 1, sheet.total_width + 1, MAX_SHEET_CELLS)
        rows = sheet.to_python(skip_empty_area=False)
    except PasswordError:
        raise Refusal("The workbook has a password. Save a copy without one.") from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, NotImplementedError, OSError) as error:
        raise Refusal(f"The file is not a workbook that can be read ({error}).") from None
    text = csv_bytes(map(_cell, row) for row in rows).replace(b"\0", b"")
    return Sheet(text, sheet.name, tuple(book.sheet_names))


def _require_modest(content: bytes) -> None:
    if content.startswith(ZIP):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size > MAX_UNPACKED:
            raise Refusal(
                f"The workbook unpacks to {size / 1e6:,.0f} MB, and the limit is "
                f"{MAX_UNPACKED / 1e6:.0f} MB. Save the sheet as CSV."
            )


def _choose(book: CalamineWorkbook, wanted: str | None) -> CalamineSheet:
    def load(name: str) -> CalamineSheet:
        return book.get_sheet_by_name(name, load_merged_cells=False)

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


def _cell(value: object) -> str:
    if isinstance(value, timedelta):
        return number_label(value / timedelta(hours=1))
    return number_label(value) if isinstance(value, float) else str(value)
