"""The families by name."""

from thetalab.core.data import Dataset, Recipe, require_one_of
from thetalab.core.design import Classes, Design, SeveralClasses, build_design

from .family import Family
from .linear import Linear
from .logistic import Logistic
from .softmax import Softmax

FAMILIES: dict[str, Family] = {family.name: family for family in (Linear(), Logistic())}
MODELS = tuple(FAMILIES)


def family_of(model: str, classes: Classes | None = None) -> Family:
    """Logistic regression of several classes is softmax."""
    require_one_of("model", model, MODELS)
    return Softmax() if isinstance(classes, SeveralClasses) else FAMILIES[model]


def design_of(dataset: Dataset, recipe: Recipe) -> Design:
    return build_design(dataset, recipe, family_of(recipe.model).target)
