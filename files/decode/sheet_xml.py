"""What the workbook library cannot see or survive, taken from a workbook's XML."""

import io
import re
import zipfile
from xml.etree import ElementTree

from thetalab.core.base import Refusal
from thetalab.files.base.markers import UNSAVED

Merged = list[tuple[tuple[int, int], tuple[int, int]]]

MAX_UNPACKED = 400_000_000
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


def _mended_sheet(xml: bytes, stale: bool) -> bytes:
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
