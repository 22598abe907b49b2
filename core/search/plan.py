"""What the search may change about a model, and one such change."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from thetalab.core.base import lazy
from thetalab.core.data import Factor, Product

ChangeKind = Literal["term", "column", "category", "tails", "drop", "log", "ridge", "fill"]


@dataclass(frozen=True)
class Change:
    kind: ChangeKind
    products: tuple[Product, ...] = ()
    """Those that are dropped, or added. A category or a tamed tail replaces its plain column."""
    ridge: float = 0.0
    fills: bool = False
    """Whether it needs gaps to be filled."""

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(f.column for product in self.products for f in product))

    @property
    def enlarges(self) -> bool:
        return self.kind in ("term", "column", "category")


@dataclass(frozen=True)
class Plan:
    products: tuple[Product, ...]
    log_target: bool
    ridge: float
    fill: bool

    @lazy
    def uses(self) -> Counter[str]:
        """How many products each column is in."""
        return Counter(factor.column for product in self.products for factor in product)

    def is_plain(self, name: str) -> bool:
        return self.uses[name] == 1 and (Factor(name),) in self.products

    def after(self, change: Change) -> "Plan":
        if change.kind == "drop":
            products = tuple(p for p in self.products if p not in change.products)
        else:
            replaced = change.columns if change.kind in ("category", "tails", "log") else ()
            kept = (p for p in self.products if p[0].column not in replaced)
            products = (*kept, *change.products)
        log_target = self.log_target != (change.kind == "log")
        return Plan(products, log_target, change.ridge or self.ridge, self.fill or change.fills)
