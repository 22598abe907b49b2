"""Which terms a recipe asks for: columns, their indicators and functions, and products of these."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np

from thetalab.core.base import MAX_EXPONENT, MAX_LEVELS, MAX_TERMS, Refusal, Rows, Vector
from thetalab.core.data import Dataset, Function, Labels, Recipe

INTERCEPT = "intercept"

Term = tuple[int, ...]
"""A product of variables, by position: (0, 0, 1) is a²·b, and () is the intercept."""

_APPLY: dict[Function, Callable[[Vector], Vector]] = {
    "sqrt": np.sqrt,
    "ln": np.log,
    "inverse": np.reciprocal,
}
_NAME: dict[Function, str] = {"sqrt": "sqrt({})", "ln": "ln({})", "inverse": "1/{}"}
_DOMAIN: dict[Function, str] = {"sqrt": "0 or more", "ln": "above 0", "inverse": "other than 0"}


@dataclass(frozen=True)
class Variable:
    """A number read from one column: its value, a function of it, or 1 at a level."""

    column: str
    function: Function | None = None
    level: str | None = None

    @property
    def name(self) -> str:
        if self.level is not None:
            return f"{self.column}={self.level}"
        return _NAME[self.function].format(self.column) if self.function else self.column

    def read(self, data: Dataset, rows: Rows = slice(None)) -> Vector:
        if self.level is not None:
            return data[self.column].labels.equals(self.level, rows)
        values = data.numbers(self.column).values[rows]
        if self.function is None:
            return values
        with np.errstate(all="ignore"):
            return _APPLY[self.function](values)


def variables_of(data: Dataset, recipe: Recipe) -> tuple[Variable, ...]:
    """The variables of the recipe's columns that `data` holds, with one for every level."""
    variables: list[Variable] = []
    for name in dict.fromkeys(recipe.features):
        column = data.columns.get(name)
        if isinstance(column, Labels):
            if not column.has_at_most(MAX_LEVELS):
                raise Refusal(
                    f"“{name}” has {len(column.counts):,} different labels, and a category may "
                    f"have {MAX_LEVELS} at most. Remove it from the features."
                )
            variables += [Variable(name, level=level) for level in column.counts]
        elif column is not None:
            variables.append(Variable(name))
    for function, name in dict.fromkeys(recipe.functions):
        if name in data.columns:
            _require_domain(data, name, function)
            variables.append(Variable(name, function))
    return tuple(variables)


def _require_domain(data: Dataset, name: str, function: Function) -> None:
    variable = Variable(name, function)
    outside = np.flatnonzero(~np.isfinite(variable.read(data)))
    if outside.size:
        raise Refusal(
            f"{variable.name} needs values {_DOMAIN[function]}, but “{name}” is "
            f"{data.numbers(name).values[outside[0]]:g} in row {data.row_numbers[outside[0]]:,}. "
            "Remove that term."
        )


def require_moderate(data: Dataset, name: str, degree: int) -> None:
    column = data.numbers(name)
    low, high = column.bounds
    size = max(-low, high)
    raised = f" raised to the power {degree}" if degree > 1 else ""
    if degree * math.log10(size) > MAX_EXPONENT:
        row = int(np.argmax(np.abs(column.values)))
        raise Refusal(
            f"“{name}” is {column.values[row]:g} in row {data.row_numbers[row]:,}, which{raised} "
            f"is past the limit of 1e{MAX_EXPONENT}. Mend that row, or use larger units."
        )
    if degree * math.log10(high - low or size) < -MAX_EXPONENT:
        raise Refusal(f"“{name}”{raised} varies by less than 1e-{MAX_EXPONENT}. Use smaller units.")


def terms_of(
    variables: tuple[Variable, ...],
    recipe: Recipe,
    two_valued: frozenset[str],
    single: Collection[Variable],
) -> tuple[Term, ...]:
    """The intercept, then the terms by rising degree. Every factor of a term is itself a term.

    The variables in `single` enter no product.
    """
    factors = {i: v for i, v in enumerate(variables) if v not in single}
    singles = [(i,) for i in range(len(variables))]
    terms = [*singles, *islice(_products(factors, recipe, two_valued), MAX_TERMS + 1)]
    if len(terms) > MAX_TERMS:
        raise Refusal(
            f"These choices make more than {MAX_TERMS:,} terms, which is the limit. "
            "Use fewer features, a lower degree or no interactions."
        )
    return ((), *terms)


def _products(
    variables: Mapping[int, Variable], recipe: Recipe, two_valued: frozenset[str]
) -> Iterator[Term]:
    plain = [i for i, v in variables.items() if v.function is None and v.level is None]
    indicators = [i for i, v in variables.items() if v.level is not None]
    powered = {i for i in plain if variables[i].column not in two_valued}
    if not recipe.interactions:
        for degree in range(2, recipe.degree + 1):
            yield from ((i,) * degree for i in sorted(powered))
        return
    lower: list[Term] = [(i,) for i in plain]
    for degree in range(2, max(recipe.degree, 2) + 1):
        repeatable = powered if degree <= recipe.degree else set()
        current: list[Term] = []
        for term in lower:
            for i in plain:
                if i > term[-1] or (i == term[-1] and i in repeatable):
                    current.append((*term, i))
                    yield current[-1]
        yield from (tuple(sorted((*term, i))) for i in indicators for term in lower)
        lower = current


def term_names(variables: tuple[Variable, ...], terms: tuple[Term, ...]) -> tuple[str, ...]:
    def name(term: Term) -> str:
        factors = (variables[i].name + (f"^{n}" if n > 1 else "") for i, n in Counter(term).items())
        return "*".join(factors) or INTERCEPT

    # A column may itself be called "intercept" or "x^2"; no coefficient may hide another.
    names: dict[str, None] = {}
    for term in terms:
        candidate = name(term)
        while candidate in names:
            candidate += "′"
        names[candidate] = None
    return tuple(names)
