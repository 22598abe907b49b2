"""The forecast against real runs."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tests import textbook
from tests.support import random_problem, sample
from thetalab.core import Descent, Rule, compare, fit
from thetalab.core.comparison.sweep import classic_alphas, slider_alphas, zone_of
from thetalab.core.comparison.verdict import agreed_at

seeds = st.integers(0, 10_000)


@given(seeds, st.sampled_from(["none", "range", "standard"]), st.sampled_from([0.05, 0.4, 0.97]))
def test_linear_descent_agrees_when_forecast_and_not_much_before(seed, scaling, share):
    problem = fit(*random_problem(seed), scaling=scaling, steps=0).problem
    alpha = share * problem.forecast.hessian_bound.alpha_limit
    needed = int(problem.forecast.steps_needed(alpha))
    assert compare(problem, Descent(alpha, needed)).verdict == "agree"
    assert compare(problem, Descent(alpha, int(0.9 * needed) - 1)).verdict == "unfinished"


@given(seeds)
def test_the_logistic_forecast_is_within_a_factor_of_two(seed):
    result = fit(*random_problem(seed, "logistic", m=100), model="logistic", alpha=0.5)
    assert (
        0.5 < result.problem.forecast.steps_needed(0.5) / agreed_at(result.problem, result.run) < 2
    )


@given(seeds)
def test_descent_grows_just_above_the_limit_and_shrinks_just_below(seed):
    problem = fit(*random_problem(seed), steps=0).problem
    limit = problem.forecast.hessian_bound.alpha_limit
    above, below = (compare(problem, Descent(share * limit, 3000)) for share in (1.01, 0.99))
    assert above.run.cost[-1] > 1e6 * above.run.cost[0]
    assert below.verdict == "agree"


@given(seeds)
def test_logistic_cost_never_rises_below_the_safe_alpha(seed):
    problem = fit(*random_problem(seed, "logistic"), model="logistic", steps=0).problem
    run = compare(problem, Descent(0.999 * problem.forecast.hessian_bound.alpha_limit, 40)).run
    assert np.diff(run.cost).max() < 1e-14


def test_the_slider_holds_round_values_and_every_zone():
    problem = fit(sample("houses"), "price").problem
    alphas = slider_alphas(problem, Descent())
    assert {0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, problem.forecast.automatic_alpha} <= set(
        alphas
    )
    zones = dict.fromkeys(zone_of(problem, alpha) for alpha in alphas)
    assert list(zones) == ["slow", "good", "oscillating", "diverging"]
    assert classic_alphas(problem) == [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0]


@pytest.mark.parametrize(("alpha", "overshoots"), [(0.9, False), (1.1, True)])
def test_the_oscillating_zone_is_where_theta_overshoots(alpha, overshoots):
    result = fit(sample("engel"), "foodexp", alpha=alpha, steps=1)
    assert (zone_of(result.problem, alpha) == "oscillating") == overshoots
    first, best = (s.scaled_coefficients["intercept"] for s in (result.descent, result.exact))
    assert (first > best) == overshoots


def test_a_standardised_quintic_would_take_hundreds_of_millions_of_steps(ex1data1):
    result = fit(*ex1data1, degree=5, scaling="standard", steps=10)
    Z = textbook.scaled_design(ex1data1[0] ** np.arange(1, 6), "standard")
    assert result.problem.forecast.curvature.condition == approx(np.linalg.cond(Z) ** 2)
    assert 1e8 < result.steps_needed < 1e9


@given(seeds, st.sampled_from([0.5, 0.9]), st.sampled_from([0.02, 0.3, 0.95]))
def test_the_forecast_allows_for_momentum(seed, beta, share):
    problem = fit(*random_problem(seed), steps=0).problem
    limit = problem.forecast.hessian_bound.alpha_limit * (1 + beta)
    run = compare(problem, Descent(share * limit, rule=Rule(beta))).run
    assert (
        0.6
        < problem.forecast.steps_needed(share * limit, None, beta) / agreed_at(problem, run)
        < 1.6
    )
    assert compare(problem, Descent(1.02 * limit, rule=Rule(beta))).verdict == "diverged"
    assert zone_of(problem, 0.98 * limit, beta) != zone_of(problem, 1.02 * limit, beta)
