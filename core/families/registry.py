"""The families by name."""

from thetalab.core.data import Dataset, Recipe, require_one_of
from thetalab.core.design import Design, build_design

from .family import Family
from .linear import Linear
from .logistic import Logistic

FAMILIES: dict[str, Family] = {family.name: family for family in (Linear(), Logistic())}
MODELS = tuple(FAMILIES)


def family_of(model: str) -> Family:
    require_one_of("model", model, MODELS)
    return FAMILIES[model]


def design_of(dataset: Dataset, recipe: Recipe) -> Design:
    return build_design(dataset, recipe, family_of(recipe.model).target)
