"""Which parsed rows are not data: blank ones, notes, repeated headers, totals, other tables."""

import re

import numpy as np
import pyarrow.compute as pc

from thetalab.core.base import AnotherTable, Indices, Mask, Refusal, Remarks, SkipReason, Vector
from thetalab.files.base.arrow import Cells, Raw, distinct, offsets_of, take, text_at
from thetalab.files.base.markers import is_no_number, is_nothing
from thetalab.files.values.labels import label_key
from thetalab.files.values.numbers import Parsed

from .header import Layout
from .records import is_value
from .sections import another_table

TOTAL = re.compile(
    r"(?:grand |sub-?)?(?:totals?|sum)\b.{0,20}|(?:summe|gesamt|insgesamt|totale|totaal|somme|suma"
    r"|итого|всего|合计|总计|合計|總計|합계):?",
    re.IGNORECASE,
)
AVERAGE = re.compile(
    r"(?:\w+ )?(?:average|mean|n|stdev|avg|median|min|max|std|sd|count|"
    r"mittelwert|moyenne|平均值?)\.?:?",
    re.IGNORECASE,
)
SUBTOTAL = r"(?i)total|^overall|^all\b|^sum\b|summe|gesamt|[小合总]计"
TAIL = 8
MOST_SUBTOTALS = 500


def is_empty(raw: Raw, rows: Indices) -> Mask:
    if isinstance(raw, np.ndarray):
        return np.isnan(raw[rows])
    empty: Mask = np.diff(offsets_of(pc.utf8_trim_whitespace(take(raw, rows)))) == 0
    return empty


def rows_to_skip(
    raws: list[Raw], values: dict[int, Vector], layout: Layout, missing: tuple[str, ...]
) -> tuple[dict[SkipReason, Indices], AnotherTable | None]:
    """`values` holds the columns that were read as numbers."""
    m = len(raws[0])
    bare = np.arange(m)
    for column in values.values():
        bare = np.flatnonzero(np.isnan(column)) if len(bare) == m else bare[np.isnan(column[bare])]
    filled: Indices = np.sum([~is_empty(raw, bare) for raw in raws], axis=0)
    blank, bare, filled = bare[filled == 0], bare[filled > 0], filled[filled > 0]
    notes = _notes(raws, bare, filled, layout, m - len(blank), blank, bool(values))
    is_data = np.ones(m, dtype=bool)
    is_data[blank] = is_data[notes] = False
    second = another_table(raws, values, bare, blank, layout, missing)
    other = np.arange(second.first - layout.first_row if second else m, m)
    is_data[other] = False
    totals = _totals(raws, values, is_data)
    is_data[totals] = False
    totals = np.union1d(totals, _subtotals(raws, values, is_data))
    blank, notes = (rows[rows < m - len(other)] for rows in (blank, notes))
    return {"blank": blank, "note": notes, "total": totals, "another table": other}, second


