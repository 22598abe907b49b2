"""The numbers of Andrew Ng's exercises."""

import numpy as np
import pytest
from pytest import approx

from tests.support import course_table, reference_json, values
from thetalab.core import fit


def expected(name):
    return reference_json("course/expected.json")[name]


@pytest.mark.parametrize("name", ["ex1data1", "ex1data2", "ex2data1"])
def test_exact_fit_and_cost_at_zero(name):
    want = expected(name)
    result = fit(*course_table(name), model=want["kind"])
    assert result.verdict == "agree"
    assert result.run.cost[0] == approx(want["cost_at_zero"], rel=1e-12)
    assert values(result.exact.coefficients) == approx(want["exact"]["theta"], rel=1e-11)
    assert values(result.standard_errors) == approx(want["exact"]["standard_errors"], rel=1e-10)
    assert result.exact.cost == approx(want["exact"]["cost"], rel=1e-12)
    score = "r2" if want["kind"] == "linear" else "accuracy"
    assert result.exact.metrics[score] == approx(want["exact"][score], rel=1e-12)


def test_unscaled_descent_after_1500_steps(ex1data1):
    want = expected("ex1data1")
    result = fit(*ex1data1, alpha=0.01, steps=1500, scaling="none")
    assert values(result.descent.coefficients) == approx(
        want["gradient_descent"]["theta"], rel=1e-12
    )
    assert result.descent.cost == approx(want["gradient_descent"]["cost"], rel=1e-12)
    assert result.verdict == "unfinished"
    elsewhere = result.problem.objective.cost(np.array([[-1.0, 2.0]]))
    assert elsewhere[0] == approx(want["cost_at_minus1_2"], rel=1e-12)


def test_standardised_descent_after_400_steps():
    want = expected("ex1data2")
    result = fit(*course_table("ex1data2"), alpha=0.01, steps=400)
    descent = want["gradient_descent"]
    assert values(result.descent.scaled_coefficients) == approx(descent["theta"], rel=1e-11)
    assert result.descent.cost == approx(descent["cost"], rel=1e-12)
    assert result.descent.predict([[1650, 3]])[0] == approx(descent["prediction_1650_3"], rel=1e-12)
    assert result.exact.predict([[1650, 3]])[0] == approx(want["prediction"]["value"], rel=1e-12)


@pytest.mark.parametrize("name", ["ex1data1", "ex1data2"])
@pytest.mark.parametrize(("scaling", "key"), [("none", "raw"), ("standard", "zscore_sample_std")])
def test_alpha_limit(name, scaling, key):
    result = fit(*course_table(name), scaling=scaling, steps=1)
    assert result.alpha_limit == approx(expected(name)["alpha_limit"][key], rel=1e-11)


def test_logistic_gradient_and_probability():
    want = expected("ex2data1")
    result = fit(*course_table("ex2data1"), model="logistic", scaling="none", steps=1)
    assert result.run.direction[0] == approx(want["gradient_at_zero"], rel=1e-12)
    assert result.exact.predict([[45, 85]])[0] == approx(
        want["prediction"]["probability"], rel=1e-11
    )


def test_regularised_ring():
    want = expected("ex2data2")["exact"]
    terms = {"model": "logistic", "degree": 6, "interactions": True}
    result = fit(*course_table("ex2data2"), **terms, ridge=1, scaling="none")
    assert result.verdict == "agree"
    assert values(result.exact.coefficients) == approx(want["theta"], rel=1e-10)
    assert result.exact.cost == approx(want["cost"], rel=1e-12)
    assert result.exact.metrics == approx({name: want[name] for name in ("log_loss", "accuracy")})


def test_huge_coefficients_are_not_mistaken_for_separation():
    result = fit(*course_table("ex2data2"), model="logistic", degree=6, interactions=True, steps=5)
    assert np.abs(values(result.exact.coefficients)).max() > 4000


def test_a_large_alpha_oscillates():
    assert fit(*course_table("ex2data1"), model="logistic", alpha=30).verdict == "oscillating"
