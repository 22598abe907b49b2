"""One huge value must not drown the others."""

from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy.optimize import brentq
from scipy.special import expit

from tests.core.solvers.test_accuracy import rational_fit
from tests.support import random_problem, values
from thetalab.core import Refusal, fit
from thetalab.present.words.verdict import sentence

HUGE = [1e7, 1e9, -1e10, 1e12, -1e13, 1e15, -1e15]
X8, Y8 = np.arange(1, 9) + 0.1, np.array([0, 0, 1, 0, 1, 0, 1, 1])


def logistic(X, y, **settings):
    return fit(X, y, model="logistic", steps=0, **settings)


@pytest.mark.parametrize("scaling", ["none", "standard", "whiten"])
@pytest.mark.parametrize("huge", HUGE)
def test_a_far_row_on_its_own_side_leaves_the_fit_of_the_others(huge, scaling):
    result = logistic([*X8, huge], [*Y8, huge > 0], scaling=scaling)
    peer = sm.Logit(Y8, sm.add_constant(X8)).fit(disp=False)
    assert values(result.exact.coefficients) == approx(peer.params, rel=1e-9)
    assert values(result.standard_errors) == approx(peer.bse, rel=1e-5)
    assert result.exact.predict(X8) == approx(peer.predict())
    assert "in row 9" in sentence(result)


@pytest.mark.parametrize("huge", [*HUGE, 1e30])
def test_a_far_row_on_the_wrong_side_flattens_the_slope(huge):
    x, y = np.append(X8, huge), np.append(Y8, huge < 0)

    def scores(intercept, far_logit):
        z = intercept + far_logit * x / huge
        return np.where(y, expit(-z), -expit(z))

    def intercept(far_logit):
        return brentq(lambda b: scores(b, far_logit).sum(), -200, 200, xtol=1e-15)

    far_logit = brentq(lambda t: scores(intercept(t), t) @ x, -100, 100, xtol=1e-12)
    ours = logistic(x, y).exact.coefficients
    assert ours["x1"] == approx(far_logit / huge, rel=1e-9, abs=0)
    assert ours["intercept"] == approx(intercept(far_logit), abs=1e-14)


@pytest.mark.parametrize("m", [80, 20_000])
@pytest.mark.parametrize("huge", HUGE)
def test_several_far_rows_in_several_columns(huge, m):
    X, y = random_problem(1, "logistic", m=m)
    peer = sm.Logit(y, sm.add_constant(X)).fit(disp=False, tol=1e-12)
    far = np.array([[huge, 1, 1], [-3 * huge, 0, 2], [1, huge / 7, 0], [2, 1, 1e9]])
    result = logistic(np.vstack([far, X]), np.append(far @ peer.params[1:] > 0, y))
    assert values(result.exact.coefficients) == approx(peer.params, rel=1e-8)


@pytest.mark.parametrize("huge", HUGE)
def test_real_separation_is_found_beside_a_far_row(huge):
    def codes(x, y):
        return [finding.code for finding in logistic(x, y).findings]

    assert codes([*X8, huge], [*(X8 > 5), huge > 0]) == ["complete_separation"]
    assert codes([*X8, X8[4], huge], [*(X8 > 5), False, huge > 0]) == ["quasi_separation"]
    assert codes([*X8, huge], [*(X8 > 5), huge < 0]) == []
    assert codes([*X8, huge, 2 * huge], [0] * 9 + [1]) == ["complete_separation"]
    assert codes([*X8, huge, 2 * huge], [0] * 8 + [1, 0]) == []


@pytest.mark.parametrize("m", [12, 2_000])
@pytest.mark.parametrize("on_the_line", [False, True])
@pytest.mark.parametrize("row", [*([huge, 1] for huge in HUGE), [1e9, 1e9], [1e12, -2e12]])
def test_a_far_row_costs_a_linear_fit_no_digits(row, on_the_line, m):
    X, y = random_problem(0, m=m, n=2)
    X[3], y[3] = row, 0.7 * row[0] if on_the_line else 1
    columns = [[*map(Fraction, column)] for column in (np.ones(m), *X.T)]
    want = rational_fit(columns, [*map(Fraction, y)])
    result = fit(X, y, steps=0)
    assert not result.findings
    assert values(result.exact.coefficients) == approx(want, rel=1e-8, abs=0)
    assert result.exact.predict(X[:3]) == approx(want[0] + X[:3] @ want[1:])


@pytest.mark.parametrize("model", ["linear", "logistic"])
def test_a_row_past_a_doubles_digits_is_named_and_not_called_a_dependency(model):
    X, y = random_problem(0, model, n=2)
    X[6] = 1e20
    with pytest.raises(Refusal, match=r"is 1e\+20 in row 7"):
        fit(X, y, model=model)


def test_a_real_dependency_is_found_beside_a_far_row():
    X, y = random_problem(0, n=2)
    X[6, 0] = 1e12
    (finding,) = fit(np.column_stack([X, 2 * X[:, 0]]), y, steps=0).findings
    assert (finding.term, finding.weights) == ("x3", approx({"x1": 2}))
