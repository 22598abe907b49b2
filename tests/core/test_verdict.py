import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Descent, compare, fit
from core.recipe import MODELS, SCALINGS
from tests.support import random_problem, sample

HOUSES = {"X": sample("houses").assign(rooms=lambda t: t.bedrooms + 3), "y": "price"}
SIZE = HOUSES | {"features": ["size_sqft"]}
EXAMS = {"X": sample("exams"), "model": "logistic"}
SPLIT = {"X": [1, 2, 3, 4, 5, 6], "y": [0, 0, 0, 1, 1, 1], "model": "logistic"}


@pytest.mark.parametrize(
    ("settings", "verdict", "fix"),
    [
        (SIZE | {"steps": 5}, "unfinished", "steps"),
        (SIZE | {"alpha": 1e-5}, "unfinished", "alpha"),
        (SIZE | {"alpha": 1.99999}, "unfinished", "alpha"),
        (SIZE | {"scaling": "none"}, "unfinished", "scaling"),
        (SIZE | {"degree": 5, "scaling": "standard"}, "unfinished", "scaling"),
        (SIZE | {"alpha": 2.0, "steps": 50}, "oscillating", "alpha"),
        (SIZE | {"alpha": 2.0001, "steps": 1}, "diverged", "alpha"),
        (SIZE | {"alpha": 0.01, "scaling": "none"}, "diverged", "scaling"),
        (SIZE | {"momentum": 0.9, "steps": 2}, "unfinished", "steps"),
        (HOUSES, "not_unique", "drop"),
        (HOUSES | {"features": ["bedrooms"], "degree": 9}, "not_unique", "degree"),
        (EXAMS | {"alpha": 20}, "oscillating", "alpha"),
        (EXAMS | {"scaling": "none"}, "unfinished", "scaling"),
        (SPLIT, "no_finite_optimum", "ridge"),
    ],
)
def test_each_fault_is_named_and_its_fix_brings_agreement(settings, verdict, fix):
    result = fit(**settings)
    assert (result.verdict, result.fixes[0].kind) == (verdict, fix)
    for offered in result.fixes:
        assert fit(**settings | offered.changes).verdict == "agree"


@given(
    st.integers(0, 10_000),
    st.sampled_from(MODELS),
    st.sampled_from(SCALINGS),
    st.sampled_from([None, 1e-6, 0.01, 1, 500]),
    st.sampled_from([None, 1, 200]),
    st.sampled_from([0, 0.9]),
)
def test_following_the_fixes_ends_in_agreement(seed, model, scaling, alpha, steps, momentum):
    X, y = random_problem(seed, model)
    settings = {"scaling": scaling, "alpha": alpha, "steps": steps, "momentum": momentum}
    for _ in range(4):
        result = fit(X * [1, 100, 0.1], y, model=model, **settings)
        settings |= result.fixes[0].changes if result.fixes else {}
    assert result.verdict == "agree"


def test_a_flat_cost_curve_is_not_convergence():
    result = fit(**SIZE, scaling="none", steps=500)
    assert abs(result.run.cost[-1] / result.run.cost[-2] - 1) < 1e-7
    assert result.verdict == "unfinished"


def test_a_large_intercept_does_not_swamp_the_slopes():
    X, y = random_problem(0)
    result = fit(X * [1, 1, 1e-3], y + 1e9, scaling="mean-range", alpha=1, steps=3)
    assert result.descent.scaled_coefficients["intercept"] == pytest.approx(y.mean() + 1e9)
    assert result.verdict == "unfinished"


def test_a_target_that_no_feature_explains_agrees_at_once():
    assert fit([-1, 0, 1, -1, 0, 1], [1, 1, 1, -1, -1, -1]).verdict == "agree"


def test_another_start_on_a_singular_problem_still_finishes():
    problem = fit(**HOUSES).problem
    assert compare(problem, Descent(start=tuple(np.arange(5.0) * 1e4))).verdict == "not_unique"


def test_batch_noise_is_calmed_by_a_smaller_alpha_and_ended_by_whole_batches():
    noisy = fit(**SIZE, batch=4)
    calmer, whole = (fit(**SIZE | {"batch": 4} | fix.changes) for fix in noisy.fixes)
    assert (noisy.verdict, whole.verdict) == ("oscillating", "agree")
    assert calmer.run.cost[-30:].mean() < noisy.run.cost[-30:].mean()
