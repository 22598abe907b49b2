"""Where a model's rows came from: enough for a script to read the same cells of the same file."""

from dataclasses import dataclass, field
from typing import Literal

Decimal = Literal["point", "comma"]
MARKS: dict[Decimal, str] = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class ColumnOrigin:
    position: int
    written: Literal["number", "date", "clock", "text"]
    decimal: Decimal = "point"
    day_first: bool = False
    spellings: dict[str, str] = field(default_factory=dict)
    """The level for each text that is not already spelt as its level."""


@dataclass(frozen=True)
class Origin:
    path: str
    sheet: str | None
    encoding: str | None
    separator: str
    rows: tuple[tuple[int, int], ...]
    """The first and last number of each run of rows that the fit used."""
    missing: tuple[str, ...]
    columns: dict[str, ColumnOrigin]

    @property
    def file_name(self) -> str:
        return self.path.replace("\\", "/").rpartition("/")[2]
