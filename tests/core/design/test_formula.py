"""Formulas, against statsmodels' for the same text."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx

from tests.support import values
from thetalab.core import Refusal, fit

FACTORS = ["a", "b", "g", "h", "C(k)", "log(p)", "sqrt(p)", "I(1/p)", "I(a**2)", "I(b**3)"]
FACTORS += ["I(a > 2)", "hinge(b, 0.5)"]
products = st.lists(st.sampled_from(FACTORS), min_size=1, max_size=3, unique=True)
joined = st.builds(str.join, st.sampled_from(":*"), products)
sums = st.lists(joined, min_size=1, max_size=4).map(" + ".join)
log, sqrt = np.log, np.sqrt


def hinge(x, knot):
    return np.maximum(x - knot, 0)


def table(seed=0, m=500):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "a": random.normal(2, 1, m),
            "b": random.normal(0, 2, m),
            "p": random.uniform(0.2, 9, m),
            "g": random.choice(list("uvw"), m),
            "h": random.choice(["no", "yes"], m),
            "k": random.choice([2, 10, 11], m),
        }
    )
    frame["y"] = np.exp(0.2 * frame["a"] + 0.3 * (frame["g"] == "v") + random.normal(0, 0.3, m))
    return frame.assign(won=(random.logistic(size=m) < frame["b"] / 3) * 1)


def theirs(formula):
    """There a comparison is a category, and here it is one 0/1 term."""
    return formula.replace("I(a > 2)", "I(1.0 * (a > 2))")


def assert_same_terms(result, expected, frame):
    """Terms are named and ordered otherwise, so each is matched by its values."""
    design = result.problem.design
    ours = design.basis.uncentred().evaluate(design.data)[design.fitted]
    order = [int(np.abs(expected.model.exog.T - term).max(axis=1).argmin()) for term in ours]
    assert sorted(order) == list(range(len(expected.params)))
    assert expected.model.exog.T[order] == approx(ours)
    errors = expected.bse.to_numpy()[order]
    gaps = values(result.exact.coefficients) - expected.params.to_numpy()[order]
    assert np.abs(gaps / errors).max() < 1e-6
    assert values(result.standard_errors) == approx(errors, rel=1e-6)


@settings(max_examples=120)
@given(sums, st.sampled_from(["y", "log(y)"]), st.booleans(), st.booleans())
def test_a_linear_formula_equals_statsmodels(right, left, intercept, robust):
    frame, formula = table(), f"{left} ~ {right}{' - 1' * (not intercept)}"
    model = smf.ols(theirs(formula), frame)
    assume(np.linalg.cond(model.exog / np.linalg.norm(model.exog, axis=0).clip(1e-9)) < 1e5)
    expected = model.fit(cov_type="HC3" if robust else "nonrobust")
    assume(expected.get_influence().hat_matrix_diag.max() < 0.999)
    result = fit(frame, formula=formula, robust=robust)
    assert_same_terms(result, expected, frame)
    assert result.verdict == "agree"
    again = fit(frame, formula=result.formula, steps=0)
    assert again.exact.coefficients == approx(result.exact.coefficients)


@pytest.mark.parametrize("right", ["b + g:a", "g*h + hinge(b, 0.5)", "a + a:b - 1", "g:h:p"])
def test_a_logistic_formula_equals_statsmodels(right):
    frame, formula = table(), f"won ~ {right}"
    expected = smf.logit(formula, frame).fit(disp=0, tol=1e-12)
    assert_same_terms(fit(frame, formula=formula, model="logistic"), expected, frame)


def test_robust_logistic_errors_are_the_hc3_sandwich():
    frame = table()
    expected = smf.logit("won ~ a + b", frame).fit(disp=0, tol=1e-12)
    X, p, bread = expected.model.exog, expected.predict(), expected.cov_params().to_numpy()
    leverage = p * (1 - p) * np.einsum("ij,jk,ik->i", X, bread, X)
    scores = X * ((frame["won"].to_numpy() - p) / (1 - leverage))[:, None] @ bread
    result = fit(frame, formula="won ~ a + b", model="logistic", robust=True)
    assert values(result.standard_errors) == approx(np.linalg.norm(scores, axis=0))


@pytest.mark.parametrize("right", ["g + a", "g*a", "g*h"])
def test_a_reference_level_is_statsmodels_treatment(right):
    frame = table()
    expected = smf.ols("y ~ " + right.replace("g", "C(g, Treatment('w'))"), frame).fit()
    assert_same_terms(fit(frame, formula=f"y ~ {right}", references={"g": "W"}), expected, frame)


@pytest.mark.parametrize("options", [{"degree": 3}, {"degree": 2, "interactions": True}])
def test_the_shortcuts_are_a_formula(options):
    result = fit(table(), "y", features=["a", "g", "b", "won"], **options)
    again = fit(table(), formula=result.formula)
    assert again.exact.coefficients == approx(result.exact.coefficients)


def test_powers_of_a_year_keep_their_digits_beside_a_term_that_cannot_be_centred():
    year, dose = np.arange(1990.0, 2030), np.arange(40.0) % 7
    frame = {"year": year, "dose": dose, "y": (year - 2000) ** 3 + 2 * dose**2}
    result = fit(frame, formula="y ~ year + I(year**2) + I(year**3) + I(dose**2)")
    assert values(result.exact.coefficients) == approx([-8e9, 1.2e7, -6000, 2, 1], rel=1e-12)


def test_odd_names_go_in_backticks_and_come_back():
    frame = table().rename(columns={"a": "area (m²) `x`", "y": "2nd ~ price"})
    result = fit(frame[["area (m²) `x`", "b", "2nd ~ price"]], degree=2)
    assert result.formula.startswith("`2nd ~ price` ~ `area (m²) ``x``` + b + I(")
    assert fit(frame, formula=result.formula).exact.coefficients == approx(
        result.exact.coefficients
    )


def test_a_dot_is_every_other_column():
    assert fit(table(), formula="Y ~ . - won - G").formula == "y ~ a + b + p + h + k"


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("a + b", "then ~"),
        ("y ~", "stops short"),
        ("y ~ a +", "stops short after “y ~ a +”"),
        ("y ~ a b", "“b” after “y ~ a”"),
        ("y ~ a^2", "I(x**2)"),
        ("y ~ (a + b", "still open"),
        ("y ~ exp(a)", "“exp”"),
        ("y ~ I(a + b)", "I() takes"),
        ("y ~ I(a**2.5)", "whole number"),
        ("y ~ hinge(a)", "knot"),
        ("y ~ wonn", "Did you mean “won”"),
        ("y ~ log(b)", "needs values above 0"),
        ("log(b) ~ a", "needs values above 0"),
        ("y ~ log(g)", "is a category"),
        ("y ~ k + C(k)", "Keep one"),
        ("y ~ a + log(y)", "is the target"),
        ("sqrt(y) ~ a", "a column or its log"),
        ("y ~ 1", "no feature"),
        ("y ~ __import__('os').getcwd()", "The functions are"),
        ("y ~ " + "(" * 999 + "a", "nested"),
        ("y ~ " + "*".join(f"I(a > {k})" for k in range(40)), "2,000 terms"),
        ("y ~ C(a):C(b)", "200 at most"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause(formula, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        fit(table(), formula=formula)


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*FACTORS, *"~+-:*().,`10y", "I(", "**", " "]), max_size=9))
def test_any_text_is_fitted_or_refused(pieces):
    try:
        result = fit(table(m=40), formula="y ~ " + "".join(pieces), steps=0)
    except Refusal as refusal:
        assert str(refusal).endswith((".", "?"))
    else:
        assert np.isfinite(values(result.exact.coefficients)).all()


def test_the_fix_for_a_term_that_repeats_others_drops_that_term():
    options = {"formula": "y ~ a + b + hinge(a, -50) + a:b"}
    result = fit(table(), **options)
    assert (result.verdict, result.fixes[0].columns) == ("not_unique", ("hinge(a, -50)",))
    assert fit(table(), **options | result.fixes[0].changes).formula == "y ~ a + b + a:b"
