"""Tables as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Mapping

import pyarrow.compute as pc

from thetalab.core.base import parallel_map, row_blocks

from .arrow import Cells, cells_of, content_of, shapes_of, take

FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r]")
NUMBER = re.compile(r" *[-+][$€£¥]?[\d.,' ]*([eE][-+]?\d+)? ?[%€]? *")


def csv_bytes(rows: Iterable[Iterable[str]], separator: str = ",") -> bytes:
    text = io.StringIO()
    # With both in the line ending, a cell that holds either is quoted.
    csv.writer(text, delimiter=separator, lineterminator="\r\n").writerows(rows)
    return text.getvalue().encode()


def spreadsheet_csv(columns: Mapping[str, Cells]) -> bytes:
    """CSV in which no text is live as a formula, and negative numbers are still numbers."""
    comma, newline, empty = cells_of([",", "\n", ""])

    def lines(rows: slice) -> bytes:
        *fields, last = (_field(cells[rows]) for cells in columns.values())
        ended = pc.binary_join_element_wise(last, empty, newline)
        return content_of(pc.binary_join_element_wise(*fields, ended, comma))[1]

    header = ",".join(_field(cells_of(columns)).to_pylist()) + "\n"
    blocks = row_blocks(len(next(iter(columns.values()))), len(columns))
    return b"".join([header.encode(), *parallel_map(lines, blocks)])


def inert(text: str) -> str:
    """As `spreadsheet_csv` writes it: with an apostrophe if a spreadsheet would run it."""
    return "'" * bool(FORMULA.match(text) and not NUMBER.fullmatch(text)) + text


def _field(cells: Cells) -> Cells:
    content = content_of(cells)[1]
    codes, shapes = shapes_of(cells)
    if any(live := [inert(shape) != shape for shape in shapes]):
        marks = take(cells_of("'" * risky for risky in live), codes)
        cells = pc.binary_join_element_wise(marks, cells, cells_of([""])[0])
    if any(mark in content for mark in (b",", b'"', b"\n", b"\r", b";", b"\t")):
        quoted = pc.replace_substring_regex(
            pc.replace_substring(cells, '"', '""'), r"(?s)^(.*)$", r'"\1"'
        )
        cells = pc.if_else(pc.match_substring_regex(cells, '[,"\n\r;\t]'), quoted, cells)
    return cells
