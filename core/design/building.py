"""Applying a recipe to a table: which rows, which terms, and what was noticed on the way."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from thetalab.core.base import (
    EPSILON,
    ConstantColumns,
    Finding,
    Identifier,
    NoPowers,
    ReferenceLevels,
    Refusal,
    RowsDropped,
    UnsavedFormulas,
    column_norms,
    parallel_map,
)
from thetalab.core.data import Column, Dataset, Labels, Numbers, Recipe, lone_classes, missing_codes

from .basis import Basis, centres_of
from .design import Design
from .target import TargetKind
from .terms import Variable, require_moderate, terms_of, variables_of


def build_design(dataset: Dataset, recipe: Recipe, target: TargetKind) -> Design:
    data, dropped = _complete_rows(dataset.select([*recipe.columns, recipe.target]))
    y, classes = target.read(dataset, data, recipe)
    doubts = (
        *missing_codes(data),
        *(lone_classes(data, recipe.target) if classes else ()),
        *_about(data),
    )
    constant = tuple(name for name in recipe.columns if _adds_nothing(data[name], recipe))
    data = data.select(name for name in recipe.columns if name not in constant)
    if not data.columns:
        raise Refusal(
            f"“{constant[0]}” has the same value in every row, so it cannot explain "
            f"“{recipe.target}”. Choose a feature that varies."
        )
    numeric = [name for name in recipe.features if isinstance(data.columns.get(name), Numbers)]
    for name in numeric:
        require_moderate(data, name, max(recipe.degree, 1 + recipe.interactions))
    ones = [Variable(name) for name in numeric if _is_constant(data[name])]
    varying = [name for name in numeric if Variable(name) not in ones]
    two_valued = tuple(name for name in varying if recipe.degree > 1 and data[name].has_at_most(2))
    variables = variables_of(data, recipe)
    firsts = [
        Variable(name, level=next(iter(column.counts)))
        for name, column in data.columns.items()
        if isinstance(column, Labels)
    ]
    # With no other constant, the first category's levels between them play the intercept's part.
    references = firsts[
        bool(firsts) and not recipe.intercept and not _sum_to_one(data, variables) :
    ]
    variables = tuple(v for v in variables if v not in references)
    # A product with a first level or a constant would repeat other terms.
    terms = terms_of(variables, recipe, frozenset(two_valued), {*firsts, *ones})
    basis = Basis(variables, _centres(data, variables), terms)
    identifiers = tuple(n for n, c in data.columns.items() if isinstance(c, Labels) and c.unique)
    notes = (
        Identifier(identifiers),
        dropped,
        ConstantColumns(constant),
        NoPowers(two_valued),
        ReferenceLevels(
            tuple(v.column for v in references), tuple(str(v.level) for v in references)
        ),
    )
    findings = (*doubts, *(note for note in notes if note.columns))
    return Design(data, y, basis, recipe.intercept, classes, len(dataset), findings)


def _centres(data: Dataset, variables: tuple[Variable, ...]) -> tuple[float, ...]:
    """Indicators stay at 0 and 1, so that they can be counted."""
    spaced = slice(None, None, max(1, len(data) // 256))
    values = np.zeros((len(variables), len(data.row_numbers[spaced])))
    for row, variable in zip(values, variables, strict=True):
        if variable.level is None:
            row[:] = variable.read(data, spaced)
    return centres_of(values)


def _about(data: Dataset) -> Iterator[Finding]:
    """What reading the file noticed that bears on these columns, like findings as one."""
    merged: dict[Finding, tuple[str, ...]] = {}
    for finding in data.findings:
        used = tuple(name for name in finding.columns if name in data.columns)
        if used or not finding.columns:
            kind = replace(finding, columns=())
            merged[kind] = merged.get(kind, ()) + used
    return (replace(kind, columns=columns) for kind, columns in merged.items())


def _complete_rows(data: Dataset) -> tuple[Dataset, RowsDropped]:
    columns, each = list(data.columns.values()), parallel_map if len(data) > 50_000 else map
    counts = zip(data.columns, each(lambda column: column.gaps, columns), strict=True)
    gaps = {name: count for name, count in counts if count}
    kept = data.take(np.flatnonzero(~data.incomplete())) if gaps else data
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


def _is_constant(column: Column) -> bool:
    if isinstance(column, Labels):
        return column.has_at_most(1)
    low, high = column.bounds
    return high - low <= 4 * EPSILON * abs(low)


def _adds_nothing(column: Column, recipe: Recipe) -> bool:
    # With no intercept, a constant number other than 0 plays the intercept's part.
    stands_in = not recipe.intercept and isinstance(column, Numbers) and column.bounds[0] != 0
    return _is_constant(column) and not stands_in


def _sum_to_one(data: Dataset, variables: tuple[Variable, ...]) -> bool:
    """Whether some weighted sum of the numeric variables is 1 in every row."""
    numeric = [v.read(data) for v in variables if v.level is None]
    if not numeric:
        return False
    X = np.column_stack(numeric)
    X /= np.maximum(column_norms(X), 1e-300)
    weights = np.linalg.lstsq(X, np.ones(len(X)))[0]
    return bool(np.abs(X @ weights - 1).max() < 1e-11)
