"""Several classes, against statsmodels, scikit-learn and a textbook loop."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from tests.support import sample, values
from thetalab.core import Descent, Refusal, compare, dataset_of, fit
from thetalab.core.comparison.unseen import unseen_predictions
from thetalab.core.data.recipe import SCALINGS
from thetalab.core.evaluation.average_effects import effects
from thetalab.core.evaluation.rivals import contest
from thetalab.core.prediction.predictor import predictor_of
from thetalab.present.words.verdict import sentence


def classes(seed, m=240, n=2, count=3):
    random = np.random.default_rng(seed)
    z = random.normal(size=(m, n))
    y = (z @ random.uniform(-1, 1, (n, count)) + random.gumbel(size=(m, count))).argmax(axis=1)
    return z * random.uniform(0.5, 3, n) + random.uniform(-2, 2, n), y


def fitted(X, y, **options):
    return fit(X, y, model="logistic", **options)


def standardised(X):
    return sm.add_constant((X - X.mean(axis=0)) / X.std(axis=0, ddof=1))


@settings(max_examples=15)
@given(st.integers(0, 999), st.integers(1, 4), st.integers(3, 6))
def test_the_exact_fit_and_its_errors_are_mnlogits(seed, n, count):
    X, y = classes(seed, 400, n, count)
    result, peer = fitted(X, y), sm.MNLogit(y, sm.add_constant(X)).fit(disp=0, tol=1e-12)
    found = list(result.estimates.values())
    assert [e.value for e in found] == approx(peer.params.T.ravel(), abs=1e-8)
    assert [e.error for e in found] == approx(peer.bse.T.ravel())
    assert [result.statistics[k] for k in ("aic", "pseudo_r2")] == approx(
        [peer.aic, peer.prsquared]
    )
    assert result.exact.predict(X) == approx(peer.predict())
    assert result.verdict == "agree"


def test_a_long_table_and_a_category_of_many_levels_give_the_same_fit():
    X, y = classes(1, 30_000, 3, 4)
    frame = pd.DataFrame(X).add_prefix("x").assign(g=[f"g{k % 12:02}" for k in range(len(y))])
    terms = sm.add_constant(pd.get_dummies(frame, drop_first=True, dtype=float)).to_numpy()
    peer, found = sm.MNLogit(y, terms).fit(disp=0), fitted(frame, y, steps=0).estimates.values()
    assert [e.value for e in found] == approx(peer.params.T.ravel(), abs=1e-8)
    assert [e.error for e in found] == approx(peer.bse.T.ravel())


def test_powers_that_are_all_but_collinear_keep_their_errors():
    X, y = np.linspace(0, 1, 600)[:, None] ** 1.5, classes(2, 600)[1]
    orthogonal = np.linalg.qr(np.vander(X[:, 0] - X.mean(), 10, increasing=True))
    peer = sm.MNLogit(y, orthogonal.Q).fit(disp=0)
    top = fitted(X, y, degree=9, steps=0).estimates["2 vs 0: x1^9"]
    assert (top.value, top.error) == approx(
        (peer.params[-1, 1] / orthogonal.R[-1, -1], peer.bse[-1, 1] / abs(orthogonal.R[-1, -1])),
        rel=1e-5,
    )


@pytest.mark.parametrize("ridge", [0.1, 30])
def test_ridge_is_scikit_learns(ridge):
    X, y = classes(3, count=4)
    peer = LogisticRegression(C=1 / ridge, solver="newton-cg", tol=1e-12).fit(
        standardised(X)[:, 1:], y
    )
    expected = np.column_stack([peer.intercept_, peer.coef_]).ravel()
    assert values(fitted(X, y, ridge=ridge).exact.scaled_coefficients) == approx(expected, abs=1e-7)


@pytest.mark.parametrize("options", [{}, {"ridge": 5.0}, {"momentum": 0.5}, {"batch": 240}])
def test_iterates_are_a_textbook_loops(options):
    X, y = classes(4)
    Z, Y, theta, velocity = standardised(X), np.eye(3)[y], np.zeros((3, 3)), 0
    run = fitted(X, y, alpha=0.7, steps=20, **options).run
    for step in range(21):
        assert run.theta[step] == approx(theta.T.ravel(), abs=1e-13)
        penalty = options.get("ridge", 0) * theta * [[0], [1], [1]]
        h = softmax(Z @ theta, axis=1)
        assert run.cost[step] == approx((np.sum(penalty * theta) / 2 - np.sum(Y * np.log(h))) / 240)
        velocity = options.get("momentum", 0) * velocity + (Z.T @ (h - Y) + penalty) / 240
        theta = theta - 0.7 * velocity


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("options", [{}, {"ridge": 2.0}, {"intercept": False}])
def test_descent_agrees_under_every_scaling_and_from_any_start(scaling, options):
    result = fitted(*classes(5), scaling=scaling, **options)
    moved = compare(result.problem, Descent(start=(1.0,) + (0.0,) * (len(result.run.theta[0]) - 1)))
    for one in (result, moved):
        assert one.verdict == "agree"
        assert one.descent.coefficients == approx(one.exact.coefficients, abs=1e-4)


@pytest.mark.parametrize("scaling", ["standard", "whiten"])
def test_a_repeated_column_is_a_dependency_and_the_flat_direction_is_none(scaling):
    X, y = classes(6)
    assert not fitted(X, y, scaling=scaling).findings
    result = fitted(np.column_stack([X, X.sum(axis=1)]), y, scaling=scaling)
    assert result.verdict == "not_unique" and result.standard_errors["0: x3"] is None
    assert result.exact.cost == approx(fitted(X, y).exact.cost)


def test_the_forecast_holds():
    result = fitted(*classes(7))
    assert compare(result.problem, Descent(0.99 * result.alpha_limit)).verdict == "agree"
    limit = result.problem.forecast.curvature.alpha_limit
    assert compare(result.problem, Descent(1.2 * limit, 500)).verdict in ("oscillating", "diverged")


def test_separation_names_the_class_and_its_columns_and_ridge_ends_it():
    penguins, features = sample("penguins"), ["bill_depth_mm", "body_mass_g"]
    result = fitted(penguins, "species", features=features)
    assert "Gentoo is separated from the others by bill_depth_mm and body_mass_g" in sentence(
        result
    )
    assert (
        fitted(penguins, "species", features=features, **result.fixes[0].changes).verdict == "agree"
    )


def test_classes_that_separate_only_in_pairs_or_wedges_are_found():
    x = np.arange(80.0)
    pairs = fitted(x, 2 * (x >= 40) + x % 2)
    assert pairs.verdict == "no_finite_optimum" and "some of the others" in sentence(pairs)
    angle, radius = np.arange(90) * np.pi / 45 + 0.01, np.tile([0.1, 1, 3], 30)
    wedges = fitted(
        np.column_stack([np.cos(angle), np.sin(angle)]) * radius[:, None], np.arange(90) // 30
    )
    assert wedges.findings[0].complete and wedges.findings[0].classes == ("0", "1", "2")


def test_which_targets_are_fitted_whole():
    X, y = classes(8, 3000, 1, 14)
    assert fitted(X, np.arange(3000) % 14, steps=0).problem.design.outputs == 14
    assert fitted(X, y % 3, positive=1, steps=0).problem.family.name == "logistic"
    for measured in (X[:, 0], np.random.default_rng(0).poisson(5, 3000)):
        with pytest.raises(Refusal, match="not classes"):
            fitted(X, measured)
    with pytest.raises(Refusal, match="10 classes × 101 terms"):
        fitted(classes(0, 3000, 100)[0], np.arange(3000) % 10)


def test_leaving_one_out_and_robust_errors_are_those_of_refitting():
    X, y = classes(9, 150)
    refits = [fitted(np.delete(X, i, 0), np.delete(y, i), steps=0).exact for i in range(150)]
    result = fitted(X, y, robust=True)
    expected = np.vstack([one.predict(X[i : i + 1]) for i, one in enumerate(refits)])
    assert (
        approx(expected, abs=0.005)
        == unseen_predictions(result.problem, by_folds=False).predicted.T
    )
    moves = np.array([values(one.coefficients) for one in refits]) - values(
        result.exact.coefficients
    )
    assert values(result.standard_errors) == approx(np.linalg.norm(moves, axis=0), rel=0.03)


def test_effects_intervals_and_the_nested_test_follow_statsmodels():
    X, y = classes(10, 4000)
    X[:, 1] = X[:, 1] > X[:, 1].mean()
    result, peer = fitted(X, y, steps=0), sm.MNLogit(y, sm.add_constant(X)).fit(disp=0)
    slope, found = peer.get_margeff(), {e.column: e for e in effects(result.problem)}["x1"]
    assert found.by_output == approx(found.step * slope.margeff[0], abs=0.004)
    largest = np.abs(slope.margeff[0]).argmax()
    assert np.ptp(found.interval) == approx(
        3.92 * found.step * slope.margeff_se[0, largest], rel=0.05
    )

    draws = np.random.default_rng(0).multivariate_normal(
        peer.params.T.ravel(), peer.cov_params(), 20_000
    )
    chances = softmax(np.insert(draws.reshape(-1, 2, 3) @ [1, *X[0]], 0, 0, axis=1), axis=1)
    one = predictor_of(result).of_class("2").predict(dataset_of(X[:1]))
    assert one.mean_interval[:, 0] == approx(np.quantile(chances[:, 2], [0.025, 0.975]), abs=0.002)

    test = contest([fitted(X, y, features=["x1"], steps=0).problem, result.problem]).rivals[1].test
    smaller = sm.MNLogit(y, sm.add_constant(X[:, 0])).fit(disp=0)
    assert (test.statistic, test.extra_terms) == approx((2 * (peer.llf - smaller.llf), 2))


def test_classes_that_tie_or_have_one_row_still_get_a_fair_baseline():
    X, y = classes(0, 12_000)[0], np.arange(12_000) % 3
    assert fitted(X, y).held_out.baseline["accuracy"] == approx(1 / 3)
    assert fitted(X[:61], [*y[:60], 3], ridge=1).held_out.rows == 61
