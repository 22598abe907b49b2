"""What matters, against statsmodels and against changing the column by hand."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from tests.core.search.test_search import table
from tests.support import reference
from thetalab.core import Refusal, fit
from thetalab.core.comparison.ranking import column_order
from thetalab.core.evaluation.average_effects import effects
from thetalab.present.words.effects import effect_sentence


def by_column(result):
    return {effect.column: effect for effect in effects(result.problem)}


def test_a_plain_effect_is_the_coefficient_times_its_step():
    frame, noise = table(0)
    frame["y"] = frame.a + 3 * frame.c + 40 * (frame.g == "yes") + noise
    found, peer = (
        by_column(fit(frame, "y ~ a + b + c + g")),
        smf.ols("y ~ a + b + c + g", frame).fit(),
    )
    assert list(found) == ["g", "a", "c", "b"] and found["a"].step == 10
    assert found["a"].interval == approx(10 * peer.conf_int().loc["a"].to_numpy())
    assert found["g"].interval == approx(peer.conf_int().loc["g[T.yes]"].to_numpy())


def test_a_logistic_effect_is_statsmodels_marginal_effect():
    frame, _ = table(1, 3000)
    z = (frame.a - 30) / 40 + frame.c / 4 + (frame.g == "yes")
    frame["y"] = (z + np.random.default_rng(0).logistic(size=3000) > 0).astype(int)
    found = by_column(fit(frame, "y ~ a + c + g", model="logistic"))
    peer = smf.logit("y ~ g + a + c", frame).fit(disp=0).get_margeff(dummy=True)
    assert found["g"].value == approx(peer.margeff[0])
    assert found["g"].interval == approx(peer.conf_int()[0], rel=1e-5)
    # A step is not a derivative, but on so gentle a curve it is close.
    assert found["a"].interval == approx(found["a"].step * peer.conf_int()[1], rel=0.01)


@pytest.mark.parametrize("target", ["y", "log(y)"])
def test_an_effect_under_products_is_the_mean_change_in_the_prediction(target):
    frame, noise = table(2)
    frame["y"] = 60 + (frame.g == "yes") * (2 * frame.a - 30) + frame.c**2 + noise
    result = fit(frame, f"{target} ~ a*g + c + I(c**2)")
    change = result.exact.predict(frame.assign(g="yes")) - result.exact.predict(
        frame.assign(g="no")
    )
    found = by_column(result)["g"]
    assert result.exact.coefficients["g=yes"] < 0 < found.value == approx(change.mean())
    assert "higher on average" in effect_sentence(found, result.problem)


@settings(max_examples=10)
@given(st.integers(0, 1000))
def test_two_strong_columns_that_move_together_both_matter(seed):
    frame, noise = table(seed, 120)
    twin = frame.a + np.random.default_rng([seed, 1]).normal(0, 0.05, 120)
    frame = frame.assign(twin=twin, y=frame.a + twin + frame.c + 5 * noise)
    found = effects(fit(frame, "y ~ c + b + a + twin").problem)
    assert {e.column for e in found[:2]} == {"a", "twin"}
    assert all(e.is_clear for e in found[:2])


@given(st.floats(1e-6, 1e6))
@settings(max_examples=8)
def test_the_order_does_not_depend_on_units(factor):
    frame, noise = table(3)
    frame["y"] = frame.a / 10 + 3 * frame.c + frame.b / 8 + noise
    problem = fit(frame.assign(b=frame.b * factor), "y ~ a + b + c").problem
    assert column_order(problem) == ["c", "a", "b"]


def test_separable_classes_have_no_effects():
    with pytest.raises(Refusal, match="separable"):
        effects(fit([1, 2, 3, 4], [0, 0, 1, 1], model="logistic").problem)


def test_smokers_are_charged_more_even_with_interactions():
    frame = pd.read_csv(next(reference("real").rglob("insurance.csv")))
    problem = fit(frame, "charges", interactions=True).problem
    assert "smoker is yes rather than no, charges is 23," in effect_sentence(
        effects(problem)[0], problem
    )
