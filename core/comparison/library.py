"""One call from a table to a comparison."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any, cast

from numpy.typing import ArrayLike

from thetalab.core.base import Finding, Refusal, watching
from thetalab.core.data import (
    Dataset,
    Function,
    Recipe,
    Table,
    column_of,
    dataset_of,
    default_features,
    default_pooled,
    parse_formula,
    parse_terms,
    require_same_order,
    written,
)
from thetalab.core.families import family_of

from .comparison import Comparison, Deferred, compare
from .problem import Problem
from .settings import SETTINGS, descent_of, fields_for


def fit(
    X: Table,
    y: str | ArrayLike | None = None,
    *,
    formula: str | None = None,
    features: Sequence[str] | None = None,
    model: str = "linear",
    functions: Iterable[tuple[Function, str]] = (),
    terms: Iterable[str] | None = None,
    references: Mapping[str, object] | Iterable[tuple[str, object]] = (),
    pooled: Iterable[str] | None = None,
    where: Iterable[str] = (),
    test: "float | Table | None" = None,
    test_where: str | None = None,
    positive: str | float | None = None,
    progress: Callable[[int, int], object] | None = None,
    **settings: Any,
) -> Comparison:
    """Fit by gradient descent and exactly, and judge whether the two agree.

    Descent runs when its result is first asked for, or at once if `progress` is to follow it.
    `X` is an array, a DataFrame or a mapping of columns. `y` is the target's values or the name of
    its column. A `formula` names both. docs/library.md lists the settings.
    Whatever is None is chosen automatically. Bad input raises `Refusal`.
    """
    if unknown := settings.keys() - SETTINGS.keys():
        raise TypeError(f"fit() has no setting {min(unknown)!r}. See docs/library.md.")
    settings = {name: value for name, value in settings.items() if value is not None}
    dataset = dataset_of(X)
    notes: tuple[Finding, ...] = ()
    if formula is None and isinstance(y, str) and "~" in y and y not in dataset.columns:
        y, formula = None, y
    if formula is not None:
        said = parse_formula(formula, dataset).changes
        if y is not None and (not isinstance(y, str) or dataset.named(y) != said["target"]):
            raise Refusal(f"The formula's target is “{said['target']}”. Give no other.")
        y, terms = said["target"], said["terms"] if terms is None else terms
        features = said["features"] if features is None else features
        settings["intercept"] = said["intercept"] and settings.get("intercept", True)
        settings["log_target"] = said["log_target"] or settings.get("log_target", False)
    if y is None or isinstance(y, str):
        target = family_of(model).target.default(dataset) if y is None else dataset.named(y)
        if features is None:
            features, notes = default_features(dataset, target, settings.get("fill", False))
            pooled = default_pooled(dataset, features) if pooled is None else pooled
    else:
        require_same_order(X, y)
        # X apart from y is already a choice of features.
        features = tuple(dataset.columns) if features is None else features
        target = "y"
        while target in dataset.columns:
            target += "′"
        columns = Dataset.of({**dataset.columns, target: column_of(y)}).columns
        dataset = replace(dataset, columns=columns)
    products = (p for text in _several(terms) for p in parse_terms(text, dataset.named))
    share = float(test) if isinstance(test, Real) else 0.0
    recipe = Recipe(
        target=target,
        features=tuple(map(dataset.named, _several(features))),
        terms=tuple(map(written, products)),
        references=tuple((dataset.named(n), str(level)) for n, level in dict(references).items()),
        pooled=tuple(map(dataset.named, _several(pooled))),
        where=_several(where),
        test=share,
        test_where=test_where,
        model=model,
        functions=tuple((function, dataset.named(name)) for function, name in functions),
        positive=positive
        if positive is None or isinstance(positive, str)
        else str(float(positive)),
        **fields_for(Recipe, settings),
    )
    descent = descent_of(settings)
    found = compare(Problem.of(dataset, recipe), descent, notes)
    if progress:
        with watching(lambda now: now.task == "descent" and progress(now.done, now.total)):
            found = replace(found, deferred=Deferred(found.run))
    if test is None or isinstance(test, Real):
        return found
    return found.tested_on(dataset_of(cast(Table, test)), "another table")


def _several(items: Iterable[str] | None) -> tuple[str, ...]:
    return (items,) if isinstance(items, str) else () if items is None else tuple(items)
