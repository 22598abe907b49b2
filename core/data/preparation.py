"""Filling gaps and pooling rare levels: learnt from the fitted rows, and replayed on any others."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from thetalab.core.base import Indices, Refusal

from .dataset import Column, Dataset, Labels, Numbers

GAP, POOL = "(missing)", "(other)"
MANY_LEVELS = 20
LEAST_ROWS_OF_A_LEVEL = 5


@dataclass(frozen=True)
class Preparation:
    medians: Mapping[str, float] = field(default_factory=dict)
    gap_levels: Mapping[str, str] = field(default_factory=dict)
    """For each category that had gaps, the level that they become."""
    pools: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each pooled category, the levels that stay themselves."""

    @staticmethod
    def learnt(
        data: Dataset, fill: bool, pooled: Collection[str], quiet: Collection[str]
    ) -> "Preparation":
        """Gaps in the `quiet` columns get no level of their own, but the commonest."""
        columns = data.columns.items() if fill else ()
        if empty := [name for name, column in columns if column.gaps == len(data)]:
            raise Refusal(f"“{empty[0]}” has no value in any fitted row. Remove it.")
        filling = Preparation(
            {n: median(c) for n, c in columns if isinstance(c, Numbers)},
            {
                n: max(c.counts, key=c.counts.__getitem__) if n in quiet else GAP
                for n, c in columns
                if isinstance(c, Labels) and c.gaps
            },
        )
        filled = filling.apply(data.select(pooled)).columns
        common = {name: common_levels(column.labels) for name, column in filled.items()}
        pools = {n: kept for n, kept in common.items() if len(kept) < len(filled[n].labels.counts)}
        return replace(filling, pools=pools)

    def apply(self, data: Dataset) -> Dataset:
        changed = {*self.medians, *self.gap_levels, *self.pools}
        if not changed:
            return data
        columns = dict(data.columns)
        for name in changed:
            if own := _found(data, name):
                columns[own] = self._column(name, data[own], data)
        return replace(data, columns=columns)

    def _column(self, name: str, column: Column, data: Dataset) -> Column:
        if not column.gaps and name not in self.pools:
            return column
        gaps = column.missing
        if name in self.medians:
            numbers = data.numbers(name)
            gaps = gaps if numbers.unread is None else gaps & ~numbers.unread
            values = np.where(gaps, self.medians[name], numbers.values)
            return Numbers(values, numbers.dates, filled=gaps)
        labels = column.labels
        if name in self.gap_levels:
            codes = np.where(gaps, len(labels.levels), labels.codes)
            labels = _renamed(codes, [*labels.levels, self.gap_levels[name]])
        if name in self.pools:
            kept = set(self.pools[name])
            labels = _renamed(labels.codes, [v if v in kept else POOL for v in labels.levels])
        return labels


def _found(data: Dataset, name: str) -> str | None:
    try:
        return data.named(name)
    except Refusal:
        return None


def _renamed(codes: Indices, names: list[str]) -> Labels:
    """The levels keep their order, with the made-up ones last."""
    levels = sorted(dict.fromkeys(names), key=lambda name: name in (GAP, POOL))
    position = {level: k for k, level in enumerate(levels)}
    return Labels(np.array([*map(position.__getitem__, names), -1])[codes], tuple(levels), True)


def median(column: Numbers) -> float:
    return float(np.median(column.values[~column.missing] if column.gaps else column.values))


def common_levels(column: Labels) -> tuple[str, ...]:
    """Those that pooling keeps."""
    counts = column.counts
    commonest = sorted(counts, key=lambda level: -counts[level])[: MANY_LEVELS - 1]
    return tuple(level for level in commonest if counts[level] >= LEAST_ROWS_OF_A_LEVEL)


def is_prepared(column: Column) -> bool:
    """Whether it may hold values that its file does not."""
    if isinstance(column, Numbers):
        return column.filled is not None
    return column.prepared
