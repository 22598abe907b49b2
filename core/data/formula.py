"""A model as text, such as `log(price) ~ size*city`. It is read by a grammar, never evaluated."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NoReturn, cast

from thetalab.core.base import MAX_DEGREE, MAX_TERMS, Refusal

from .dataset import Dataset
from .factors import (
    NAME,
    STEPS,
    Factor,
    Product,
    Shape,
    degree_of,
    is_feature,
    quoted,
    unquoted,
    written,
)

COLUMN = re.compile(rf"`(?:[^`]|``)+`|{NAME}")
NUMBER = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
TOKEN = re.compile(rf"{COLUMN.pattern}|{NUMBER.pattern}|\*\*|[<>]=|\S")
LOGS = ("log", "ln", "np.log")
CALLS: dict[str, Shape] = {"sqrt": "sqrt", "np.sqrt": "sqrt", "C": "category"}
CALLS |= dict.fromkeys(LOGS, "ln")
MOST_NESTING = 30
WITHIN_I = "I() takes 1/x, a whole power such as x**2, or a step such as x > 30"
IN_BACKTICKS = "A name with spaces or signs goes in backticks, as in `floor area`"


@dataclass(frozen=True)
class Formula:
    target: str
    log_target: bool
    products: tuple[Product, ...]
    intercept: bool

    def __str__(self) -> str:
        left = f"log({quoted(self.target)})" if self.log_target else quoted(self.target)
        return f"{left} ~ {' + '.join(map(written, self.products))}{' - 1' * (not self.intercept)}"

    @property
    def changes(self) -> dict[str, Any]:
        """As fields of a recipe."""
        own = {"target": self.target, "log_target": self.log_target, "intercept": self.intercept}
        return own | self.listing

    @property
    def listing(self) -> dict[str, Any]:
        products = self.products
        # Without an intercept the first category keeps all its levels, so none may overtake it.
        firsts = (k for k, p in enumerate(products) if len(p) == 1 and p[0].function == "category")
        cut = len(products) if self.intercept else next(firsts, len(products))
        head = listing(products[:cut])
        return head | {"terms": (*head["terms"], *map(written, products[cut:]))}


def listing(products: Iterable[Product]) -> dict[str, Any]:
    """The `features` and `terms` of a recipe that has just these."""
    products = list(products)
    return {
        "features": tuple(p[0].column for p in products if is_feature(p)),
        "terms": tuple(written(p) for p in products if not is_feature(p)),
    }


def parse_formula(text: str, dataset: Dataset) -> Formula:
    parser = _Parser(text, dataset.named)
    if "~" not in parser.words:
        raise Refusal("A formula is the target, then ~, then the terms, as in y ~ a + b.")
    target = parser.factor()
    if target.function not in (None, "ln") or target.power > 1:
        raise Refusal(f"Left of ~ goes a column or its log, not {target}.")
    parser.expect("~", f"Only the target goes before ~. {IN_BACKTICKS}")
    parser.rest = [(Factor(name),) for name in dataset.columns if name != target.column]
    return Formula(target.column, bool(target.function), parser.whole(), parser.intercept)


def parse_terms(text: str, named: Callable[[str], str] = str) -> tuple[Product, ...]:
    """The right side of a formula."""
    return _Parser(text, named).whole()


def factors_in(*terms: str) -> list[Factor]:
    return [factor for text in terms for product in parse_terms(text) for factor in product]


def _distinct(products: Iterable[Product]) -> list[Product]:
    found: dict[frozenset[Factor], Product] = {}
    _include(products, found)
    return list(found.values())


def _include(products: Iterable[Product], found: dict[frozenset[Factor], Product]) -> None:
    for product in products:
        found.setdefault(frozenset(product), product)
        if len(found) > MAX_TERMS:
            raise Refusal(f"The formula has more than {MAX_TERMS:,} terms, which is the limit.")
        if degree_of(product) > MAX_DEGREE:
            raise Refusal(f"{written(product)} is past the limit of degree {MAX_DEGREE}.")


def _crossed(left: list[Product], right: list[Product]) -> list[Product]:
    return _distinct(tuple(dict.fromkeys(a + b)) for a in left for b in right)


class _Parser:
    """One method for each level of precedence: + and -, then *, then :."""

    def __init__(self, text: str, named: Callable[[str], str]) -> None:
        self.text, self.named = text, named
        self.tokens = list(TOKEN.finditer(text))
        self.words = [*(token[0] for token in self.tokens), "", ""]
        self.at, self.depth, self.intercept = 0, 0, True
        self.rest: list[Product] = []

    def fail(self, why: str) -> NoReturn:
        ended = self.at >= len(self.tokens)
        before = self.text[: None if ended else self.tokens[self.at].start()].strip()
        before = before if len(before) <= 40 else "…" + before[-30:]
        if ended:
            raise Refusal(f"The formula stops short after “{before}”. {why}.")
        where = f"after “{before}”" if before else "at the start"
        raise Refusal(f"The formula cannot have “{self.words[self.at][:25]}” {where}. {why}.")

    def take(self, *wanted: str) -> str:
        word = self.words[self.at]
        self.at += word in wanted
        return word if word in wanted else ""

    def expect(self, wanted: str, why: str) -> None:
        if not self.take(wanted):
            self.fail(why)

    def whole(self) -> tuple[Product, ...]:
        products = self.sum()
        if self.words[self.at] in ("^", "**"):
            self.fail("Write a power as I(x**2)")
        if self.words[self.at]:
            self.fail(f"Terms are joined by + - : or *. {IN_BACKTICKS}")
        return tuple(products)

    def sum(self) -> list[Product]:
        products: dict[frozenset[Factor], Product] = {}
        sign = self.take("+", "-") or "+"
        while sign:
            if not self.depth and (constant := self.take("0", "1")):
                self.intercept = (constant == "1") == (sign == "+")
            elif sign == "+":
                _include(self.star(), products)
            else:
                for product in self.star():
                    products.pop(frozenset(product), None)
            sign = self.take("+", "-")
        return list(products.values())

    def star(self) -> list[Product]:
        products = self.colon()
        while self.take("*"):
            more = self.colon()
            products = _distinct([*products, *more, *_crossed(products, more)])
        return products

    def colon(self) -> list[Product]:
        products = self.atom()
        while self.take(":"):
            products = _crossed(products, self.atom())
        return products

    def atom(self) -> list[Product]:
        if self.take("."):
            return self.rest
        if not self.take("("):
            return [(self.factor(),)]
        self.depth += 1
        if self.depth > MOST_NESTING:
            self.fail("The brackets are nested too deeply")
        products = self.sum()
        self.expect(")", "A bracket is still open")
        self.depth -= 1
        return products

    def factor(self) -> Factor:
        call = self.words[self.at]
        if self.words[self.at + 1] != "(" or not COLUMN.fullmatch(call):
            return Factor(self.column())
        if call not in (*CALLS, "I", "hinge"):
            self.fail(f"The functions are log, sqrt, hinge, C and I. {IN_BACKTICKS}")
        self.at += 2
        if call == "I":
            factor = self.arithmetic()
        elif call == "hinge":
            column = self.column()
            self.expect(",", "A hinge needs its knot, as in hinge(x, 30)")
            factor = Factor(column, "hinge", self.number())
        else:
            factor = Factor(self.column(), CALLS[call])
        self.expect(")", WITHIN_I if call == "I" else f"{call}() takes one column, then closes")
        return factor

    def arithmetic(self) -> Factor:
        if self.take("1"):
            self.expect("/", WITHIN_I)
            return Factor(self.column(), "inverse")
        column = self.column()
        if step := self.take(*STEPS):
            return Factor(column, cast(Shape, step), self.number())
        if not self.take("**", "^"):
            return Factor(column)
        if not (power := self.take(*map(str, range(1, MAX_DEGREE + 1)))):
            self.fail(f"A power is a whole number from 1 to {MAX_DEGREE}")
        return Factor(column, power=int(power))

    def column(self) -> str:
        if not COLUMN.fullmatch(word := self.words[self.at]):
            self.fail(f"A column's name goes there. {IN_BACKTICKS}")
        self.at += 1
        try:
            return self.named(unquoted(word))
        except Refusal as refusal:
            follows = self.words[self.at] not in ("", *"~+*:),")
            raise Refusal(f"{refusal}{f' {IN_BACKTICKS}.' * follows}") from None

    def number(self) -> float:
        sign = -1 if self.take("-") else 1
        if not NUMBER.fullmatch(word := self.words[self.at]) or math.isinf(float(word)):
            self.fail("A number goes there")
        self.at += 1
        return sign * float(word)
