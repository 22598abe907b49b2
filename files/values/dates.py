"""Dates as days since 1970, and times as hours or whatever their first part counts."""

import re
from datetime import date

import numpy as np

from thetalab.core.base import Indices, Mask, Vector
from thetalab.core.data import DateOrder

from .durations import MOST_PLAIN

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DAY_AND_MONTH = r"(?P<first>\d\d?)[-/.] ?(?P<second>\d\d?)[-/.] ?(?:\d{4}|\d\d)"
COMPACT = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[012])(?:0[1-9]|[12]\d|3[01])")
PERIOD = (
    r"(?:1[6-9]|2[01])\d\d[-/:. ]{0,3}(?:q[1-4]|[hs][12]|[mw]\d\d?)"
    r"|(?:q[1-4][-/' ]{1,3}|[1-4]q[-/' ]?)(?:\d\d){1,2}|(?:q[1-4]|h[12][- ])\d{4}"
)
DATE = (
    rf"{COMPACT.pattern}|(?:0?[1-9]|1[012])/(?:19|20)\d\d|(?P<period>{PERIOD})|"
    rf"\d{{4}}(?:[-/.]\d\d?[-/.]\d\d?|[-/](?:0\d|1[012])|年\d\d?月(?:\d\d?日)?)|{DAY_AND_MONTH}"
    rf"|(?:\d\d?(?:st|nd|rd|th|\.)?[- ]?)?{MONTH},?[- ]?(?:\d{{4}}|\d\d)"
    rf"|{MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}}"
)
TIME = (
    r"(?P<minus>-)?(?P<hours>\d{1,5}):(?P<minutes>\d\d(?:[.,]\d+)?)"
    r"(?::(?P<seconds>\d\d(?:[.,]\d+)?))? ?(?P<half>[ap]m)?"
    r" ?(?:z|utc|(?P<zone>[-+]\d\d):?(?P<zone_minutes>\d\d)?)?"
)
MOMENT = re.compile(
    rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?P<date>{DATE})(?:(?:t|,? +){TIME})?"
)
CLOCK = re.compile(TIME)
UNMISTAKABLE = ("%Y-%m-%d", "%Y-%m", "%m-%Y", "%Y%m%d", "%d-%b-%Y", "%b-%d-%Y", "%b-%Y")
FORMATS: dict[DateOrder, tuple[str, ...]] = {
    "day-first": (*UNMISTAKABLE, "%d-%m-%Y"),
    "month-first": (*UNMISTAKABLE, "%m-%d-%Y"),
}
MONTHS_IN = {"q": 3, "h": 6, "s": 6, "m": 1}
SHORT_YEAR = r"^(?!\d{4})(.*\D)(\d\d)$"
# Two-digit years may reach this far into the future, as forecasts and loans do.
YEARS_AHEAD = 15


def is_moment(cell: str) -> bool:
    text = cell.strip().lower()
    return bool(MOMENT.fullmatch(text) or CLOCK.fullmatch(text))


