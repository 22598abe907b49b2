"""Applying a recipe to a table: which rows, which terms, and what was noticed on the way."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from thetalab.core.base import (
    MAX_CLASS_TERMS,
    MAX_EXPONENT,
    ConstantColumns,
    Filled,
    Finding,
    Identifier,
    NoPowers,
    Pooled,
    ReferenceLevels,
    Refusal,
    column_norms,
)
from thetalab.core.data import (
    Column,
    Dataset,
    Formula,
    Labels,
    Numbers,
    Preparation,
    Product,
    Recipe,
    degree_of,
    level_named,
    lone_classes,
    missing_codes,
)

from .basis import Basis, centres_of, uncentrable
from .classes import SeveralClasses
from .coding import Coded, code
from .design import Design
from .gaps import gap_indicators, gaps_that_miss_a_class
from .products import is_constant, products_of
from .rows import rows_of
from .target import TargetKind
from .terms import Variable, require_domain, require_moderate


def build_design(dataset: Dataset, recipe: Recipe, target: TargetKind) -> Design:
    data, held, aside = rows_of(dataset, recipe)
    y, classes = target.read(dataset, data, recipe)
    doubts = (
        *missing_codes(data),
        *(lone_classes(data, recipe.target) if classes else ()),
        *_about(data),
    )
    unprepared = _with_categories(data.select(recipe.columns), recipe)
    pooled = [name for name in recipe.pooled if isinstance(unprepared.columns.get(name), Labels)]
    quiet = gaps_that_miss_a_class(unprepared, y) if classes and recipe.fill else ()
    preparation = Preparation.learnt(unprepared, recipe.fill, pooled, quiet)
    data = preparation.apply(unprepared)
    constant = tuple(name for name in recipe.columns if _adds_nothing(data[name], recipe))
    # A category with one level is 1 in every row, so a product with it is the rest of that product.
    ones = [name for name in constant if isinstance(data[name], Labels)]
    products = products_of(
        recipe, data.select(n for n in recipe.columns if n not in constant), ones
    )
    if not products:
        raise Refusal(
            f"“{constant[0]}” has the same value in every row, so it cannot explain "
            f"“{recipe.target}”. Choose a feature that varies."
        )
    used = {factor.column for product in products for factor in product}
    data = data.select(name for name in recipe.columns if name in used)
    _require_usable(products, data)
    several = classes.levels if isinstance(classes, SeveralClasses) else ()
    references = _references(data, recipe, (*constant, *[recipe.target] * bool(classes)))
    has_constant = recipe.intercept or _sum_to_one(data, products)
    coded = code([*products, *gap_indicators(data, quiet)], data, references, has_constant)
    basis = Basis(coded.variables, _centres(data, coded), ((), *coded.sources))
    if len(several) * (size := len(basis) - (not recipe.intercept)) > MAX_CLASS_TERMS:
        raise Refusal(
            f"{len(several)} classes × {size:,} terms is more than the {MAX_CLASS_TERMS:,} "
            "parameters that softmax fits. Choose fewer features, or name a positive class."
        )
    references = {name: level for name, level in references.items() if name in coded.referenced}
    numeric = [n for n in recipe.features if isinstance(data.columns.get(n), Numbers)]
    varying = [name for name in numeric if recipe.degree > 1 and not is_constant(data[name])]
    filled = {n: unprepared[n].gaps for n in data.columns if unprepared[n].gaps}
    unpooled = replace(preparation, pools={}).apply(unprepared.select(preparation.pools))
    pools = {n: len(unpooled[n].labels.counts) - len(k) for n, k in preparation.pools.items()}
    notes = (
        Filled(tuple(filled), tuple(filled.values()), quiet),
        Pooled(tuple(pools), tuple(pools.values())),
        ConstantColumns(constant),
        NoPowers(tuple(name for name in varying if data[name].has_at_most(2))),
        ReferenceLevels(tuple(references), tuple(references.values())),
    )
    identifiers = tuple(n for n, c in data.columns.items() if isinstance(c, Labels) and c.unique)
    doubts += (Identifier(identifiers),) * bool(identifiers)
    return Design(
        data=data,
        y=y,
        basis=basis,
        intercept=recipe.intercept,
        classes=classes,
        source=dataset,
        findings=(*doubts, *aside, *(note for note in notes if note.columns)),
        formula=Formula(recipe.target, recipe.log_target, products, recipe.intercept),
        sources=coded.sources,
        preparation=preparation,
        held=held,
    )


def _with_categories(data: Dataset, recipe: Recipe) -> Dataset:
    names = {f.column for p in recipe.products for f in p if f.function == "category"}
    numeric = {*recipe.features} | {f.column for p in recipe.products for f in p if not f.function}
    for name in names & numeric:
        if isinstance(data[name], Numbers):
            raise Refusal(f"“{name}” is in the model as a number and as a category. Keep one.")
    return replace(
        data, columns={n: c.labels if n in names else c for n, c in data.columns.items()}
    )


def _require_usable(products: tuple[Product, ...], data: Dataset) -> None:
    degrees: dict[str, int] = {}
    for product in products:
        numeric = [f for f in product if isinstance(data[f.column], Numbers)]
        for factor in set(product).difference(numeric):
            if factor.function not in (None, "category") or factor.power > 1:
                raise Refusal(f"{factor} needs numbers, but “{factor.column}” is a category.")
        for name in (f.column for f in numeric if f.function in (None, "hinge")):
            degrees[name] = max(degrees.get(name, 1), degree_of(tuple(numeric)))
    for name, degree in degrees.items():
        require_moderate(data, name, degree)
    for factor in dict.fromkeys(f for product in products for f in product if f.function):
        require_domain(data, Variable(factor.column, factor.function))
        if abs(factor.knot or 0) > 10.0 ** (MAX_EXPONENT / degrees.get(factor.column, 1)):
            raise Refusal(f"The knot of {factor} is too large.")


def _references(data: Dataset, recipe: Recipe, exempt: tuple[str, ...]) -> dict[str, str]:
    columns = data.columns.items()
    references = {n: next(iter(c.counts)) for n, c in columns if isinstance(c, Labels)}
    for name, wanted in recipe.references:
        if name in references:
            references[name] = level_named(
                wanted, name, list(data[name].labels.counts), " in the fitted rows"
            )
        elif name not in exempt:
            raise Refusal(
                f"“{name}” is not a category of this model, so it has no reference level."
            )
    return references


def _centres(data: Dataset, coded: Coded) -> tuple[float, ...]:
    """Indicators stay at 0 and 1, so that they can be counted."""
    spaced, fixed = slice(None, None, max(1, len(data) // 256)), uncentrable(coded.sources)
    values = np.zeros((len(coded.variables), len(data.row_numbers[spaced])))
    for i, variable in enumerate(coded.variables):
        if variable.level is None and i not in fixed:
            values[i] = variable.read(data, spaced)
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


def _adds_nothing(column: Column, recipe: Recipe) -> bool:
    # With no intercept, a constant number other than 0 plays the intercept's part.
    stands_in = not recipe.intercept and isinstance(column, Numbers) and column.bounds[0] != 0
    return is_constant(column) and not stands_in


def _sum_to_one(data: Dataset, products: tuple[Product, ...]) -> bool:
    """Whether some weighted sum of the numeric variables is 1 in every row."""
    lone = [p[0] for p in products if degree_of(p) == 1 and isinstance(data[p[0].column], Numbers)]
    numeric = [Variable(f.column, f.function, knot=f.knot).read(data) for f in lone]
    if not numeric or not any(isinstance(column, Labels) for column in data.columns.values()):
        return False
    X = np.column_stack(numeric)
    X /= np.maximum(column_norms(X), 1e-300)
    weights = np.linalg.lstsq(X, np.ones(len(X)))[0]
    return bool(np.abs(X @ weights - 1).max() < 1e-11)
