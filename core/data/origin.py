"""How a model's file was read, so that scoring and export read it, and others like it, the same."""

from dataclasses import dataclass, field
from typing import Literal

Decimal = Literal["point", "comma"]
DateOrder = Literal["day-first", "month-first"]
MARKS: dict[Decimal, str] = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class ColumnReading:
    """How a column's cells became values. None is a question that its file never raised."""

    written: Literal["number", "date", "clock", "text"]
    decimal: Decimal | None = None
    dates: DateOrder | None = None
    unit: str = ""
    clock_units: dict[int, float] = field(default_factory=dict)
    """What the first part of a time is worth, by its number of parts: 55:57 has two."""
    span: tuple[float, float] | None = None
    """The least and greatest value fitted, which say what size a new one is likely to be."""
    spellings: dict[str, str] = field(default_factory=dict)
    """The level for each text that is not already spelt as its level."""
    position: int = 0
    certain: bool = True
    """False for a model file that did not record all of this."""


@dataclass(frozen=True)
class Origin:
    path: str
    sheet: str | None
    encoding: str | None
    separator: str
    header: int | None
    rows: tuple[tuple[int, int], ...]
    """The first and last number of each run of rows that the fit used."""
    missing: tuple[str, ...]
    columns: dict[str, ColumnReading]
    plain: tuple[int, int] | None
    """The table's rows and columns, if any CSV parser would get the same values from it."""

    @property
    def file_name(self) -> str:
        return self.path.replace("\\", "/").rpartition("/")[2]
