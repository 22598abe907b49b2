"""How long the held-out line, the suggestions and Improve take as tables grow."""

import numpy as np

from thetalab.core import Problem, Recipe, dataset_of
from thetalab.core.comparison import held_out
from thetalab.core.search import improve, suggest

from .timing import seconds, timed


def row(model: str, m: int) -> list[str]:
    random = np.random.default_rng()
    X = random.normal(size=(m, 15)) + random.normal(size=(m, 1))
    z = X @ random.normal(0, 0.3, 15) + X[:, 0] * X[:, 1] / 2 + np.abs(X[:, 2]) + (X[:, 3] > 1) - 2
    y = z + random.normal(size=m) if model == "linear" else z + random.logistic(size=m) > 0
    columns = {f"x{j}": values.copy() for j, values in enumerate(X.T)}
    dataset, recipe = dataset_of({**columns, "y": y}), Recipe("y", tuple(columns), model)
    # Each starts from the table, since a problem keeps what has been worked out for it.
    work = (lambda problem: problem.exact, held_out, suggest, improve)
    took = (timed(lambda w=w: w(Problem.of(dataset, recipe)))[0] for w in work)
    return [f"{model}, {m:,} × 15", *map(seconds, took)]


def table() -> list[list[str]]:
    body = [row(model, m) for model in ("linear", "logistic") for m in (1_000, 20_000, 1_000_000)]
    return [["Table", "Exact fit", "Held-out error", "Suggestions", "Improve"], *body]
