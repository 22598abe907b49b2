from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.support import random_problem, sample
from thetalab.core import Descent, compare, fit
from thetalab.core.data.recipe import SCALINGS
from thetalab.core.families.registry import MODELS
from thetalab.core.solvers.rules import Rule
from thetalab.present.words.verdict import fix_label, sentence

HOUSES = {"X": sample("houses").assign(rooms=lambda t: t.bedrooms + 3), "y": "price"}
SIZE = HOUSES | {"features": ["size_sqft"]}
EXAMS = {"X": sample("exams"), "model": "logistic"}
SPLIT = {"X": [1, 2, 3, 4, 5, 6], "y": [0, 0, 0, 1, 1, 1], "model": "logistic"}
RECIPE = {"model", "scaling", "ridge", "degree", "intercept"}
SHAPES = [
    "plain",
    "badly scaled",
    "correlated",
    "dependent",
    "outlier",
    "nearly separable",
    "separable",
]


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


def awkward_table(seed, model, shape, m):
    X, y = random_problem(seed, model, m=m, n=2)
    score = X[:, 0] - np.median(X[:, 0])
    if shape == "badly scaled":
        X = X * [1e4, 1e-3] + [0, 5]
    elif shape == "correlated":
        X[:, 1] = X[:, 0] + 1e-3 * X[:, 1]
    elif shape == "dependent":
        X = np.column_stack([X, X @ [2, -1]])
    elif shape == "outlier":
        X[0, 0] = 1e9
    elif "separable" in shape:
        y = 1.0 * (score > 0)
        if shape == "nearly separable":
            y[np.argsort(score)[m // 2 + 1]] = 0
    return X, y


def run_with(X, y, settings):
    recipe = {name: value for name, value in settings.items() if name in RECIPE}
    problem = fit(X, y, **recipe, steps=0).problem
    start = settings["start"] and tuple(np.resize(settings["start"], problem.coordinates.size))
    rule = Rule(settings["momentum"], settings["batch"])
    return compare(problem, Descent(settings["alpha"], settings["steps"], rule, start))


def what_runs(result):
    descent, problem = result.settings, result.problem
    recipe = replace(problem.recipe, scaling=problem.scaling)
    return recipe, result.alpha, problem.forecast.most_steps(descent), descent.rule, descent.start


@given(
    st.integers(0, 10_000),
    st.sampled_from(SHAPES),
    st.sampled_from([12, 60, 300]),
    st.fixed_dictionaries(
        {
            "model": st.sampled_from(MODELS),
            "scaling": st.sampled_from([None, *SCALINGS]),
            "ridge": st.sampled_from([0, 0, 1e-6, 1, 1000]),
            "degree": st.sampled_from([1, 1, 2, 4]),
            "intercept": st.booleans(),
            "alpha": st.sampled_from([None, 1e-9, 1e-3, 0.03, 0.3, 1, 1.9, 20, 1e6]),
            "steps": st.sampled_from([None, 0, 1, 30, 1000, 20_000]),
            "momentum": st.sampled_from([0, 0, 0.5, 0.9, 0.9999]),
            "batch": st.sampled_from([None, None, 1, 10, 60]),
            "start": st.sampled_from([None, None, (1.0, -2.0), (-300.0, 50.0), (1e20, 1.0)]),
        }
    ),
)
def test_three_presses_of_the_first_fix_end_in_agreement(seed, shape, m, settings):
    X, y = awkward_table(seed, settings["model"], shape, m)
    # The outlier's fourth power is past a double's digits, and is refused.
    assume(np.ptp(y) and (shape, settings["degree"]) != ("outlier", 4))
    result = run_with(X, y, settings)
    for presses in range(4):
        sentence(result)
        for fix in result.fixes:
            assert fix_label(fix, result.problem) and settings | fix.changes != settings
        if result.verdict in ("agree", "not_unique"):
            return
        assert presses < 3
        changes = result.fixes[0].changes
        # As on the page, where another recipe forgets the start.
        settings = settings | ({"start": None} if RECIPE & set(changes) else {}) | changes
        before, result = result, run_with(X, y, settings)
        assert what_runs(result) != what_runs(before)


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("alpha", [1e-4, 0.03, 1, 1e4])
def test_with_batches_no_fix_offers_an_alpha_that_diverges(scaling, alpha):
    result = fit(**SIZE, scaling=scaling, alpha=alpha, batch=10)
    assert result.fixes[0].changes["batch"] is None
    assert all(fix.changes["alpha"] < min(alpha, result.alpha_limit) for fix in result.fixes[1:])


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
    whole, calmer = (fit(**SIZE | {"batch": 4} | fix.changes) for fix in noisy.fixes)
    assert (noisy.verdict, whole.verdict) == ("oscillating", "agree")
    assert calmer.run.cost[-30:].mean() < noisy.run.cost[-30:].mean()
