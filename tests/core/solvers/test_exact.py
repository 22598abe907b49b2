import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tests import textbook
from tests.support import random_problem, values
from thetalab.core import fit
from thetalab.core.data.recipe import SCALINGS
from thetalab.core.families.registry import MODELS

seeds = st.integers(0, 10_000)


@given(seeds, st.sampled_from(MODELS), st.booleans(), st.sampled_from(SCALINGS))
def test_coefficients_and_errors_match_statsmodels(seed, model, intercept, scaling):
    X, y = random_problem(seed, model)
    design = sm.add_constant(X) if intercept else X
    peer = sm.OLS(y, design).fit() if model == "linear" else sm.Logit(y, design).fit(disp=0)
    result = fit(X, y, model=model, intercept=intercept, scaling=scaling, steps=0)
    assert values(result.exact.coefficients) == approx(peer.params, rel=1e-8)
    assert values(result.standard_errors) == approx(peer.bse, rel=1e-7)
    assert result.exact.predict(X) == approx(peer.predict(design))
    if model == "linear":
        assert result.exact.metrics["r2"] == approx(peer.rsquared)


@given(seeds, st.sampled_from(MODELS), st.sampled_from(SCALINGS), st.sampled_from([1e-6, 1, 1e4]))
def test_with_ridge_the_textbook_gradient_vanishes_at_the_answer(seed, model, scaling, ridge):
    X, y = random_problem(seed, model)
    result = fit(X, y, model=model, scaling=scaling, ridge=ridge, steps=0)
    Z, theta = textbook.scaled_design(X, scaling), values(result.exact.scaled_coefficients)
    assert textbook.gradient(Z, y, theta, model, ridge) == approx(0, abs=1e-11)


@given(seeds, st.sampled_from(SCALINGS), st.booleans())
def test_a_singular_fit_is_the_least_norm_one_in_scaled_units(seed, scaling, intercept):
    X, y = random_problem(seed)
    X = np.column_stack([X, 2 * X[:, 0] - X[:, 2] + 5 * intercept])
    result = fit(X, y, scaling=scaling, intercept=intercept)
    least = np.linalg.pinv(textbook.scaled_design(X, scaling, intercept), 1e-10) @ y
    assert values(result.exact.scaled_coefficients) == approx(least, abs=1e-9)
    estimable = [term for term, error in result.standard_errors.items() if error]
    assert estimable == ["x2"]


def test_categories_and_their_interactions_match_a_formula():
    X, y = random_problem(4, n=2)
    frame = pd.DataFrame({"a": X[:, 0], "g": np.resize(["u", "w", "v"], 60), "y": y})
    peer = sm.OLS.from_formula("y ~ a * g", frame).fit().params
    ours = fit(frame, "y", interactions=True).exact.coefficients
    names = {"Intercept": "intercept", "g[T.v]": "g=v", "g[T.w]": "g=w"}
    names |= {"a:g[T.v]": "a*g=v", "a:g[T.w]": "a*g=w"}
    assert ours == approx(peer.rename(names).to_dict())


def test_function_terms_fit_their_functions():
    x = np.linspace(1, 9, 30)
    terms = [("sqrt", "x1"), ("ln", "x1"), ("inverse", "x1")]
    result = fit(x, 1 + 2 * x + 3 * np.sqrt(x) - 4 * np.log(x) + 5 / x, functions=terms)
    wanted = {"intercept": 1, "x1": 2, "sqrt(x1)": 3, "ln(x1)": -4, "1/x1": 5}
    assert result.exact.coefficients == approx(wanted)
    assert result.verdict == "agree"


@pytest.mark.parametrize("degree", [3, 8])
def test_powers_of_a_calendar_year_agree(degree):
    year = np.arange(1990.0, 2030)
    y = np.sin(year / 7)
    result = fit(year, y, degree=degree)
    assert result.verdict == "agree"
    assert result.exact.predict(year) == approx(np.polynomial.Chebyshev.fit(year, y, degree)(year))


@pytest.mark.parametrize("ridge", [0, 50])
def test_a_long_logistic_table_gets_the_same_answer_from_its_head_start(ridge):
    X, y = random_problem(0, "logistic", m=400_000)
    result = fit(X, y, model="logistic", ridge=ridge, steps=0)
    Z, theta = textbook.scaled_design(X, "standard"), values(result.exact.scaled_coefficients)
    assert textbook.gradient(Z, y, theta, "logistic", ridge) == approx(0, abs=1e-13)
    if not ridge:
        assert values(result.standard_errors) == approx(
            sm.Logit(y, sm.add_constant(X)).fit(disp=0).bse, rel=1e-8
        )


@pytest.mark.parametrize("rows", [[1], [0, 5, 10], range(0, 20_000, 3)])
def test_a_head_start_does_not_hide_separation(rows):
    X, y = random_problem(0, "logistic", m=20_000)
    flag = np.isin(np.arange(20_000), rows)
    result = fit(np.column_stack([X, flag]), np.where(flag, 1, y), model="logistic", steps=0)
    assert (result.verdict, result.findings[0].columns) == ("no_finite_optimum", ("x4",))


@pytest.mark.parametrize("features", [range(14), range(13, -1, -1), range(13)])
@pytest.mark.parametrize("order", "CF")
def test_a_long_array_gives_the_same_fit_in_either_layout(order, features):
    X, y = random_problem(0, m=5_001, n=14)
    names = [f"x{j + 1}" for j in features]
    result = fit(np.asarray(X + 1e4, order=order), y, features=names, steps=0)
    chosen = X[:, features] + 1e4
    peer = sm.OLS(y, sm.add_constant(chosen)).fit()
    assert values(result.exact.coefficients) == approx(peer.params, rel=1e-9)
    assert values(result.standard_errors) == approx(peer.bse, rel=1e-9)
