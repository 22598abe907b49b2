"""The target as the y of a fit: its numbers, or 1 for the positive class."""

from dataclasses import dataclass

from .arrays import Vector
from .dataset import Column, Dataset, Labels, number_label
from .defaults import NOT_CLASSES, default_positive, holds_classes
from .limits import MAX_LEVELS
from .recipe import Recipe
from .refusal import Refusal
from .terms import require_moderate


@dataclass(frozen=True)
class Classes:
    positive: str
    negative: str | None
    """None when the positive class stands against several others."""


def require_classes(dataset: Dataset, recipe: Recipe) -> None:
    """One value of a measurement against the rest is a model only if the user asks for it."""
    column = dataset[recipe.target]
    if recipe.model == "logistic" and recipe.positive is None and not holds_classes(column):
        naming = ", or name the positive class" if column.has_at_most(MAX_LEVELS) else ""
        raise Refusal(
            f"The target “{recipe.target}” holds {NOT_CLASSES}. "
            f"Use linear regression, or choose another target{naming}."
        )


def target_of(data: Dataset, recipe: Recipe) -> tuple[Vector, Classes | None]:
    name, column = recipe.target, data[recipe.target]
    if recipe.model == "logistic":
        classes = _classes(name, column, recipe.positive)
        return column.labels.equals(classes.positive), classes
    if isinstance(column, Labels):
        wordiest = min(column.counts, key=lambda level: level.replace(".", "").isdigit())
        raise Refusal(
            f"The target “{name}” holds text, such as “{wordiest}”. "
            "Choose a numeric target, or use logistic regression to predict a class."
        )
    if column.has_at_most(1):
        raise Refusal(
            f"The target “{name}” is {column.values[0]:g} in every row, "
            "so there is nothing to explain. Choose a target that varies."
        )
    require_moderate(data, name, 1)
    return column.values, None


def _classes(name: str, column: Column, wanted: str | None) -> Classes:
    if not column.has_at_most(MAX_LEVELS):
        raise Refusal(
            f"The target “{name}” has more than {MAX_LEVELS} different values, so it is not a set "
            "of classes. Choose another target, or use linear regression."
        )
    levels = list(column.labels.counts)
    if len(levels) == 1:
        raise Refusal(
            f"The target “{name}” has only one class: it is {levels[0]} in every row used. "
            "Logistic regression needs rows of both classes."
        )
    positive = default_positive(column.labels) if wanted is None else _match(wanted, levels)
    if positive is None:
        raise Refusal(f"“{name}” has no class “{wanted}”. Its classes are: {', '.join(levels)}.")
    levels.remove(positive)
    return Classes(positive, levels[0] if len(levels) == 1 else None)


def _match(wanted: str, levels: list[str]) -> str | None:
    def plain(text: str) -> str:
        try:
            return number_label(float(text))
        except ValueError:
            return text.strip().casefold()

    alike = (level for level in levels if plain(level) == plain(wanted))
    return wanted if wanted in levels else next(alike, None)