def _notes(
    raws: list[Raw],
    bare: Indices,
    filled: Indices,
    layout: Layout,
    used: int,
    blank: Indices,
    numeric: bool,
) -> Indices:
    """Among rows with no number: comments, rules, headers again, and remarks under the table."""
    if not len(bare):
        return bare
    first, second = (text_at(raw, bare) for raw in (raws[0], raws[min(1, len(raws) - 1)]))
    heading = list(map(label_key, layout.heading))

    def repeats_header(row: int, *start: str) -> bool:
        """In another case it must match in full, since the levels of a column may be its name."""
        if start == layout.heading[:2]:
            return True
        alike = numeric and list(map(label_key, start)) == heading[:2]
        return (
            alike and [label_key(text_at(raw, [row])[0]) for raw in raws[: len(heading)]] == heading
        )

    note = np.array(
        [
            (a.startswith(("#", "//", "```")) and not is_nothing(a) and (numeric or count == 1))
            or repeats_header(row, a, b)
            or (a or b).startswith(("---", "==="))
            for row, a, b, count in zip(bare.tolist(), first, second, filled.tolist(), strict=True)
        ]
    )
    # A row is under the table if every row after it is blank or has no number either.
    trailing = bare - np.searchsorted(blank, bare) - np.arange(len(bare)) == used - len(bare)
    sparse = filled <= max(1, len(layout.names) // 2)
    notes: Indices = bare[note | (trailing & sparse & (len(layout.names) > 1))]
    return notes


def _totals(raws: list[Raw], values: dict[int, Vector], is_data: Mask) -> Indices:
    data = np.flatnonzero(is_data)
    tail = data[2:][-TAIL:]
    texts = {j: text_at(raw, tail) for j, raw in enumerate(raws) if not isinstance(raw, np.ndarray)}

    def summarises(k: int) -> bool:
        for j, cells in texts.items():
            total, average = TOTAL.fullmatch(cells[k]), AVERAGE.fullmatch(cells[k])
            # "Total" or "average" may be a level like any other, in which case it comes again.
            if not (total or average) or _occurrences(raws[j], tail[k]) > 1:
                continue
            if total or j in values or _checks_out(values, tail[k], data, average=True):
                return True
        return False

    first = next((k for k in range(len(tail)) if summarises(k)), len(tail))
    rest = range(first, len(tail))
    if rest and all(summarises(k) or _labelled(texts, k) for k in rest):
        return tail[first:]
    unlabelled = len(data) > 4 and not any(cells[-1] for cells in texts.values() if cells)
    return data[-1:] if unlabelled and _checks_out(values, data[-1], data, False) else data[:0]


def _subtotals(raws: list[Raw], values: dict[int, Vector], is_data: Mask) -> Indices:
    """Rows anywhere that are labelled as sums, and are those of their group or of all the rest."""
    labels = [raw for raw in raws[:3] if not isinstance(raw, np.ndarray)]
    marked = np.zeros(len(is_data), dtype=bool)
    for cells in labels[:2]:
        codes, texts = distinct(cells[:20_000])
        marked[: len(codes)] |= np.array([bool(re.search(SUBTOTAL, text)) for text in texts])[codes]
    named = np.flatnonzero(marked & is_data)
    if not 0 < len(named) <= MOST_SUBTOTALS or not values:
        return named[:0]
    rest = np.flatnonzero(is_data & ~marked)
    groups = np.split(rest, np.searchsorted(rest, named))

    def sums_up(row: int, group: Indices) -> bool:
        present = [column for column in values.values() if not np.isnan(column[row])]
        right = sum(
            bool(c[row] and np.isclose(c[row], np.nansum(c[group]), 1e-3, 0)) for c in present
        )
        return len(group) > 1 and 2 * right >= max(len(present), 1)

    adds_up = [
        any(sums_up(row, g) for g in (*groups[k : k + 2], rest))
        for k, row in enumerate(named.tolist())
    ]
    return named[adds_up]


def _occurrences(cells: Cells, row: int) -> int:
    return int(pc.sum(pc.equal(cells, cells[row])).as_py())


def _labelled(texts: dict[int, list[str]], k: int) -> bool:
    return any(AVERAGE.fullmatch(cells[k]) for cells in texts.values())


def _checks_out(values: dict[int, Vector], row: int, data: Indices, average: bool) -> bool:
    """Whether each number in the row, and there are two or more, sums up the rows above it."""
    present = [column for column in values.values() if not np.isnan(column[row])]
    for column in present:
        above = column[data[data < row]]
        total, count = np.nansum(above), max(int(np.sum(~np.isnan(above))), 1)
        wanted, slack = (total / count, 0.02) if average else (total, 1e-6)
        if count < 2 or not wanted or abs(column[row] - wanted) > slack * abs(wanted):
            return False
    return len(present) > (not average)


def remarks_in(
    raws: list[Raw], rows: Indices, layout: Layout, last: Parsed | None
) -> list[Remarks]:
    """Words after a row's last number. Any other cell too many puts values under wrong names."""
    width = len(layout.names)
    over = (
        rows[np.any([~is_empty(raw, rows) for raw in raws[width:]], axis=0)]
        if raws[width:]
        else rows[:0]
    )
    if not len(over):
        return []
    extras = zip(*(text_at(raw, over) for raw in raws[width:]), strict=True)
    words = [[cell for cell in cells if cell] for cells in extras]
    for row, cells in zip(over.tolist(), words, strict=True):
        shifted = last is None or (last.stray is not None and last.stray[row])
        if shifted or cells[0][0].isdigit() or is_value(cells[0]) or is_no_number(cells[0]):
            raise Refusal(
                f"Row {layout.first_row + row:,} has more than the {width} cells of "
                f"{'the header' if layout.header else 'the other rows'}. Quote any cell that holds "
                "the separator, such as a number with a comma, or choose the separator or header."
            )
    return [Remarks(tuple((over + layout.first_row).tolist()), " ".join(words[0]))]


def require_full(raws: list[Raw], rows: Indices, layout: Layout) -> None:
    """For cells between spaces."""
    width = len(layout.names)
    if len(under := rows[is_empty(raws[width - 1], rows)]):
        raise Refusal(
            f"Row {layout.first_row + under[0]:,} has fewer than {width} cells, and between "
            "spaces there is no telling which is missing. Write NA in its place."
        )
