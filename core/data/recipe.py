"""What to fit. α and the step count are not here, so changing them reuses the summary."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

from thetalab.core.base import MAX_DEGREE, Refusal, lazy, setting

from .factors import FUNCTIONS, Function, Product
from .formula import parse_terms

Scaling = Literal["none", "range", "mean-range", "standard", "whiten"]

SCALINGS: tuple[Scaling, ...] = get_args(Scaling)


MOST_OPTIMISM = 1_000


@dataclass(frozen=True)
class Searched:
    """That a search chose the model, which so looks better on these rows than it is."""

    optimism: tuple[float, ...]
    """For each held-out score, how many times too small folds make its shortfall."""
    aside: str
    """The test set that the search did not see."""

    def __post_init__(self) -> None:
        if len(self.optimism) != 2 or not all(1 <= r <= MOST_OPTIMISM for r in self.optimism):
            raise Refusal("A search's optimism is two ratios of 1 or more.")


@dataclass(frozen=True)
class Recipe:
    target: str
    features: tuple[str, ...]
    model: str = "linear"
    degree: int = setting(int, 1, "Highest power of a feature.")
    interactions: bool = setting(bool, False, "Add products of features.")
    functions: tuple[tuple[Function, str], ...] = ()
    """Extra terms, such as ("ln", "income")."""
    intercept: bool = setting(bool, True, "Fit θ₀.")
    positive: str | None = None
    """The class that counts as 1. None takes 1, true or yes, else the last level."""
    scaling: Scaling | None = setting(str, None, "How descent sees the terms.", SCALINGS)
    ridge: float = setting(float, 0.0, "Ridge penalty λ.")
    terms: tuple[str, ...] = ()
    """More terms, each as a formula has it, such as "size:city"."""
    log_target: bool = setting(bool, False, "Fit ln y, and predict in y's own units.")
    references: tuple[tuple[str, str], ...] = ()
    """A category, and the level that its others are measured against."""
    robust: bool = setting(bool, False, "HC3 standard errors.")
    fill: bool = setting(bool, False, "Fill gaps in the features, and keep their rows.")
    pooled: tuple[str, ...] = ()
    """The categories whose rare levels become one."""
    where: tuple[str, ...] = ()
    """Conditions that a row must meet."""
    test: float = 0.0
    """The share of the rows that is held out, unless `test_where` says which."""
    test_where: str | None = None
    searched: Searched | None = None

    def __post_init__(self) -> None:
        require_one_of("scaling", self.scaling or "standard", SCALINGS)
        for function, _ in self.functions:
            require_one_of("function", function, FUNCTIONS)
        if not self.columns:
            raise Refusal(f"There is no feature to predict “{self.target}” from. Choose one.")
        if self.target in self.columns:
            raise Refusal(
                f"“{self.target}” is the target, so it cannot be a feature too: "
                "it would predict itself. Remove it from the features."
            )
        if self.degree not in range(1, MAX_DEGREE + 1):
            raise Refusal(f"The degree must be from 1 to {MAX_DEGREE}, not {self.degree!r}.")
        object.__setattr__(self, "degree", int(self.degree))
        if not (math.isfinite(self.ridge) and 0 <= self.ridge <= 1e30):
            raise Refusal(f"Ridge λ must be a number from 0 to 1e30, not {self.ridge:g}.")
        if not 0 <= self.test < 1:
            raise Refusal(f"A test set is a share of the rows, such as 0.2, not {self.test:g}.")
        if self.test and self.test_where:
            raise Refusal("Give the test set as a share or as a condition, not both.")

    @lazy
    def products(self) -> tuple[Product, ...]:
        return tuple(product for text in self.terms for product in parse_terms(text))

    @lazy
    def columns(self) -> tuple[str, ...]:
        """The columns that the terms are made from."""
        more = [
            *(name for _, name in self.functions),
            *(f.column for p in self.products for f in p),
        ]
        return tuple(dict.fromkeys([*self.features, *more]))

    @property
    def test_rule(self) -> str:
        return self.test_where or (f"a random {100 * self.test:.3g}%" if self.test else "")

    @property
    def outcome(self) -> str:
        """What θᵀx stands for in a linear model."""
        return f"ln({self.target})" if self.log_target else self.target

    @property
    def polynomial(self) -> bool:
        shaped = any(len(p) > 1 or p[0].function != "category" for p in self.products)
        return self.degree > 1 or self.interactions or bool(self.functions) or shaped

    @property
    def usual_scaling(self) -> Scaling:
        """Before the data have their say. Whitening would change no θ that is reported."""
        return self.scaling or ("whiten" if self.polynomial else "standard")


def require_one_of(what: str, value: str, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise Refusal(f"“{value}” is not a {what}. Choose from: {', '.join(allowed)}.")
