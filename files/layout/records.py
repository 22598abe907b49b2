"""The first rows of a text, split into cells by whichever separator it uses."""

import csv
import re
from collections import Counter
from dataclasses import dataclass

from thetalab.core.base import Refusal
from thetalab.files.base.markers import is_nothing, is_withheld
from thetalab.files.base.reading import SEPARATORS, require_size
from thetalab.files.values.dates import is_moment
from thetalab.files.values.numerals import parse_numeral

SAMPLE_ROWS = 80
SAMPLE_BYTES = 2_000_000
NAMES = {mark: name for name, mark in SEPARATORS.items()}
MOST_SAMPLE_ROWS = 1_000
TABLE_LINE = re.compile(rb'\s*[-+"]*\d|[^#%/](?:.*?[,;|\t] ?"?-?\d){2}')
PLAIN = re.compile(r"-?[0-9]{1,20}(\.[0-9]{1,20})?")
LINE = re.compile(rb"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


@dataclass(frozen=True)
class Record:
    cells: list[str]
    offset: int
    """Where it starts in the text."""
    line: str

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_comment(self) -> bool:
        first = self.cells[0] if self.cells else ""
        marked = re.match(r"(?:#+|//|%) +(?!of )\S|#\w+:|##|sep=", first) or self.cells == ["#"]
        return bool(marked) and not is_nothing(first)


def is_value(cell: str) -> bool:
    number = PLAIN.fullmatch(cell) or parse_numeral(cell)
    return bool(number) or is_moment(cell) or is_withheld(cell)


def first_lines(text: bytes, count: int) -> list[bytes]:
    """`count` lines, or more where those are mostly comments or an instrument's settings."""
    lines: list[bytes] = []
    numeric = 0
    for match in LINE.finditer(text):
        enough = numeric >= SAMPLE_ROWS // 2 or len(lines) >= MOST_SAMPLE_ROWS
        if (len(lines) >= count and enough) or (match.start() > SAMPLE_BYTES and len(lines) > 3):
            break
        lines.append(match.group())
        numeric += bool(TABLE_LINE.match(lines[-1][:200]))
    return lines


def split(lines: list[bytes], separator: str) -> list[Record]:
    texts = [line.decode() for line in lines]
    if separator == "whitespace":
        texts = [text.replace("\t", " ").strip() + "\n" for text in texts]
    delimiter = SEPARATORS[separator]
    require_size(0, max((text.count(delimiter) for text in texts), default=0) // 50)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
    records, used, offset = [], 0, 0
    try:
        for cells in reader:
            if separator == "whitespace" and cells[:1] in (["#"], ["%"], ["//"]):
                cells[:2] = [" ".join(cells[:2])]
            records.append(Record([cell.strip() for cell in cells], offset, texts[used]))
            offset += sum(map(len, lines[used : reader.line_num]))
            used = reader.line_num
    except csv.Error:
        raise Refusal(
            f"Row {len(records) + 1} has a cell of over 100,000 characters, or a quote that is "
            "never closed."
        ) from None
    return records


def find_separator(lines: list[bytes]) -> str:
    if lines and (declared := re.fullmatch(rb'"?sep=(.)"?\s*', lines[0], re.IGNORECASE)):
        return NAMES.get(declared[1].decode(errors="replace"), "comma")
    # Whole records, even where a quoted cell holds a line break, and with what is quoted hidden.
    bare = re.sub(rb'"[^"]*"', _hidden, b"".join(lines)).splitlines(keepends=True)
    rows = [line for line in bare if line.strip() and not line.startswith(b"#")] or bare
    rows = rows[:2] + rows[2:][-12:] if len(rows) < 30 else rows[-14:]
    common = [m for m in ",;\t|" if sum(m.encode() in row for row in rows) >= 0.5 * len(rows)]
    best = NAMES[_likeliest(rows, common)] if common else "comma"
    spaced, marked = (split(rows, name) for name in ("whitespace", best))
    widths = Counter(len(record.cells) for record in spaced)
    width, count = max(widths.items(), key=lambda pair: pair[::-1], default=(0, 0))
    regular = width > 1 and count >= 0.6 * len(spaced)
    return "whitespace" if regular and _value_share(spaced) > _value_share(marked) + 0.15 else best


def _hidden(quoted: re.Match[bytes]) -> bytes:
    return b'"1"' if re.fullmatch(rb'"[-+(]?[\d.][^a-z]*"', quoted[0]) else b'"x"'


def _likeliest(rows: list[bytes], marks: list[str]) -> str:
    if len(marks) == 1:
        return marks[0]
    import clevercsv  # Slow to import, and most files leave no choice.

    sample = b"".join(rows if len(rows[-1]) < 400 else rows[-4:]).decode()
    dialect = clevercsv.Detector().detect(sample, delimiters=marks)
    found = dialect.delimiter if dialect else None
    # Decimal commas can split as evenly as the true separator, but into fewer numbers.
    return max(
        marks, key=lambda mark: _value_share(split(rows, NAMES[mark])) + 0.2 * (mark == found)
    )


def _value_share(records: list[Record]) -> float:
    cells = [cell for record in records[-8:] for cell in record.filled[:30]]
    return sum(map(is_value, cells)) / max(len(cells), 1)
