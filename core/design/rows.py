"""Which rows are fitted, which are held out to test on, and which are dropped."""

from dataclasses import dataclass

import numpy as np

from thetalab.core.base import (
    Finding,
    Mask,
    Refusal,
    RowsAside,
    RowsDropped,
    UnsavedFormulas,
    parallel_map,
    reserve,
)
from thetalab.core.data import Dataset, Recipe, meeting


@dataclass(frozen=True, eq=False)
class HeldRows:
    data: Dataset
    """As they were read, with the target."""
    method: str


def rows_of(
    dataset: Dataset, recipe: Recipe
) -> tuple[Dataset, HeldRows | None, tuple[Finding, ...]]:
    data, held, aside = dataset.select([*recipe.columns, recipe.target]), None, list[RowsAside]()
    if recipe.where or recipe.test_rule:
        reserve(8 * len(data) * len(data.columns))
        kept, test, aside = split_rows(dataset, recipe)
        if test.any():
            held = HeldRows(data.take(np.flatnonzero(test)), recipe.test_rule)
        data = data.take(np.flatnonzero(kept))
    data, dropped = _complete(data, data.select([recipe.target]) if recipe.fill else data)
    return data, held, (*(f for f in aside if f.rows), *[dropped] * bool(dropped.rows))


def split_rows(dataset: Dataset, recipe: Recipe) -> tuple[Mask, Mask, list[RowsAside]]:
    """Those to fit and those to test on, gaps and all."""
    kept, test, aside = np.ones(len(dataset), dtype=bool), np.zeros(len(dataset), dtype=bool), []
    for condition in recipe.where:
        met = meeting(condition, dataset)
        aside.append(RowsAside("rows_filtered", condition, int(np.sum(kept & ~met))))
        kept &= met
        if (left := int(kept.sum())) < 2:
            raise Refusal(f"“{condition}” leaves {'one row' if left else 'no row'} to fit.")
    if rule := recipe.test_rule:
        test = _test_rows(dataset, recipe, kept)
        kept &= ~test
        if not test.any() or kept.sum() < 2:
            raise Refusal(
                f"The test set, {rule}, takes {test.sum():,} rows and leaves {kept.sum():,} "
                "to fit. It needs one at least, and the fit two."
            )
        aside.append(RowsAside("rows_held_out", rule, int(test.sum())))
    return kept, test, aside


def _test_rows(dataset: Dataset, recipe: Recipe, kept: Mask) -> Mask:
    """Drawn before gaps are dropped, so that every model of a table is tested on the same rows."""
    if recipe.test_where:
        return kept & meeting(recipe.test_where, dataset)
    order, test = np.random.default_rng(0).permutation(np.flatnonzero(kept)), np.zeros_like(kept)
    test[order[: round(recipe.test * len(order))]] = True
    return test


def _complete(data: Dataset, needed: Dataset) -> tuple[Dataset, RowsDropped]:
    columns, each = list(needed.columns.values()), parallel_map if len(data) > 50_000 else map
    counts = zip(needed.columns, each(lambda column: column.gaps, columns), strict=True)
    gaps = {name: count for name, count in counts if count}
    reserve(8 * len(data) * len(data.columns) * bool(gaps))
    kept = data.take(np.flatnonzero(~needed.incomplete())) if gaps else data
    if len(kept) < 2:
        if not gaps:
            raise Refusal(f"A fit needs at least two rows, and the table has {len(data)}.")
        worst = max(gaps, key=lambda name: gaps[name])
        if UnsavedFormulas((worst,)) in data.findings:
            raise Refusal(
                f"“{worst}” holds formulas with no stored values. Open the workbook in a "
                "spreadsheet and save it, which calculates them."
            )
        raise Refusal(
            f"Fewer than two rows are complete: “{worst}” is missing in {gaps[worst]:,} of "
            f"{len(data):,} rows. Choose other columns."
        )
    return kept, RowsDropped(tuple(gaps), tuple(gaps.values()), len(data) - len(kept))
