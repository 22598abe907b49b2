import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tests import textbook
from tests.support import random_problem, values
from thetalab.core import Descent, Rule, compare, fit
from thetalab.core.base.arrays import row_blocks
from thetalab.core.comparison.comparison import runs_of
from thetalab.core.data.recipe import SCALINGS
from thetalab.core.families.registry import MODELS

seeds = st.integers(0, 10_000)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("scaling", SCALINGS)
@given(seeds, st.sampled_from([0, 0.5, 30]), st.booleans(), st.integers(1, 3))
def test_iterates_equal_the_textbook_loop(model, scaling, seed, ridge, intercept, degree):
    X, y = random_problem(seed, model, n=2)
    problem = {"model": model, "ridge": ridge, "intercept": intercept}
    result = fit(X, y, scaling=scaling, degree=degree, steps=70, **problem)
    terms = np.hstack([X**power for power in range(1, degree + 1)])
    Z = textbook.scaled_design(terms, scaling, intercept)
    path = textbook.iterates(Z, y, result.alpha, 70, scaling == "whiten", **problem)[
        result.run.steps
    ]
    ours = result.run.theta @ result.problem.coordinates.to_scaled.T
    assert ours == approx(path, abs=1e-9 * np.abs(path).max())
    assert result.run.cost == approx([textbook.cost(Z, y, theta, **problem) for theta in path])


@pytest.mark.parametrize("model", MODELS)
def test_rows_in_several_blocks_give_the_textbook_iterates(model):
    X, y = random_problem(1, model, m=400_001)
    assert len(row_blocks(len(X), 4)) > 2
    result = fit(X, y, model=model, alpha=0.1, steps=20, scaling="mean-range")
    path = textbook.iterates(textbook.scaled_design(X, "mean-range"), y, 0.1, 20, model=model)
    assert result.run.theta == approx(path, rel=1e-10)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(("momentum", "batch"), [(0.9, None), (0, 1), (0, 16), (0.5, 7)])
def test_momentum_and_batches_equal_their_textbook_loops(model, momentum, batch):
    X, y = random_problem(2, model)
    result = fit(
        X, y, model=model, alpha=0.02, steps=40, ridge=2, momentum=momentum, batch=batch, seed=5
    )
    Z, theta, velocity = textbook.scaled_design(X, "standard"), np.zeros(4), 0
    random, size, batches = np.random.default_rng(5), batch or 60, []
    for _ in range(40):
        batches = batches or np.split(random.permutation(60), range(size, 60, size))
        slope = textbook.gradient(Z, y, theta, model, ridge=2, rows=batches.pop(0))
        velocity = momentum * velocity + slope
        theta = theta - 0.02 * velocity
    assert values(result.descent.scaled_coefficients) == approx(theta, rel=1e-10)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("rule", [Rule(), Rule(momentum=0.5), Rule(batch=8)])
def test_a_sweep_equals_its_runs_made_one_at_a_time(model, rule):
    problem, alphas = fit(*random_problem(3, model), model=model).problem, [0.03, 0.3, 1.0]
    for run, alpha in zip(runs_of(problem, Descent(rule=rule), alphas), alphas, strict=True):
        alone = compare(problem, Descent(alpha, rule=rule)).run
        assert run.steps.tolist() == alone.steps.tolist()
        assert run.theta == approx(alone.theta, rel=1e-8, abs=1e-12)


@given(seeds, st.sampled_from([0, 3]))
def test_whitening_lands_in_one_step(seed, ridge):
    result = fit(*random_problem(seed), degree=3, scaling="whiten", ridge=ridge, alpha=1, steps=1)
    assert result.verdict == "agree"


def test_an_easy_problem_still_shows_a_few_dozen_steps():
    assert 24 <= fit(*random_problem(0, n=1)).descent.steps <= 60


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("alpha", [1e3, 1e150, 1e308])
@pytest.mark.parametrize("steps", [None, 3, 100_000])
def test_divergence_is_a_finite_result(model, alpha, steps):
    result = fit(*random_problem(0, model), model=model, alpha=alpha, steps=steps, ridge=1)
    assert result.verdict == "diverged"
    assert np.isfinite([*values(result.descent.coefficients), *result.run.cost]).all()


def test_progress_can_stop_a_long_run():
    def stop(step, most):
        raise InterruptedError(step, most)

    with pytest.raises(InterruptedError) as stopped:
        fit(*random_problem(0), steps=1_000_000, progress=stop)
    assert stopped.value.args[0] < stopped.value.args[1] == 1_000_000
