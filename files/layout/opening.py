"""A file's bytes as text and its first rows, whether it is a workbook or not."""

import re
from dataclasses import replace

from thetalab.core.base import Refusal
from thetalab.core.data import Origin
from thetalab.files.base.reading import Reading
from thetalab.files.decode.text import as_utf8
from thetalab.files.decode.workbook import is_workbook, read_sheet

from .body import FEW_CELLS
from .records import SAMPLE_ROWS, Record, find_separator, first_lines, split

MOST_BLANK_LINES = 200_000
BLANK_RUN = re.compile(rb"[\r\n][\s,;|]{20,}[\r\n]")


def open_text(
    content: bytes, how: Reading, like: Origin | None = None
) -> tuple[bytes, list[Record], Reading, tuple[str, ...]]:
    """The file as UTF-8, its first records, the reading so far, and a workbook's sheets."""
    text, how, sheets = _as_text(content, how, like)
    text = _without_a_flood_of_blanks(text)
    lines = first_lines(text, SAMPLE_ROWS + (how.header or 0))
    separator = how.separator or find_separator(lines)
    if like and not how.separator and not re.search(rb"[,;|\t]", b"".join(lines[:1])):
        # Under one name, 45,5 is a number if the model's file would have had it so.
        one_column = (
            like.separator == "semicolon" and separator == "comma" and len(like.columns) == 2
        )
        separator = like.separator if one_column else separator
    return text, split(lines, separator), replace(how, separator=separator), sheets


def _without_a_flood_of_blanks(text: bytes) -> bytes:
    """Each would be a row. Cutting them renumbers later rows, so a few are left alone."""
    glimpses = (text[at : at + 6_000] for at in range(0, len(text), len(text) // 32 + 6_000))
    if not any(map(BLANK_RUN.search, glimpses)):
        return text
    cut = BLANK_RUN.sub(b"\n\n\n", text)
    removed = max(text.count(end) - cut.count(end) for end in (b"\n", b"\r"))
    width = 1 + max(len(re.findall(rb"[,;|\t]", line)) for line in first_lines(text, SAMPLE_ROWS))
    return cut if removed > min(MOST_BLANK_LINES, FEW_CELLS / width) else text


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
