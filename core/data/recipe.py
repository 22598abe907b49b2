"""What to fit. α and the step count are not here, so changing them reuses the summary."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

from thetalab.core.base import MAX_DEGREE, Refusal, setting

Scaling = Literal["none", "range", "mean-range", "standard", "whiten"]
Function = Literal["sqrt", "ln", "inverse"]

SCALINGS: tuple[Scaling, ...] = get_args(Scaling)
FUNCTIONS: tuple[Function, ...] = get_args(Function)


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
            raise Refusal(f"The degree must be from 1 to {MAX_DEGREE}, not {self.degree}.")
        if not (math.isfinite(self.ridge) and 0 <= self.ridge <= 1e30):
            raise Refusal(f"Ridge λ must be a number from 0 to 1e30, not {self.ridge:g}.")

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns that the terms are made from."""
        return tuple(dict.fromkeys([*self.features, *(column for _, column in self.functions)]))

    @property
    def polynomial(self) -> bool:
        return self.degree > 1 or self.interactions or bool(self.functions)

    @property
    def applied_scaling(self) -> Scaling:
        return self.scaling or ("whiten" if self.polynomial else "standard")


def require_one_of(what: str, value: str, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise Refusal(f"“{value}” is not a {what}. Choose from: {', '.join(allowed)}.")
