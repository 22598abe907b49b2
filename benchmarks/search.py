"""The searched model against boosted trees, on every fourth row of each public table."""

import time
import warnings

import numpy as np
from interpret.glassbox import ExplainableBoostingClassifier, ExplainableBoostingRegressor
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from tests.support import REFERENCE
from thetalab.core import Problem, Recipe, dataset_of
from thetalab.core.comparison import actual_values, exact_solution
from thetalab.core.data import default_pooled
from thetalab.core.search import improve

from .real_tables import TABLES, RealTable
from .timing import seconds, times

PEERS = {
    "linear": (HistGradientBoostingRegressor, ExplainableBoostingRegressor),
    "logistic": (HistGradientBoostingClassifier, ExplainableBoostingClassifier),
}


def measure(real: RealTable) -> list[float]:
    """The errors of the plain model, ours and EBM over the trees', then our time and EBM's."""
    frame = real.frame()
    aside, features = np.arange(len(frame)) % 4 == 3, tuple(frame.columns[:-1])
    train, test = dataset_of(frame[~aside]), dataset_of(frame[aside])
    recipe = Recipe(real.target, features, real.model, pooled=default_pooled(train, features))

    started = time.perf_counter()
    plain = Problem.of(train, recipe)
    outcome = improve(plain).outcome
    durations = [time.perf_counter() - started]
    models = (plain, outcome.problem if outcome else plain)
    predictions = [exact_solution(problem).model.predict(test) for problem in models]

    X, y = (
        frame[list(features)],
        actual_values(dataset_of(frame), real.target, plain.design.classes),
    )
    for peer in PEERS[real.model]:
        started = time.perf_counter()
        model = peer().fit(X[~aside], y[~aside])
        durations.append(time.perf_counter() - started)
        linear = real.model == "linear"
        predictions.append(
            model.predict(X[aside]) if linear else model.predict_proba(X[aside])[:, 1]
        )

    # A level that no fitted row has gets no prediction from us, so no model is scored on its rows.
    scored, family = ~np.isnan(predictions).any(axis=0), plain.family
    losses = (family.prediction_loss(h[scored], y[aside][scored]).mean() for h in predictions)
    usual, ours, trees, ebm = map(family.error, losses)
    return [usual / trees, ours / trees, ebm / trees, durations[0], durations[2]]


def table() -> list[list[str]] | None:
    if not (REFERENCE / "real").exists():
        return None
    with warnings.catch_warnings(action="ignore"):
        found = {name: measure(real) for name, real in TABLES.items()}
    for model in PEERS:
        own = [found[name] for name, real in TABLES.items() if real.model == model]
        found[f"**Geometric mean, {model}**"] = np.exp(np.log(own).mean(axis=0))
    head = ["Table", "Plain", "Improved", "EBM", "Our time", "EBM's over ours"]
    return [head] + [
        [name, *(f"{ratio:.2f}" for ratio in row[:3]), seconds(row[3]), times(row[4] / row[3])]
        for name, row in found.items()
    ]
