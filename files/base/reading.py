"""How to read a file. Whatever is None is worked out from the file."""

from dataclasses import dataclass
from typing import Any

from thetalab.core.base import Refusal
from thetalab.core.data import DateOrder, Decimal, require_one_of

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "whitespace": " "}
DECIMALS: tuple[Decimal, ...] = ("point", "comma")
DATE_ORDERS: tuple[DateOrder, ...] = ("day-first", "month-first")
GUESSED = ("sheet", "encoding", "separator", "header", "decimal", "dates")

MAX_ROWS = 20_000_000
MAX_COLUMNS = 2_500
MAX_CELLS = 100_000_000


@dataclass(frozen=True)
class Reading:
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header: int | None = None
    """The row that holds the column names, from 1; 0 if there is none."""
    decimal: Decimal | None = None
    dates: DateOrder | None = None
    missing: tuple[str, ...] = ()
    """More values that mean a gap."""
    categories: tuple[str, ...] = ()
    """Columns to take as labels, whatever they hold."""
    excluded: tuple[int, ...] = ()
    """Rows to leave out, numbered as a spreadsheet would."""

    @property
    def guesses(self) -> dict[str, Any]:
        """The options that are worked out from the file unless they are given."""
        return {name: getattr(self, name) for name in GUESSED}

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value not in (None, ())}

    def __post_init__(self) -> None:
        require_one_of("separator", self.separator or "comma", tuple(SEPARATORS))
        require_one_of("decimal mark", self.decimal or "point", DECIMALS)
        require_one_of("date order", self.dates or "day-first", DATE_ORDERS)
        if self.header is not None and not 0 <= self.header <= 10_000:
            raise Refusal(f"The header row must be from 1 to 10,000, or 0, not {self.header}.")


def require_size(rows: int, columns: int, most_cells: int = MAX_CELLS) -> None:
    if columns > MAX_COLUMNS:
        raise Refusal(f"The table has {columns:,} columns, and the limit is {MAX_COLUMNS:,}.")
    if rows > MAX_ROWS:
        raise Refusal(f"The table has {rows:,} rows, and the limit is {MAX_ROWS:,}.")
    if rows * columns > most_cells:
        raise Refusal(
            f"The table has {rows:,} rows of {columns:,} columns, "
            f"and the limit is {most_cells:,} cells."
        )