class Moments:
    """The distinct cells of a column, taken apart."""

    def __init__(self, cells: list[str], clock: bool) -> None:
        import pandas as pd  # Slow to import, and most files have no dates.

        self.text, self.clock = pd.Series(cells, dtype="str").str.strip().str.lower(), clock
        pattern = rf"{TIME}|(?P<plain>\d+(?:[.,]\d+)?)" if clock else MOMENT.pattern
        self.parts = self.text.str.extract(f"^(?:{pattern})$", flags=re.ASCII)

    def _day_and_month(self) -> tuple[Vector, Vector]:
        if self.clock:
            return np.zeros(0), np.zeros(0)
        pairs = self.parts[["first", "second"]]
        first, second = pairs.dropna().to_numpy(dtype=np.float64).T
        return first, second

    def evidence(self) -> DateOrder | None:
        first, second = self._day_and_month()
        days_first, days_second = (first > 12).sum(), (second > 12).sum()
        if days_first != days_second:
            return "day-first" if days_first > days_second else "month-first"
        # Nobody puts the month first with dots.
        return "day-first" if len(first) and self.text.str.match(r"\d\d?\.").any() else None

    @property
    def ambiguous(self) -> bool:
        first, second = self._day_and_month()
        return bool((first != second).any())

    def likelier_order(self) -> DateOrder:
        """A part that is always 1 is the day of a monthly series; else days vary the more."""
        first, second = (np.unique(part).tolist() for part in self._day_and_month())
        day_first = first == [1] or (second != [1] and len(first) >= len(second))
        return "day-first" if day_first else "month-first"

    def times(self) -> tuple[Vector, Indices]:
        """Each time in the unit of its first part, and how many parts it has: 0 if it is none."""
        plain, hours = self._part("plain", np.nan), self._hours()
        # With am or pm the first part is hours, whatever else the column holds.
        long = self.parts["seconds"].notna() | bool(self.parts["half"].notna().any())
        parts = np.where(plain < MOST_PLAIN, 1, np.where(np.isnan(hours), 0, 2 + long))
        return np.where(parts == 1, plain, hours), parts

    def days(self, order: DateOrder, span: tuple[float, float] | None) -> tuple[Vector, Mask]:
        """Also which cells took a choice: a period's first day, or a century that is not usual."""
        codes, distinct = self.parts["date"].factorize()
        days, unusual = _days(list(distinct), order, span)
        hours = np.where(self.parts["hours"].isna(), 0, self._hours())
        chosen = np.append(unusual, False)[codes] | self.parts["period"].notna().to_numpy()
        return np.append(days, np.nan)[codes] + hours / 24, chosen

    def _part(self, name: str, otherwise: float = 0) -> Vector:
        written = self.parts[name].str.replace(",", ".")
        return np.asarray(written.astype("float64").fillna(otherwise), dtype=np.float64)

    def _hours(self) -> Vector:
        half, part = self.parts["half"], self._part
        hours = np.where(half.isna(), part("hours"), part("hours") % 12 + 12 * half.eq("pm"))
        zone = part("zone") + np.copysign(part("zone_minutes") / 60, part("zone"))
        valid = self.parts["hours"].notna() & (part("minutes") < 60)
        size = hours + part("minutes") / 60 + part("seconds") / 3600
        return np.where(valid, np.where(self.parts["minus"].isna(), size, -size) - zone, np.nan)


def _days(
    dates: list[str], order: DateOrder, span: tuple[float, float] | None
) -> tuple[Vector, Mask]:
    import pandas as pd

    dashed = (
        pd.Series(dates, dtype="str")
        .str.replace(r"(\d)(?:st|nd|rd|th)", r"\1", regex=True)
        .str.replace(r"([a-z]{3})[a-z]*", r"-\1-", regex=True)
        .str.replace(r"[^0-9a-z]+", "-", regex=True)
        .str.strip("-")
    )
    short = dashed.str.extract(SHORT_YEAR).dropna()
    unusual = np.zeros(len(dates), dtype=bool)
    if len(short):
        full = dashed.str.extract(r"((?:1[6-9]|2[01])\d\d)")[0].dropna().to_numpy(np.intp)
        years = _with_century(short[1].to_numpy(np.intp), full, span)
        dashed[short.index] = short[0] + years.astype(str)
        unusual[short.index] = (years < 1969) | (years > 2068)
    dashed = dashed.str.replace(r"^\d{4}-?[qhsmw]\d+$|^(?:[qh]\d|\dq)-?\d{4}$", _start, regex=True)
    days = np.full(len(dates), np.nan)
    for spelling in FORMATS[order]:
        left = np.flatnonzero(np.isnan(days))
        stamps = pd.to_datetime(dashed.iloc[left], format=spelling, errors="coerce")
        days[left] = (stamps - pd.Timestamp(0).as_unit("s")) / pd.Timedelta(days=1)
    return days, unusual


def _start(period: re.Match[str]) -> str:
    """The first day of a quarter, half, month or ISO week."""
    text = period[0]
    year, rest = (text[:4], text[4:]) if text[:4].isdigit() else (text[-4:], text[:-4])
    kind, count = re.sub(r"[^a-z]", "", rest), int(re.sub(r"\D", "", rest))
    try:
        if kind == "w":
            return date.fromisocalendar(int(year), count, 1).isoformat()
        return date(int(year), MONTHS_IN[kind] * (count - 1) + 1, 1).isoformat()
    except ValueError:
        return ""


def _with_century(short: Indices, full: Indices, span: tuple[float, float] | None) -> Indices:
    """Two-digit years within one span: round the model's dates, the column's, or each other."""
    now = date.today().year
    if span or len(full):
        last = round(1970 + np.mean(span) / 365.25 if span else np.median(full)) + 50
    else:
        seen = np.unique(short)
        gaps = np.diff(seen, append=seen[0] + 100)
        tightest = now + YEARS_AHEAD - (now + YEARS_AHEAD - seen[gaps.argmax()]) % 100
        # Scattered years are in the past, even if a slightly wider gap lies elsewhere.
        present = gaps[np.searchsorted(seen, now % 100, side="right") - 1]
        last = now if present < gaps.max() < 2 * present else tightest
    years: Indices = last - (last - short) % 100
    return years
