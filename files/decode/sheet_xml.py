"""What the workbook library cannot see or survive, taken from a workbook's XML."""

import io
import re
import zipfile
from functools import reduce
from xml.etree import ElementTree

from thetalab.core.base import Refusal, reserve
from thetalab.files.base.markers import UNSAVED
from thetalab.files.base.reading import require_size

Merged = list[tuple[tuple[int, int], tuple[int, int]]]

MAX_UNPACKED = 400_000_000
MAX_SHEET_CELLS, MOST_SHEET_COLUMNS = 10_000_000, 16_384
BYTES_TO_A_BYTE = 6
TOO_LARGE = "#too-large"
FILLED_CELL = re.compile(rb'<c [^<>]*?\br="([A-Z]{1,3})(\d+)"[^<>]*(?<!/)>\s*<[^/]')
FORMULA = rb"<f\b[^<>]*(?:/>|>[^<]*</f>)"
UNCALCULATED = rb'<c r="(\w+)"(?![^<>]* t="str"[^<>]*>%b<v)[^<>]*>%b(?:<v ?/>|<v>%b</v>)?</c>'
HUGE = rb"<v>-?(?:\d{10}|[\d.]+[eE]\+?\d)"
STYLED_AND_HUGE = re.compile(rb' s="\d+"(?=[^<>]*>(?:%b)?%b)' % (FORMULA, HUGE))
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def mended(content: bytes) -> bytes:
    """With formulas that have no value marked, and numbers too large for a date left as numbers."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        if size > MAX_UNPACKED:
            raise Refusal(
                f"The workbook unpacks to {size / 1e6:,.0f} MB, and the limit is "
                f"{MAX_UNPACKED / 1e6:.0f} MB. Save the sheet as CSV."
            )
        reserve(BYTES_TO_A_BYTE * size)
        if "content.xml" in archive.namelist():
            _require_compact_ods(archive.read("content.xml"))
        names, changed = archive.namelist(), {}
        stale = "xl/workbook.xml" in names and b"fullCalcOnLoad" in archive.read("xl/workbook.xml")
        for name in filter(re.compile(r"xl/worksheets/[^/]+\.xml").fullmatch, names):
            xml = archive.read(name)
            if (better := _mended_sheet(xml, stale)) != xml:
                changed[name] = better
        if not changed:
            return content
        with zipfile.ZipFile(stream := io.BytesIO(), "w") as copy:
            for name in dict.fromkeys(names):
                copy.writestr(name, changed.get(name) or archive.read(name))
    return stream.getvalue()


def _extent(xml: bytes) -> tuple[int, int]:
    """The last row and column that hold a value."""
    end = max(0, *map(xml.rfind, (b"</v>", b"</is>")))
    last = FILLED_CELL.match(xml, max(xml.rfind(b"<c ", 0, end), 0))
    if not last or int(last[2]) * MOST_SHEET_COLUMNS <= MAX_SHEET_CELLS:
        return 0, 0
    letters = max(
        {cell[1] for cell in FILLED_CELL.finditer(xml)}, key=lambda name: (len(name), name)
    )
    return int(last[2]), reduce(lambda number, letter: 26 * number + letter - 64, letters, 0)


def _require_compact_ods(xml: bytes) -> None:
    """A sheet there can repeat a row a million times, in a few bytes."""
    for sheet in xml.split(b"<table:table ")[1:]:
        used = b"".join(sheet.rpartition(b"<text:p")[:2])
        if re.search(rb'-repeated="\d{3}', used):
            rows = used.split(b"<table:table-row")[1:]
            down = sum(_repeats(row[: row.find(b">")]) for row in rows)
            cells = (
                row[: row.rfind(b"<text:p") + 1].split(b"<table:table-cell")[1:] for row in rows
            )
            require_size(
                down, max((sum(map(_repeats, row)) for row in cells), default=0), MAX_SHEET_CELLS
            )


def _repeats(tag: bytes) -> int:
    return int(found[1]) if (found := re.search(rb'-repeated="(\d{1,9})"', tag)) else 1


def _mended_sheet(xml: bytes, stale: bool) -> bytes:
    rows, columns = _extent(xml)
    if rows * columns > MAX_SHEET_CELLS:
        # The library would make room for every cell up to the last. Other sheets are still of use.
        cell = f'<c r="A1" t="inlineStr"><is><t>{TOO_LARGE} {rows} {columns}</t></is></c>'
        return f'<worksheet><sheetData><row r="1">{cell}</row></sheetData></worksheet>'.encode()
    if b"</f>" in xml:
        # Some writers store 0 for every formula, and ask the spreadsheet to calculate on loading.
        blank = b"0?" if stale and not re.search(rb"</f><v>(?!0?<)", xml) else b""
        marked = rb'<c r="\1" t="inlineStr"><is><t>%b</t></is></c>' % UNSAVED.encode()
        xml = re.sub(UNCALCULATED % (FORMULA, FORMULA, blank), marked, xml)
    return STYLED_AND_HUGE.sub(b"", xml) if re.search(HUGE, xml) else xml


def merged_in_ods(content: bytes, sheet: str) -> Merged:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        xml = archive.read("content.xml")
    if b"-spanned" not in xml:
        return []

    def count(element: ElementTree.Element, what: str) -> int:
        return int(element.get(f"{TABLE}number-{what}", 1))

    merged, top = [], 0
    tables = ElementTree.fromstring(xml).iter(f"{TABLE}table")
    for row in next(t for t in tables if t.get(f"{TABLE}name") == sheet).iter(f"{TABLE}table-row"):
        left = 0
        for cell in row:
            down, across = count(cell, "rows-spanned"), count(cell, "columns-spanned")
            if down * across > 1:
                merged.append(((top, left), (top + down - 1, left + across - 1)))
            left += count(cell, "columns-repeated")
        top += count(row, "rows-repeated")
    return merged
