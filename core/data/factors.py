"""What a term is made of, before the data say which levels there are."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from .dataset import number_label

Function = Literal["sqrt", "ln", "inverse"]
Step = Literal[">", ">=", "<", "<="]
Shape = Literal[Function, Step, "hinge", "category", "missing"]

FUNCTIONS: tuple[Function, ...] = get_args(Function)
STEPS: tuple[Step, ...] = get_args(Step)
NAME = r"[^\W\d][\w.]*"

_WRITTEN: dict[str, str] = {
    "sqrt": "sqrt({0})",
    "ln": "log({0})",
    "inverse": "I(1/{0})",
    "hinge": "hinge({0}, {1})",
    "category": "C({0})",
    "missing": "missing({0})",
    **{step: f"I({{0}} {step} {{1}})" for step in STEPS},
}


@dataclass(frozen=True)
class Factor:
    column: str
    function: Shape | None = None
    knot: float | None = None
    power: int = 1

    def __str__(self) -> str:
        name = quoted(self.column)
        if self.function:
            return _WRITTEN[self.function].format(name, number_label(self.knot or 0.0))
        return f"I({name}**{self.power})" if self.power > 1 else name


Product = tuple[Factor, ...]


def written(product: Product) -> str:
    """As a formula has it."""
    return ":".join(map(str, product))


def degree_of(product: Product) -> int:
    return sum(factor.power for factor in product)


def is_feature(product: Product) -> bool:
    """Whether it is one column, as it stands."""
    return product == (Factor(product[0].column),)


def quoted(name: str) -> str:
    return name if re.fullmatch(NAME, name) else "`" + name.replace("`", "``") + "`"


def unquoted(text: str) -> str:
    return text[1:-1].replace("``", "`") if text.startswith("`") else text
