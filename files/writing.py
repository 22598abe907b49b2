"""Tables as bytes, and bytes onto disk."""

import csv
import io
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from core.refusal import Refusal

from .columns import in_parallel
from .numbers import Cells, content_of, shapes_of

FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r]")
NUMBER = re.compile(r" *[-+][$€£¥]?[\d.,' ]*([eE][-+]?\d+)? ?[%€]? *")


def csv_bytes(rows: Iterable[Iterable[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def spreadsheet_csv(columns: Mapping[str, Cells]) -> bytes:
    """CSV in which no text is live as a formula, and negative numbers are still numbers."""
    names = _field(pa.array(list(columns), pa.large_string())).to_pylist()
    comma, newline, empty = (pa.scalar(text, pa.large_string()) for text in (",", "\n", ""))
    *fields, last = in_parallel(_field, columns.values())
    lines = pc.binary_join_element_wise(
        *fields, pc.binary_join_element_wise(last, empty, newline), comma
    )
    return (",".join(names) + "\n").encode() + content_of(lines)[1]


def _field(cells: Cells) -> Cells:
    content = content_of(cells)[1]
    shapes, codes = shapes_of(cells)
    if any(live := [bool(FORMULA.match(s)) and not NUMBER.fullmatch(s) for s in shapes]):
        inert = pc.binary_replace_slice(cells, 0, 0, "'")
        cells = pc.if_else(pa.array(live).take(codes), inert, cells)
    if any(mark in content for mark in (b",", b'"', b"\n", b"\r", b";", b"\t")):
        quoted = pc.replace_substring_regex(
            pc.replace_substring(cells, '"', '""'), r"(?s)^(.*)$", r'"\1"'
        )
        cells = pc.if_else(pc.match_substring_regex(cells, '[,"\n\r;\t]'), quoted, cells)
    return cells


def write_atomically(path: Path, content: bytes) -> None:
    """A failure leaves any earlier file at `path` as it was."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(path)
    except OSError as error:
        with suppress(OSError):
            temporary.unlink()
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
