"""The kinds of target: which columns can be one, which is the likeliest, and its y."""

import numpy as np

from thetalab.core.base import MAX_CLASSES, MAX_LEVELS, Refusal, Vector
from thetalab.core.data import (
    MANY_LEVELS,
    Column,
    Dataset,
    Labels,
    Numbers,
    Recipe,
    is_identifier,
    level_named,
    match_level,
)

from .classes import Classes, SeveralClasses, TwoClasses
from .terms import Variable, require_domain, require_moderate

FEW_CODES = 10
NOT_CLASSES = "counts or measurements, not classes"
AFFIRMATIVE = ("1", "true", "yes", "y", "t", "ja", "oui", "sí", "si", "是")


class NumericTarget:
    def candidates(self, dataset: Dataset) -> list[str]:
        return [name for name, column in dataset.columns.items() if isinstance(column, Numbers)]

    def is_natural(self, column: Column) -> bool:
        return isinstance(column, Numbers)

    def default(self, dataset: Dataset) -> str:
        def measures(name: str) -> bool:
            column = dataset.numbers(name)
            return not (
                column.dates or 2 * column.gaps > len(dataset) or is_identifier(name, column)
            )

        if not (names := self.candidates(dataset)):
            raise Refusal("No column holds numbers, and linear regression needs a numeric target.")
        filled = [name for name in names if dataset[name].gaps < len(dataset)] or names
        return next(filter(measures, reversed(filled)), filled[-1])

    def read(self, whole: Dataset, used: Dataset, recipe: Recipe) -> tuple[Vector, Classes | None]:
        name, column = recipe.target, used[recipe.target]
        if recipe.positive is not None:
            raise Refusal("A positive class is for logistic regression. Choose that model too.")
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
        require_moderate(used, name, 1)
        if not recipe.log_target:
            return column.values, None
        require_domain(used, logarithm := Variable(name, "ln"), "Fit the target itself")
        return logarithm.read(used), None


class ClassTarget:
    def candidates(self, dataset: Dataset) -> list[str]:
        columns = dataset.columns.items()
        return [name for name, c in columns if c.has_at_most(MANY_LEVELS) and holds_classes(c)]

    def is_natural(self, column: Column) -> bool:
        return column.has_at_most(2)

    def default(self, dataset: Dataset) -> str:
        names, last = self.candidates(dataset), list(dataset.columns)[-1]
        if not names:
            held = (
                f"more than {MANY_LEVELS} labels" if holds_classes(dataset[last]) else NOT_CLASSES
            )
            raise Refusal(
                "Logistic regression needs a target with classes, such as 0 and 1 or yes and no, "
                f"and no column has them: “{last}” holds {held}. Use linear regression for numbers."
            )
        two_valued = [name for name in names if len(dataset[name].labels.counts) == 2]
        # Away from the last column, a yes-or-no column is a likelier outcome than, say, sex.
        outcomes = [
            name
            for name in two_valued
            if name == last or default_positive(dataset[name].labels).casefold() in AFFIRMATIVE
        ]
        return (outcomes or two_valued or names)[-1]

    def read(self, whole: Dataset, used: Dataset, recipe: Recipe) -> tuple[Vector, Classes | None]:
        name = recipe.target
        if recipe.log_target:
            raise Refusal("A log target is for linear regression: classes have no logarithm.")
        # One value of a measurement against the rest is a model only if the user asks for it.
        if recipe.positive is None and not holds_classes(whole[name]):
            naming = ", or name the positive class" * whole[name].has_at_most(MAX_LEVELS)
            raise Refusal(
                f"The target “{name}” holds {NOT_CLASSES}. "
                f"Use linear regression, or choose another target{naming}."
            )
        classes = _classes(name, used[name], recipe)
        return classes.codes(used[name].labels), classes


TargetKind = NumericTarget | ClassTarget


def holds_classes(column: Column) -> bool:
    """Labels, two values or a few whole-number codes that recur: not counts or measurements."""
    if isinstance(column, Labels) or column.has_at_most(2):
        return True
    if column.dates or not column.has_at_most(MAX_CLASSES):
        return False
    values = column.values[~column.missing]
    codes, counts = np.unique(values, return_counts=True)
    # Counts and measurements thin out at their ends.
    if len(codes) > FEW_CODES and 5 * counts.min() < counts.mean():
        return False
    # The more codes there are, the more often each must recur.
    return bool(np.all(codes == codes.round())) and len(values) / len(codes) >= len(codes) - 1


def is_fitted_whole(column: Column) -> bool:
    """Whether softmax fits its classes, unless a positive one is named."""
    return 2 < len(column.labels.counts) <= MAX_CLASSES


def default_positive(classes: Labels) -> str:
    levels = list(classes.counts)
    return next((level for level in levels if level.casefold() in AFFIRMATIVE), levels[-1])


def _classes(name: str, column: Column, recipe: Recipe) -> Classes:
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
    if (wanted := recipe.positive) is None and is_fitted_whole(column):
        reference = dict(recipe.references).get(name, levels[0])
        return SeveralClasses(
            tuple(levels), level_named(reference, name, levels, " in the fitted rows")
        )
    positive = default_positive(column.labels) if wanted is None else match_level(wanted, levels)
    if positive is None:
        raise Refusal(f"“{name}” has no class “{wanted}”. Its classes are: {', '.join(levels)}.")
    levels.remove(positive)
    return TwoClasses(positive, levels[0] if len(levels) == 1 else None)
