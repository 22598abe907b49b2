"""What the letters beside a column's numbers are: its unit, an abbreviation or a footnote."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from thetalab.core.base import Vector
from thetalab.core.data import ColumnReading

from .numerals import CURRENCY, is_currency

COMMON_UNIT = re.compile(
    r"[(\[].*[)\]]|.{0,6}[%°$€£¥²³µ].{0,6}|\w{1,4}/\w{1,4}|-+|m2|m3|units?|count|"
    r"[kmc]?m|[km]?g|m?[sl]|min|h|hrs?|hours?|days?|years?|yrs?|ft|sq ?ft|in|lbs?|"
    r"usd|eur|gbp|k?pa|k?wh?|k?hz|m?v|ppm|mph|k|c",
    re.IGNORECASE,
)
SCALES = {
    **dict.fromkeys(("k", "thousand", "tsd"), 1e3),
    **dict.fromkeys(("m", "mn", "mil", "mio", "million"), 1e6),
    **dict.fromkeys(("b", "bn", "mrd", "billion"), 1e9),
    **dict.fromkeys(("t", "tn", "trillion"), 1e12),
    "万": 1e4,
    "亿": 1e8,
}
SCALED = re.compile(rf" ?({CURRENCY}|)((?i:{'|'.join(SCALES)}))\.? ?({CURRENCY}|)")
# As statistical offices flag a value: a break, an estimate, provisional, revised, unreliable.
FLAG = re.compile(r"[a-fipruz]{1,3}|[ABDEPR]")
NEAR = 3


class Meaning(NamedTuple):
    unit: str
    factor: float = 1.0
    flag: bool = False


def meanings(
    sizes: Mapping[str, Vector], learnt: ColumnReading | None
) -> tuple[str, dict[str, Meaning]]:
    """The column's unit, and the meaning of each suffix that is in it.

    `sizes` are the absolute values written with each suffix.
    """
    plain = [values for suffix, values in sizes.items() if not suffix or is_currency(suffix)]
    if learnt and learnt.span:
        plain = [np.abs(learnt.span)]
    usual = (min(v.min() for v in plain), max(v.max() for v in plain)) if plain else None
    found = {suffix: Meaning(_standard(suffix)) for suffix in sizes}
    if not learnt or not learnt.unit or is_currency(learnt.unit):
        flags = (s for s in sizes if usual and _is_flag(s, float(np.median(sizes[s])), *usual))
        found |= dict.fromkeys(flags, Meaning("", flag=True))
        counted = not learnt and not any((values % 1).any() for values in plain)
        found |= _abbreviations(sizes, usual[1] if usual else None, counted)
    counts: Counter[str] = Counter()
    for suffix, meaning in found.items():
        counts[meaning.unit] += len(sizes[suffix])
    unit = learnt.unit if learnt and learnt.certain else _commonest(counts)

    def belongs(suffix: str, own: str) -> bool:
        if not learnt:
            # 5 kg beside 300 g, or 45% beside 0.45, must not be read as like with like.
            return own == unit or (not own and is_currency(unit))
        # A bare number is in the model's unit, unless it is plainly a share or written out.
        largest, known = sizes[suffix].max(), usual[1] if usual else np.inf
        other = (
            largest <= 1 < known if unit == "%" else SCALED.fullmatch(unit) and largest > 30 * known
        )
        return own == unit or (not own and not other) or (not unit and is_currency(own))

    return unit, {s: meaning for s, meaning in found.items() if belongs(s, meaning.unit)}


def _is_flag(suffix: str, size: float, low: float, high: float) -> bool:
    lettered = FLAG.fullmatch(suffix) and not COMMON_UNIT.fullmatch(suffix)
    return bool(lettered and low / NEAR <= size <= high * NEAR)


def _abbreviations(
    sizes: Mapping[str, Vector], largest_plain: float | None, counted: bool
) -> dict[str, Meaning]:
    """1.2K follows 950, or stands beside 3M. On its own, or beside 295, 300 K is in kelvins."""
    matches = {suffix: match for suffix in sizes if (match := SCALED.fullmatch(suffix))}
    found = {s: Meaning(m[1] + m[3], SCALES[m[2].casefold()]) for s, m in matches.items()}
    if not found or found.keys() <= {"m", "t", " K"}:
        return {}
    if largest_plain is None:
        return found if len({meaning.factor for meaning in found.values()}) > 1 else {}
    least, factor = min(
        ((sizes[s].min(), meaning.factor) for s, meaning in found.items()), key=math.prod
    )
    follows = least * math.sqrt(factor) < largest_plain or (counted and least < 100)
    return found if follows else {}


def _standard(unit: str) -> str:
    """Years is year and KG is kg, but mW is not MW."""
    if len(unit.strip()) < 2 or is_currency(unit):
        return unit.strip()
    folded = unit[0] + unit[1:].casefold() if unit[0] == "M" and len(unit) < 4 else unit.casefold()
    return folded.removesuffix("s") if len(unit) > 2 and unit.isalpha() else folded


def _commonest(units: Counter[str]) -> str:
    """An accountant may sign only the first of a column's amounts."""
    ranked = [unit for unit, _ in units.most_common()]
    money = [unit for unit in ranked if is_currency(unit)]
    return money[0] if money and not ranked[0] else ranked[0] if ranked else ""
