"""Which columns are classes."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

from tests.support import values
from thetalab.core import Refusal, fit
from thetalab.core.data.inputs import dataset_of
from thetalab.core.families.registry import family_of

RANDOM = np.random.default_rng(0)
MEASUREMENTS = {
    "successes": [3, 9, 14, 22, 29, 35, 36, 41],
    "successes with ties": [0, 0, 1, 3, 4, 5, 5, 5],
    "many counts": RANDOM.poisson(12, 500),
    "shares": np.resize([0, 0.25, 0.5, 1], 80),
    "lengths": RANDOM.normal(size=300),
}
CLASSES = {
    "two numbers": np.resize([0.5, 2.5, 2.5], 6),
    "three codes": np.resize([1, 2, 3], 6),
    "grades": RANDOM.binomial(6, 0.5, 200) + 3,
}


@pytest.mark.parametrize("y", MEASUREMENTS.values(), ids=MEASUREMENTS)
def test_counts_and_measurements_are_not_classes(y):
    table = {"x": np.sin(np.arange(len(y))), "out": y}
    assert family_of("logistic").target.candidates(dataset_of(table)) == []
    for target in ("out", None):
        with pytest.raises(Refusal, match="“out” holds counts or measurements, not classes"):
            fit(table, target, model="logistic")


@pytest.mark.parametrize("y", CLASSES.values(), ids=CLASSES)
def test_two_numbers_and_recurring_codes_are_classes(y):
    table = {"out": y, "x": np.sin(np.arange(len(y)))}
    assert family_of("logistic").target.default(dataset_of(table)) == "out"
    assert fit(table, model="logistic", steps=0).problem.design.classes


def test_a_named_count_stands_against_the_rest():
    y = MEASUREMENTS["many counts"]
    x = np.sin(np.arange(len(y)))
    result = fit(x, y, model="logistic", positive=12, steps=0)
    want = sm.Logit(y == 12, sm.add_constant(x)).fit(disp=False)
    assert values(result.exact.coefficients) == approx(want.params)
