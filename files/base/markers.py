"""What people write in a cell that has no value."""

import re

# A gap wherever it stands.
NOTHING = (
    *("", "nan", "n/a", "n.a.", "null", "<na>", "nat", "?", "\\n", ".", "..", "...", "…"),
    *("-", "--", "---", "–", "—", "−", "#n/a", "#nv", "(blank)", "(null)"),
)
# A gap among numbers. Among words it may be a level: North America, or no garage.
NO_NUMBER = (
    *("na", "none", "nil", "missing", "unknown", "n.a", "n.d.", "nd", "n/d", "k.a.", "tbd"),
    *("not available", "no data", "*", ":", "inf", "-inf", "+inf", "infinity", "-infinity"),
    *("∞", "-∞", "无", "暂无", "暂无数据", "缺失", "未知"),
)
SPREADSHEET_ERROR = re.compile(r"#[^\s#]+[!?]|#{3,}|err:\d+")
# A measurement that has no number: a limit such as <0.05, or a lettered gap as Stata writes it.
WITHHELD = re.compile(
    r"(?:\w{2,3} ?\(?)?[<>≤≥](?:=? ?[-\d.].{0,20}| ?\w{1,5})"
    r"|[lg]t ?[\d.]+|[\d.]+ ?(?-i:U)|\.[a-z_]",
    re.IGNORECASE,
)
# What the workbook reader puts for a formula that was never calculated.
UNSAVED = "#FORMULA!"
RULE = re.compile(r":?[-=_]{3,}:?")


def is_nothing(cell: str) -> bool:
    text = cell.strip().casefold()
    return text in NOTHING or bool(SPREADSHEET_ERROR.fullmatch(text) or RULE.fullmatch(text))


def is_no_number(cell: str) -> bool:
    return is_nothing(cell) or cell.strip().casefold() in NO_NUMBER


def is_withheld(cell: str) -> bool:
    return bool(WITHHELD.fullmatch(cell.strip()))
