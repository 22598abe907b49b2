"""A table whose columns are typed: numbers or labels, each with gaps."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np

from thetalab.core.base import Finding, Indices, Mask, Matrix, Refusal, Rows, Vector, lazy


@dataclass(frozen=True, eq=False)
class Numbers:
    values: Vector
    """NaN marks a gap."""
    dates: bool = False
    """Whether the values are days since 1970."""
    known_bounds: tuple[float, float] | None = None
    """The min and max, NaN if there is a gap, where the maker had a quicker way to them."""
    home: tuple[Matrix, int] | None = None
    """The array that the values are a column of, and which column."""
    filled: Mask | None = None
    """The rows whose gap was filled."""
    unread: Mask | None = None
    """The rows of a scored file that hold text or another unit, and so are not to be filled."""
    owner: object = None
    """A view that pandas knows of, so that it copies the values before anyone changes them."""

    def __getitem__(self, rows: Rows) -> "Numbers":
        filled, unread = (None if m is None else m[rows] for m in (self.filled, self.unread))
        return Numbers(self.values[rows], self.dates, filled=filled, unread=unread)

    @property
    def missing(self) -> Mask:
        return np.isnan(self.values)

    @lazy
    def _extremes(self) -> tuple[float, float]:
        return self.known_bounds or _bounds(self.values)

    @lazy
    def gaps(self) -> int:
        return int(self.missing.sum()) if np.isnan(self._extremes[0]) else 0

    @lazy
    def bounds(self) -> tuple[float, float]:
        return _bounds(self.values[~self.missing]) if self.gaps else self._extremes

    def has_at_most(self, count: int) -> bool:
        """Whether there are `count` distinct values or fewer. The first rows usually settle it."""
        first = self.values[: 20 * count]
        if len(set(first[~np.isnan(first)].tolist())) > count:
            return False
        low, high = self.bounds
        if count < 2 or not low < high:
            return int(low <= high) + int(low < high) <= count
        between = self.values[(self.values > low) & (self.values < high)]
        return 2 + np.unique(between).size <= count

    @lazy
    def labels(self) -> "Labels":
        low, high = self.bounds
        # Two values, as a class has, need no sorting.
        if low < high and ((top := self.values == high) | (self.values == low)).all():
            return Labels(top.astype(np.intp), (number_label(low), number_label(high)))
        levels = np.unique(self.values[~self.missing])
        codes = np.where(self.missing, -1, np.searchsorted(levels, self.values))
        return Labels(codes, tuple(number_label(level) for level in levels.tolist()))


@dataclass(frozen=True, eq=False)
class Labels:
    codes: Indices
    """Positions in `levels`; -1 marks a gap."""
    levels: tuple[str, ...]
    prepared: bool = False
    """Whether gaps were filled or levels pooled."""

    @staticmethod
    def of(codes: Indices, names: Iterable[str]) -> "Labels":
        """Codes into names that may be unsorted or repeat."""
        names = list(names)
        levels = sorted(set(names), key=lambda name: (name.casefold(), name))
        position = {level: index for index, level in enumerate(levels)}
        recoded = np.array([*(position[name] for name in names), -1], dtype=np.intp)
        return Labels(recoded[codes], tuple(levels))

    def __getitem__(self, rows: Rows) -> "Labels":
        return Labels(self.codes[rows], self.levels, self.prepared)

    @property
    def labels(self) -> "Labels":
        return self

    @property
    def missing(self) -> Mask:
        return self.codes < 0

    @lazy
    def gaps(self) -> int:
        return int(self.missing.sum())

    @lazy
    def counts(self) -> dict[str, int]:
        """Rows in each level that occurs."""
        counts = np.bincount(self.codes + 1, minlength=len(self.levels) + 1)[1:].tolist()
        return {level: n for level, n in zip(self.levels, counts, strict=True) if n}

    def has_at_most(self, count: int) -> bool:
        return len(self.counts) <= count

    @property
    def unique(self) -> bool:
        """Whether each row has a label of its own."""
        return len(self.counts) > 2 and max(self.counts.values()) == 1

    def equals(self, level: str, rows: Rows = slice(None)) -> Vector:
        code = self.levels.index(level) if level in self.levels else -2
        return np.equal(self.codes[rows], code).astype(np.float64)


Column = Numbers | Labels
Value = float | str


def at_level(column: Labels, level: Value, rows: int) -> Labels:
    return Labels(np.full(rows, column.levels.index(str(level))), column.levels)


@dataclass(frozen=True, eq=False)
class Dataset:
    columns: Mapping[str, Column]
    row_numbers: Indices
    """What messages call each row: its number in the file, or else its place from 1."""
    findings: tuple[Finding, ...] = ()
    """What was noticed in reading the file."""

    @staticmethod
    def of(columns: Mapping[str, Column]) -> "Dataset":
        sizes = {len(c.values if isinstance(c, Numbers) else c.codes) for c in columns.values()}
        if len(sizes) > 1:
            raise Refusal(f"The columns differ in length: {min(sizes)} and {max(sizes)} rows.")
        return Dataset(columns, np.arange(1, max(sizes, default=0) + 1))

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __getitem__(self, name: str) -> Column:
        return self.columns[match_name(name, self.columns)]

    def named(self, name: str) -> str:
        return match_name(name, self.columns)

    def numbers(self, name: str) -> Numbers:
        column = self[name]
        if isinstance(column, Labels):
            raise Refusal(f"“{name}” holds text, where numbers are needed.")
        return column

    def select(self, names: Iterable[str]) -> "Dataset":
        return Dataset({name: self[name] for name in names}, self.row_numbers, self.findings)

    def take(self, rows: Rows) -> "Dataset":
        columns = {name: column[rows] for name, column in self.columns.items()}
        return Dataset(columns, self.row_numbers[rows], self.findings)

    def incomplete(self) -> Mask:
        """Which rows have a gap in any column."""
        mask = np.zeros(len(self), dtype=bool)
        for column in self.columns.values():
            if column.gaps:
                mask |= column.missing
        return mask


def name_key(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def match_name(name: str, names: Collection[str]) -> str:
    """The column that `name` means, whatever its case, spacing or Unicode form."""
    if name in names:
        return name
    alike = [known for known in names if name_key(known) == name_key(name)]
    if len(alike) == 1:
        return alike[0]
    folded = {name_key(known): known for known in names}
    if close := get_close_matches(name_key(name), folded, n=1):
        raise Refusal(f"There is no column “{name}”. Did you mean “{folded[close[0]]}”?")
    listed = ", ".join(list(names)[:12]) + (", …" if len(names) > 12 else "")
    raise Refusal(f"There is no column “{name}”. The columns are: {listed}.")


def number_label(value: float) -> str:
    """A number as a level's name: 2, not 2.0."""
    return repr(value + 0.0).removesuffix(".0")


def _bounds(values: Vector) -> tuple[float, float]:
    return float(values.min(initial=np.inf)), float(values.max(initial=-np.inf))
