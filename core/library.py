"""One call from a table to a comparison."""

from collections.abc import Iterable, Sequence

from numpy.typing import ArrayLike

from .comparison import Comparison, compare
from .dataset import Dataset
from .defaults import default_features, default_target
from .descent import Descent, Progress
from .findings import Finding
from .inputs import Table, column_of, dataset_of
from .problem import Problem
from .recipe import Function, ModelKind, Recipe, Scaling
from .rules import Rule


def fit(
    X: Table,
    y: str | ArrayLike | None = None,
    *,
    features: Sequence[str] | None = None,
    model: ModelKind = "linear",
    degree: int = 1,
    interactions: bool = False,
    functions: Iterable[tuple[Function, str]] = (),
    intercept: bool = True,
    positive: str | float | None = None,
    scaling: Scaling | None = None,
    ridge: float = 0.0,
    alpha: float | None = None,
    steps: int | None = None,
    momentum: float = 0.0,
    batch: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Comparison:
    """Fit by gradient descent and exactly, and judge whether the two agree.

    `X` is an array, a DataFrame or a mapping of columns. `y` is the target's values or the name of
    its column. Whatever is None is chosen automatically. Bad input raises `Refusal`.
    """
    dataset = dataset_of(X)
    notes: tuple[Finding, ...] = ()
    if y is None or isinstance(y, str):
        target = default_target(dataset, model) if y is None else dataset.named(y)
        if features is None:
            features, notes = default_features(dataset, target)
    else:
        # X apart from y is already a choice of features.
        features = tuple(dataset.columns) if features is None else features
        target = "y"
        while target in dataset.columns:
            target += "′"
        dataset = Dataset.of({**dataset.columns, target: column_of(y)})
    recipe = Recipe(
        target=target,
        features=tuple(map(dataset.named, [features] if isinstance(features, str) else features)),
        model=model,
        degree=degree,
        interactions=interactions,
        functions=tuple((function, dataset.named(name)) for function, name in functions),
        intercept=intercept,
        positive=_class_name(positive),
        scaling=scaling,
        ridge=ridge,
    )
    descent = Descent(alpha, steps, Rule(momentum, batch, seed))
    return compare(Problem.of(dataset, recipe), descent, notes, progress)


def _class_name(positive: str | float | None) -> str | None:
    return positive if positive is None or isinstance(positive, str) else str(float(positive))
