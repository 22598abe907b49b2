"""From products of columns to products of variables: which levels of a category get a term.

A category leaves out its reference level wherever the rest of the model already spans it, as in R
and statsmodels.
"""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from thetalab.core.base import MAX_LEVELS, Refusal
from thetalab.core.data import Dataset, Factor, Labels, Product, degree_of

from .products import require_few
from .terms import Term, Variable

Coding = dict[str, bool]
"""For each category of a product, whether it keeps its reference level."""


@dataclass(frozen=True)
class Coded:
    variables: tuple[Variable, ...]
    sources: dict[Term, Product]
    """The terms by rising degree, each with the product that it comes from."""
    referenced: frozenset[str]
    """The categories that are measured against their reference level."""


def code(
    products: Iterable[Product], data: Dataset, references: Mapping[str, str], has_constant: bool
) -> Coded:
    spanned: dict[frozenset[tuple[Variable, int]], set[frozenset[str]]] = defaultdict(set)
    spanned[frozenset()] = {frozenset()} if has_constant else set()
    made: dict[tuple[Variable, ...], Product] = {}
    referenced: set[str] = set()
    for product in sorted(products, key=degree_of):
        levels = {f.column: _levels(f, data) for f in product if _is_category(f, data)}
        require_few(2 ** len(levels) - 1)
        numeric = [
            _variable(f) for f in product if not _is_category(f, data) for _ in range(f.power)
        ]
        for coding in _codings(list(levels), spanned[frozenset(Counter(numeric).items())]):
            indicators = [
                [Variable(n, level=v) for v in levels[n] if full or v != references[n]]
                for n, full in coding.items()
            ]
            require_few(len(made) + math.prod(map(len, indicators)))
            made |= {(*numeric, *chosen): product for chosen in itertools.product(*indicators)}
            referenced |= {name for name, full in coding.items() if not full}
    variables = _in_order(itertools.chain(*made), data)
    place = {variable: i for i, variable in enumerate(variables)}
    terms = {tuple(sorted(map(place.__getitem__, t))): made[t] for t in sorted(made, key=len)}
    whole = {n for n, level in references.items() if (Variable(n, level=level),) in made}
    return Coded(variables, terms, frozenset(referenced - whole))


def _is_category(factor: Factor, data: Dataset) -> bool:
    plain = factor.function in (None, "category") and factor.power == 1
    return plain and isinstance(data[factor.column], Labels)


def _variable(factor: Factor) -> Variable:
    return Variable(factor.column, factor.function, knot=factor.knot)


def _levels(factor: Factor, data: Dataset) -> list[str]:
    levels = list(data[factor.column].labels.counts)
    if len(levels) > MAX_LEVELS:
        raise Refusal(
            f"“{factor.column}” has {len(levels):,} different labels, and a category may "
            f"have {MAX_LEVELS} at most. Remove it from the features, or pool its rare levels."
        )
    return levels


def _codings(names: list[str], spanned: set[frozenset[str]]) -> list[Coding]:
    """The full product is the sum of the contrasts of every subset. Add those not yet spanned."""
    subsets = [
        frozenset(s) for k in range(len(names) + 1) for s in itertools.combinations(names, k)
    ]
    # For each set of categories, those in it that keep their reference level.
    pieces = {subset: frozenset[str]() for subset in subsets if subset not in spanned}
    spanned.update(subsets)
    while True:
        # Beside a piece with one more category, a piece is that category's reference level.
        pairs = (
            (subset, name)
            for subset, full in pieces.items()
            for name in names
            if name not in subset and pieces.get(subset | {name}) == full
        )
        if not (pair := next(pairs, None)):
            return [{n: n in full for n in names if n in s} for s, full in pieces.items()]
        subset, name = pair
        pieces[subset | {name}] = pieces.pop(subset) | {name}


def _in_order(variables: Iterable[Variable], data: Dataset) -> tuple[Variable, ...]:
    """As they first come, but with a category's levels together and in their own order."""
    groups: dict[object, list[Variable]] = defaultdict(list)
    for variable in dict.fromkeys(variables):
        groups[variable if variable.level is None else variable.column].append(variable)

    def place(v: Variable) -> int:
        return 0 if v.level is None else data[v.column].labels.levels.index(v.level)

    return tuple(v for group in groups.values() for v in sorted(group, key=place))
