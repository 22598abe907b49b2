"""Model files of format version 1, and their migration."""

from typing import Any, Literal

from .schema import Fit, Part, Written

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "pipe", " ": "whitespace"}


class Column(Part):
    position: int
    written: Written
    decimal: Literal["point", "comma"]
    day_first: bool
    spellings: dict[str, str]


class Origin(Part):
    path: str
    sheet: str | None
    encoding: str | None
    separator: str
    rows: tuple[tuple[int, int], ...]
    missing: tuple[str, ...]
    columns: dict[str, Column]


class Saved(Fit):
    version: Literal[1]
    origin: Origin


def migrated(document: dict[str, Any]) -> dict[str, Any]:
    """Version 1 has no units, and writes a point and the month first where nothing was learnt."""
    old = Saved.model_validate(document)
    spans = {item.name: (item.low, item.high) for item in old.inputs if not item.levels}
    columns = {
        name: column.model_dump(exclude={"day_first"})
        | {
            "dates": "day-first" if column.day_first else "month-first",
            "unit": "",
            "clock_units": {2: 1.0, 3: 1.0} if column.written == "clock" else {},
            "span": spans.get(name),
            "certain": False,
        }
        for name, column in old.origin.columns.items()
    }
    origin = old.origin.model_dump() | {"columns": columns, "header": None, "plain": None}
    origin["separator"] = SEPARATORS.get(old.origin.separator)
    return old.model_dump() | {"version": 2, "origin": origin}
