"""The rows and columns that the search draws on, and the values of any term in them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import takewhile
from typing import Any

import numpy as np

from thetalab.core.base import Matrix, Refusal, Vector, sample_rows
from thetalab.core.comparison import Problem, actual_values
from thetalab.core.data import (
    Dataset,
    Factor,
    Formula,
    Labels,
    Numbers,
    Preparation,
    Product,
    Recipe,
    copies_target,
    correlation,
    default_features,
    default_pooled,
    degree_of,
    is_identifier,
)
from thetalab.core.design import Variable, code, gap_indicators, gaps_that_miss_a_class, split_rows

from .plan import Plan
from .shapes import could_be_category, has_long_tail, is_skewed, shapes_of

MOST_TERMS_TO_SEARCH = 500
MOST_CELLS = 2_500_000
# Each costs a trial in every round.
MOST_UNUSED = 60


@dataclass(frozen=True, eq=False)
class Terms:
    """Those that one product adds."""

    values: Matrix
    """One term to a row, each over its standard deviation."""
    levels: tuple[str | None, ...]


class Pool:
    """A sample of a model's rows, with those that it drops for gaps, and each usable column."""

    def __init__(self, problem: Problem, most_rows: int, barred: Collection[str] = ()) -> None:
        design, recipe, whole = problem.design, problem.recipe, problem.design.source
        if design.outputs > 1:
            raise Refusal("The search takes one class against the rest. Name a positive class.")
        if len(design.names) > MOST_TERMS_TO_SEARCH:
            raise Refusal(
                f"The search starts from {MOST_TERMS_TO_SEARCH} terms at most, and this model has "
                f"{len(design.names):,}. Use fewer features or a lower degree."
            )
        self.problem, self.recipe, self.family = problem, recipe, problem.family
        self.start = Plan(design.formula.products, recipe.log_target, recipe.ridge, recipe.fill)

        actual = actual_values(whole, recipe.target, design.classes)
        rows = np.flatnonzero(split_rows(whole, recipe)[0] & ~np.isnan(actual))
        self.loggable = self.family.has_noise and bool(actual[rows].min() > 0)
        rows = rows[(actual[rows] > 0) | (not recipe.log_target)]
        complete = ~whole.select(() if recipe.fill else recipe.columns).incomplete()[rows]
        count = min(most_rows, MOST_CELLS // (len(design.names) + 100))
        parts = (rows[complete], rows[~complete])
        fitted, dropped = (part[sample_rows(len(part), count)] for part in parts)
        sample, self.y = whole.take(rows := np.append(fitted, dropped)), actual[rows]
        self.fitted = np.arange(len(rows)) < len(fitted)
        """The rows that the model uses as it stands, on which every change is judged."""
        self.share = len(fitted) / design.m

        self.unused = _unused(sample, self.y, recipe, barred)
        sample = sample.select([*design.data.columns, *self.unused])
        self.gappy = {name for name in self.unused if whole[name].gaps}
        self.pooled = (*recipe.pooled, *default_pooled(sample, self.unused))
        pooled = [name for name in self.pooled if isinstance(sample.columns.get(name), Labels)]
        self.quiet = gaps_that_miss_a_class(sample, self.y) if design.classes else ()
        self.data = Preparation.learnt(sample, True, pooled, self.quiet).apply(sample)

        numbers = {n: c for n, c in self.data.columns.items() if isinstance(c, Numbers)}
        self.shapes = {n: shapes_of(n, c, whole.numbers(n).bounds) for n, c in numbers.items()}
        self.countable = [n for n in numbers if could_be_category(whole.numbers(n))]
        skewed = (f for n, column in numbers.items() if is_skewed(column) for f in self.shapes[n])
        self.tamed = [factor for factor in skewed if factor.function in ("ln", "sqrt")]
        self.long_tailed = {
            name
            for name, column in numbers.items()
            if has_long_tail(column) and len(self.shapes[name]) > 1
        }
        self._coded = lru_cache(200)(self._code)

    def is_category(self, factor: Factor) -> bool:
        return factor.function == "category" or isinstance(self.data[factor.column], Labels)

    def runs_wild(self, factor: Factor) -> bool:
        """Whether one far value would make a product with it far too."""
        return factor.function in (None, "hinge") and factor.column in self.long_tailed

    def values(self, product: Product) -> Matrix:
        """A row for each level of its category, or just one."""

        def read(factor: Factor) -> Matrix:
            if self.is_category(factor):
                labels = self.data[factor.column].labels
                return np.array([labels.equals(level) for level in labels.counts])
            variable = Variable(factor.column, factor.function, knot=factor.knot)
            return variable.read(self.data)[None] ** factor.power

        return reduce(np.multiply, map(read, product), np.ones((1, len(self.y))))

    def terms(self, product: Product, beside: Sequence[Product]) -> Terms:
        """Coded as the model will code them, which depends on the products before them."""
        numeric = self._numeric(product)
        earlier = takewhile(lambda other: other != product, beside)
        crossed = len(product) > max(len(numeric), 1)
        related = [other for other in earlier if self._numeric(other) == numeric] if crossed else []
        return self._coded(*related, product)

    def _numeric(self, product: Product) -> set[Factor]:
        return {factor for factor in product if not self.is_category(factor)}

    def _code(self, *products: Product) -> Terms:
        product = products[-1]
        factors = {factor.column: factor for one in products for factor in one}
        columns = {
            n: self.data[n].labels if self.is_category(f) else self.data[n]
            for n, f in factors.items()
        }
        data = replace(self.data, columns=columns)
        first = {n: next(iter(c.counts)) for n, c in columns.items() if isinstance(c, Labels)}
        gaps = (
            gap_indicators(data, self.quiet)
            if degree_of(product) == 1 and not product[0].knot
            else []
        )
        coded = code([*products, *gaps], data, first, has_constant=True)
        own = [
            [coded.variables[i] for i in t]
            for t, p in coded.sources.items()
            if p in (product, *gaps)
        ]
        values = np.array([reduce(np.multiply, (v.read(data) for v in term)) for term in own])
        values = values.reshape(len(own), len(self.y))
        spread = values.std(axis=1, keepdims=True)
        return Terms(
            values / np.where(spread > 0, spread, 1),
            tuple(term[-1].level or term[0].level for term in own),
        )

    def changes_for(self, plan: Plan) -> dict[str, Any]:
        """As fields of a recipe."""
        recipe, changes = self.recipe, dict[str, Any]()
        if plan.products != self.start.products:
            changes = Formula(recipe.target, False, plan.products, recipe.intercept).listing
            changes |= {"degree": 1, "interactions": False, "functions": ()}
            changes["pooled"] = tuple(name for name in self.pooled if name in plan.uses)
            changes["references"] = tuple(
                pair for pair in recipe.references if pair[0] in plan.uses
            )
        if plan.ridge != recipe.ridge and recipe.scaling not in (None, "standard", "whiten"):
            # λ was chosen for standardised terms.
            changes["scaling"] = None
        settings = {"log_target": plan.log_target, "ridge": plan.ridge, "fill": plan.fill}
        changed = {name: v for name, v in settings.items() if v != getattr(recipe, name)}
        # Filling would otherwise widen a page's default features.
        return {"features": recipe.features, "pooled": recipe.pooled} | changes | changed


def _unused(data: Dataset, y: Vector, recipe: Recipe, barred: Collection[str]) -> list[str]:
    """The columns that might be brought in, the likeliest first."""
    names = set(default_features(data, recipe.target, fill=True)[0]) - {*recipe.columns, *barred}
    usable = {
        name: abs(correlation(column, y) or 0)
        for name, column in data.columns.items()
        if name in names and not (is_identifier(name, column) or copies_target(column, y))
    }
    return sorted(filter(usable.get, usable), key=usable.__getitem__, reverse=True)[:MOST_UNUSED]
