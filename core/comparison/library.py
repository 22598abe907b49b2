"""One call from a table to a comparison."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from thetalab.core.base import Finding, watching
from thetalab.core.data import (
    Dataset,
    Function,
    Recipe,
    Table,
    column_of,
    dataset_of,
    default_features,
)
from thetalab.core.families import family_of

from .comparison import Comparison, compare
from .problem import Problem
from .settings import SETTINGS, descent_of, fields_for


def fit(
    X: Table,
    y: str | ArrayLike | None = None,
    *,
    features: Sequence[str] | None = None,
    model: str = "linear",
    functions: Iterable[tuple[Function, str]] = (),
    positive: str | float | None = None,
    progress: Callable[[int, int], object] | None = None,
    **settings: Any,
) -> Comparison:
    """Fit by gradient descent and exactly, and judge whether the two agree.

    `X` is an array, a DataFrame or a mapping of columns. `y` is the target's values or the name of
    its column. The settings are degree, interactions, intercept, scaling, ridge, alpha, steps,
    momentum, batch and seed. Whatever is None is chosen automatically. Bad input raises `Refusal`.
    """
    if unknown := settings.keys() - SETTINGS.keys():
        raise TypeError(f"fit() has no setting {min(unknown)!r}. It has: {', '.join(SETTINGS)}.")
    dataset = dataset_of(X)
    notes: tuple[Finding, ...] = ()
    if y is None or isinstance(y, str):
        target = family_of(model).target.default(dataset) if y is None else dataset.named(y)
        if features is None:
            features, notes = default_features(dataset, target)
    else:
        # X apart from y is already a choice of features.
        features = tuple(dataset.columns) if features is None else features
        target = "y"
        while target in dataset.columns:
            target += "′"
        columns = Dataset.of({**dataset.columns, target: column_of(y)}).columns
        dataset = replace(dataset, columns=columns)
    recipe = Recipe(
        target=target,
        features=tuple(map(dataset.named, [features] if isinstance(features, str) else features)),
        model=model,
        functions=tuple((function, dataset.named(name)) for function, name in functions),
        positive=positive
        if positive is None or isinstance(positive, str)
        else str(float(positive)),
        **fields_for(Recipe, settings),
    )
    descent = descent_of(settings)
    problem = Problem.of(dataset, recipe)
    if progress is None:
        return compare(problem, descent, notes)
    with watching(lambda now: now.task == "descent" and progress(now.done, now.total)):
        return compare(problem, descent, notes)
