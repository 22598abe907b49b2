"""Ten-fold validation of degrees 1 to 10 on 100,000 rows, against a scikit-learn pipeline."""

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from thetalab.core import Recipe, dataset_of
from thetalab.core.comparison import fold_rows
from thetalab.core.evaluation import against_degree
from thetalab.core.families import design_of

from .timing import seconds, timed, times

M = 100_000


def table() -> list[list[str]]:
    random = np.random.default_rng(0)
    x = random.uniform(-2, 2, M)
    y = np.sin(2 * x) + random.normal(0, 0.3, M)
    dataset, recipe = dataset_of({"x": x, "y": y}), Recipe("y", ("x",))
    folds = [
        (np.delete(np.arange(M), rows), rows)
        for rows in fold_rows(design_of(dataset, recipe), 10, 0)
    ]

    def peer(degree: int) -> float:
        pipeline = make_pipeline(
            PolynomialFeatures(degree, include_bias=False), StandardScaler(), LinearRegression()
        )
        scores = cross_val_score(
            pipeline, x[:, None], y, cv=folds, scoring="neg_mean_squared_error"
        )
        return np.sqrt(-scores.mean())

    slow, theirs = timed(lambda: [peer(degree) for degree in range(1, 11)])
    fast, curve = timed(lambda: against_degree(dataset, recipe))
    np.testing.assert_allclose(curve.held_out, theirs, rtol=1e-8)
    return [
        ["scikit-learn", "Theta Lab", "Speed-up"],
        [seconds(slow), seconds(fast), times(slow / fast)],
    ]
