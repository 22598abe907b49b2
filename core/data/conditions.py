"""Which rows meet a condition such as `Year == 2005`. It is matched, never evaluated."""

import math
import operator
import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from thetalab.core.base import Mask, Refusal

from .dataset import Dataset, Numbers, number_label
from .factors import unquoted

COMPARE: dict[str, Callable[[Any, Any], Mask]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}
CONDITION = re.compile(r"(`(?:[^`]|``)+`\s*|[^=<>`]+?)(==?|!=|<=|>=|<|>)(.+)", re.S)


def meeting(condition: str, dataset: Dataset) -> Mask:
    """A row with a gap in that column meets none."""
    if not (parts := CONDITION.fullmatch(condition.strip())):
        raise Refusal(
            f"“{condition}” is not a condition. Write a column, one of == != < <= > >=, "
            "and a value, as in Year == 2005."
        )
    name, sign = dataset.named(unquoted(parts[1].strip())), parts[2].replace("==", "=")
    value = re.sub(r"""^(["'])(.*)\1$""", r"\2", parts[3].strip())
    column, compare = dataset[name], COMPARE["==" if sign == "=" else sign]
    if re.search(r"\s(?:and|or|&|\|)\s.*[=<>]", parts[3]):
        raise Refusal("Give each condition by itself. A row must meet them all.")
    if isinstance(column, Numbers):
        return compare(column.values, _number(value, name, column)) & ~column.missing
    if sign not in ("=", "!="):
        raise Refusal(f"“{name}” is a category, so compare it with == or !=.")
    return compare(column.equals(level_named(value, name, column.levels)), 1) & ~column.missing


def _number(text: str, name: str, column: Numbers) -> float:
    with suppress(ValueError, TypeError):
        if column.dates:
            return (datetime.fromisoformat(text) - datetime(1970, 1, 1)) / timedelta(1)
        if math.isfinite(value := float(text)):
            return value
    wanted = "a date such as 2024-03-31" if column.dates else "one plain number such as 1250.5"
    raise Refusal(f"Compare “{name}” with {wanted}, not with “{text}”.")


def level_named(wanted: str, name: str, levels: Sequence[str], where: str = "") -> str:
    if (level := match_level(wanted, levels)) is None:
        some = ", ".join(levels[:12]) + ", …" * (len(levels) > 12)
        raise Refusal(f"“{name}” has no level “{wanted}”{where}. Its levels are: {some}.")
    return level


def match_level(wanted: str, levels: Collection[str]) -> str | None:
    """Whatever its case, and 2.0 for 2."""

    def plain(text: str) -> str:
        try:
            return number_label(float(text))
        except ValueError:
            return text.strip().casefold()

    alike = (level for level in levels if plain(level) == plain(wanted))
    return wanted if wanted in levels else next(alike, None)


def share_in(text: str) -> float | None:
    """0.2, 0,2 or 20%. None for text that is no number."""
    try:
        return float(text.strip().removesuffix("%").replace(",", ".")) / (100 if "%" in text else 1)
    except ValueError:
        return None
