"""The list of terms that a recipe asks for. Degree and interactions are ways to fill it."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice

from thetalab.core.base import EPSILON, MAX_TERMS, Refusal
from thetalab.core.data import Column, Dataset, Factor, Labels, Numbers, Product, Recipe


def products_of(recipe: Recipe, data: Dataset, ones: Collection[str] = ()) -> tuple[Product, ...]:
    """Those whose columns `data` holds, once the factors that are `ones` are left out."""
    features = [name for name in dict.fromkeys(recipe.features) if name in data.columns]
    products = [
        *((Factor(name),) for name in features),
        *((Factor(name, function),) for function, name in recipe.functions),
        *islice(_shortcuts(recipe, features, data), MAX_TERMS + 1),
        *filter(None, (tuple(f for f in p if f.column not in ones) for p in recipe.products)),
    ]
    held = (p for p in products if all(factor.column in data.columns for factor in p))
    distinct: dict[frozenset[Factor], Product] = {}
    for product in held:
        distinct.setdefault(frozenset(product), product)
    require_few(len(distinct))
    return tuple(distinct.values())


def require_few(terms: int) -> None:
    if terms > MAX_TERMS:
        raise Refusal(
            f"These choices make more than {MAX_TERMS:,} terms, which is the limit. "
            "Use fewer features, a lower degree or no interactions."
        )


def _shortcuts(recipe: Recipe, features: list[str], data: Dataset) -> Iterator[Product]:
    if recipe.degree == 1 and not recipe.interactions:
        return
    # A product with a constant, or a power of two values, would repeat other terms.
    plain = [n for n in features if isinstance(data[n], Numbers) and not is_constant(data[n])]
    powered = [name for name in plain if not data[name].has_at_most(2)]
    if not recipe.interactions:
        yield from ((Factor(n, power=d),) for d in range(2, recipe.degree + 1) for n in powered)
        return

    def product(names: tuple[str, ...]) -> Product:
        return tuple(Factor(name, power=count) for name, count in Counter(names).items())

    categories = [name for name in features if isinstance(data[name], Labels)]
    lower: list[tuple[str, ...]] = [(name,) for name in plain]
    for degree in range(2, max(recipe.degree, 2) + 1):
        current = []
        for names in lower:
            repeats = degree <= recipe.degree and names[-1] in powered
            for name in plain[plain.index(names[-1]) + (not repeats) :]:
                current.append((*names, name))
                yield product(current[-1])
        yield from (product((*names, name)) for name in categories for names in lower)
        lower = current


def is_constant(column: Column) -> bool:
    if isinstance(column, Labels):
        return column.has_at_most(1)
    low, high = column.bounds
    return high - low <= 4 * EPSILON * abs(low)
