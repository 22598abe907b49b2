"""The variables that terms multiply: columns, their indicators and their functions."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from thetalab.core.base import MAX_EXPONENT, Refusal, Rows, Vector
from thetalab.core.data import COMPARE, STEPS, Dataset, Shape, number_label

INTERCEPT = "intercept"

Term = tuple[int, ...]
"""A product of variables, by position: (0, 0, 1) is a²·b, and () is the intercept."""

_APPLY: dict[str, Callable[[Vector], Vector]] = {
    "sqrt": np.sqrt,
    "ln": np.log,
    "inverse": np.reciprocal,
}
_NAME: dict[str, str] = {
    "sqrt": "sqrt({0})",
    "ln": "ln({0})",
    "inverse": "1/{0}",
    "hinge": "hinge({0}, {1})",
    "missing": "missing({0})",
    **{step: f"({{0}} {step} {{1}})" for step in STEPS},
}
_DOMAIN = {"sqrt": "0 or more", "ln": "above 0", "inverse": "other than 0"}


@dataclass(frozen=True)
class Variable:
    """A number read from one column: its value, a function of it, or 1 at a level."""

    column: str
    function: Shape | None = None
    level: str | None = None
    knot: float | None = None

    @property
    def name(self) -> str:
        if self.level is not None:
            return f"{self.column}={self.level}"
        pattern = _NAME[self.function] if self.function else "{0}"
        return pattern.format(self.column, number_label(self.knot or 0.0))

    def read(self, data: Dataset, rows: Rows = slice(None)) -> Vector:
        if self.level is not None:
            return data[self.column].labels.equals(self.level, rows)
        column = data.numbers(self.column)
        values = column.values[rows]
        if self.function is None:
            return values
        if self.function == "missing":
            gaps = np.zeros(len(values)) if column.filled is None else column.filled[rows]
            return gaps.astype(np.float64)
        if self.function == "hinge":
            return np.maximum(values - (self.knot or 0.0), 0)
        if self.function in STEPS:
            return np.where(np.isnan(values), np.nan, COMPARE[self.function](values, self.knot))
        with np.errstate(all="ignore"):
            return _APPLY[self.function](values)


def require_domain(data: Dataset, variable: Variable, remedy: str = "Remove that term") -> None:
    if variable.function not in _DOMAIN:
        return
    name, outside = variable.column, np.flatnonzero(~np.isfinite(variable.read(data)))
    if outside.size:
        raise Refusal(
            f"{variable.name} needs values {_DOMAIN[str(variable.function)]}, but “{name}” is "
            f"{data.numbers(name).values[outside[0]]:g} in row {data.row_numbers[outside[0]]:,}. "
            f"{remedy}, or leave out such rows."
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


def term_names(variables: tuple[Variable, ...], terms: tuple[Term, ...]) -> tuple[str, ...]:
    def name(term: Term) -> str:
        factors = (variables[i].name + (f"^{n}" if n > 1 else "") for i, n in Counter(term).items())
        return "*".join(factors) or INTERCEPT

    return _distinct(map(name, terms))


def named_by_class(classes: Iterable[str], terms: Sequence[str]) -> tuple[str, ...]:
    return _distinct(f"{level}: {term}" for level in classes for term in terms)


def _distinct(wanted: Iterable[str]) -> tuple[str, ...]:
    """A column may itself be called "intercept" or "x^2"; no coefficient may hide another."""
    names: dict[str, None] = {}
    for candidate in wanted:
        while candidate in names:
            candidate += "′"
        names[candidate] = None
    return tuple(names)
