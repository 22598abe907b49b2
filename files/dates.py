"""Dates as days since 1970, and times of day as hours."""

import re

import numpy as np

from core.arrays import Vector

from .reading import DateOrder

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DAY_AND_MONTH = r"(?P<first>\d\d?)[-/.] ?(?P<second>\d\d?)[-/.] ?(?:\d{4}|\d\d)"
COMPACT = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[012])(?:0[1-9]|[12]\d|3[01])")
DATE = (
    rf"{COMPACT.pattern}|(?:0?[1-9]|1[012])/(?:19|20)\d\d|"
    rf"\d{{4}}(?:[-/.]\d\d?[-/.]\d\d?|[-/](?:0\d|1[012])|年\d\d?月(?:\d\d?日)?)|{DAY_AND_MONTH}"
    rf"|(?:\d\d?(?:st|nd|rd|th|\.)?[- ]?)?{MONTH},?[- ]?(?:\d{{4}}|\d\d)"
    rf"|{MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}}"
)
TIME = (
    r"(?P<hours>\d\d?):(?P<minutes>\d\d)(?::(?P<seconds>\d\d(?:\.\d+)?))? ?(?P<half>[ap]m)?"
    r" ?(?:z|utc|(?P<zone>[-+]\d\d):?(?P<zone_minutes>\d\d)?)?"
)
MOMENT = re.compile(
    rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?P<date>{DATE})(?:(?:t|,? +){TIME})?"
)
CLOCK = re.compile(TIME)
UNMISTAKABLE = ("%m-%Y", "%Y%m%d", "%d-%b-%Y", "%d-%b-%y", "%b-%d-%Y", "%b-%Y", "%b-%y")
FORMATS: dict[DateOrder, tuple[str, ...]] = {
    "day-first": ("%Y-%m-%d", "%Y-%m", "%d-%m-%Y", "%d-%m-%y", *UNMISTAKABLE),
    "month-first": ("%Y-%m-%d", "%Y-%m", "%m-%d-%Y", "%m-%d-%y", *UNMISTAKABLE),
}


def is_moment(cell: str) -> bool:
    text = cell.strip().lower()
    return bool(MOMENT.fullmatch(text) or CLOCK.fullmatch(text))


class Moments:
    """The distinct cells of a column, taken apart."""

    def __init__(self, cells: list[str]) -> None:
        import pandas as pd  # Slow to import, and most files have no dates.

        self.text = pd.Series(cells, dtype="str").str.strip().str.lower()
        self.clock = bool(self.text.head(200).str.fullmatch(TIME).mean() > 0.5)
        self.parts = self.text.str.extract(f"^(?:{TIME if self.clock else MOMENT.pattern})$")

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
        return "day-first" if self.text.str.match(r"\d\d?\.").any() else None

    @property
    def ambiguous(self) -> bool:
        first, second = self._day_and_month()
        return bool((first != second).any())

    def likelier_order(self) -> DateOrder:
        """A part that is always 1 is the day of a monthly series; else days vary the more."""
        first, second = (np.unique(part).tolist() for part in self._day_and_month())
        day_first = first == [1] or (second != [1] and len(first) >= len(second))
        return "day-first" if day_first else "month-first"

    def parse(self, order: DateOrder) -> Vector:
        hours = self._hours()
        if self.clock:
            return hours
        dates = self.parts["date"]
        codes, distinct = dates.factorize()
        days = np.append(_days(list(distinct), order), np.nan)[codes]
        moments: Vector = days + np.where(self.parts["hours"].isna(), 0, hours) / 24
        return moments

    def _hours(self) -> Vector:
        def part(name: str) -> Vector:
            return np.asarray(self.parts[name].astype("float64").fillna(0), dtype=np.float64)

        half = self.parts["half"]
        hours = np.where(half.isna(), part("hours"), part("hours") % 12 + 12 * half.eq("pm"))
        zone = part("zone") + np.copysign(part("zone_minutes") / 60, part("zone"))
        valid = self.parts["hours"].notna() & (part("minutes") < 60)
        return np.where(valid, hours + part("minutes") / 60 + part("seconds") / 3600 - zone, np.nan)


def _days(dates: list[str], order: DateOrder) -> Vector:
    import pandas as pd

    dashed = (
        pd.Series(dates, dtype="str")
        .str.replace(r"(\d)(?:st|nd|rd|th)", r"\1", regex=True)
        .str.replace(r"([a-z]{3})[a-z]*", r"-\1-", regex=True)
        .str.replace(r"[^0-9a-z]+", "-", regex=True)
        .str.strip("-")
    )
    days = np.full(len(dates), np.nan)
    for spelling in FORMATS[order]:
        left = np.flatnonzero(np.isnan(days))
        stamps = pd.to_datetime(dashed.iloc[left], format=spelling, errors="coerce")
        days[left] = (stamps - pd.Timestamp(0).as_unit("s")) / pd.Timedelta(days=1)
    return days
