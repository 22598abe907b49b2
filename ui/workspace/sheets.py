"""Reading a table another way. Each sheet of a workbook keeps its own reading and choices."""

from dataclasses import replace

from thetalab.files.base.reading import Reading

from .choices import Read
from .state import Table


def read_as(table: Table, reading: Reading, read: Read) -> Table:
    """Raises, with nothing changed, if the file cannot be read so."""
    if table.reading.sheet and reading.sheet != table.reading.sheet:
        table = on_sheet(table, reading.sheet, read)
        reading = table.reading
    how = read(table.file, reading).read.how
    return replace(table, reading=replace(reading, sheet=how.sheet, categories=how.categories))


def on_sheet(table: Table, sheet: str | None, read: Read) -> Table:
    sheet = sheet or read(table.file, Reading()).read.how.sheet
    sheets = {**table.other_sheets, table.reading.sheet: replace(table, other_sheets={})}
    return replace(sheets.pop(sheet, Table(table.file, Reading(sheet))), other_sheets=sheets)
