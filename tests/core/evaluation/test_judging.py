"""Inference, diagnostics and validation against statsmodels and scikit-learn."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from sklearn import metrics
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures
from statsmodels.stats.outliers_influence import variance_inflation_factor

from tests.support import random_problem
from thetalab.core import dataset_of, fit
from thetalab.core.comparison.folds import fold_rows
from thetalab.core.comparison.inference import f_test, mean_band
from thetalab.core.evaluation.classification import Ranking
from thetalab.core.evaluation.diagnostics import diagnose
from thetalab.core.evaluation.validation import Validation, against_degree
from thetalab.core.families.registry import MODELS


def both(model, intercept=True):
    X, y = random_problem(7, model, m=90)
    design = sm.add_constant(X) if intercept else X
    peer = sm.OLS(y, design).fit() if model == "linear" else sm.Logit(y, design).fit(disp=0)
    return fit(X, y, model=model, intercept=intercept), peer


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("intercept", [True, False])
def test_the_coefficient_table(model, intercept):
    ours, peer = both(model, intercept)
    table = list(ours.estimates.values())
    assert np.array([[e.lower, e.upper] for e in table]) == approx(peer.conf_int())
    assert [e.p_value for e in table] == approx(peer.pvalues)
    assert ours.statistics["aic"] == approx(peer.aic)
    if intercept:
        assert [e.vif for e in table[1:]] == approx(
            [variance_inflation_factor(peer.model.exog, j) for j in (1, 2, 3)]
        )
    if model == "linear":
        assert (ours.statistics["adjusted_r2"], ours.statistics["f"]) == approx(
            (peer.rsquared_adj, peer.fvalue)
        )
        assert f_test(ours.problem, ours.statistics["f"]) == approx(peer.f_pvalue)
    else:
        assert ours.statistics["pseudo_r2"] == approx(peer.prsquared, rel=1e-5)


def test_standardised_effects_are_the_fit_on_z_scores():
    X, y = random_problem(1)
    z = lambda v: (v - v.mean(axis=0)) / v.std(axis=0)  # noqa: E731
    effects = [e.standardised for e in fit(X, y).estimates.values()]
    assert effects[1:] == approx(sm.OLS(z(y), z(X)).fit().params)


def test_ridge_and_a_perfect_fit_leave_out_what_does_not_hold():
    ridged, perfect = fit(*random_problem(0), ridge=1), fit([1, 2, 3, 4], [2, 4, 6, 8])
    assert not ridged.statistics and "f" not in perfect.statistics
    assert {e.p_value for r in (ridged, perfect) for e in r.estimates.values()} == {None}


def test_leverage_cooks_distance_and_the_band():
    ours, peer = both("linear")
    found, influence, design = diagnose(ours.problem), peer.get_influence(), ours.problem.design
    assert found.leverage == approx(influence.hat_matrix_diag)
    assert found.cooks_distance == approx(influence.cooks_distance[0])
    assert (
        approx(peer.get_prediction().conf_int())
        == mean_band(ours.problem, design.basis.evaluate(design.data)).T
    )


@pytest.mark.parametrize("threshold", [0, 0.3, 0.5, 1])
def test_classification_scores_with_tied_probabilities(threshold):
    _, peer = both("logistic")
    p, y = peer.predict().round(1), peer.model.endog
    ranking = Ranking(p, y)
    counts = ranking.confusion(threshold)
    ours = [
        counts.true_negatives,
        counts.false_positives,
        counts.false_negatives,
        counts.true_positives,
    ]
    assert ours == metrics.confusion_matrix(y, p >= threshold).ravel().tolist()
    assert ranking.auc == approx(metrics.roc_auc_score(y, p))
    predicted, observed = ranking.calibration()
    assert (np.diff(predicted) > 0).all() and observed[0] == approx(
        y[p <= p[p >= predicted[0]].min()].mean()
    )


def splits(design):
    return [(np.delete(np.arange(design.m), rows), rows) for rows in fold_rows(design, 10, 0)]


def test_error_against_degree_matches_a_pipeline():
    X, y = random_problem(2, m=200, n=2)
    problem = fit(X, y, interactions=True).problem
    curve = against_degree(dataset_of({"x1": X[:, 0], "x2": X[:, 1], "y": y}), problem.recipe)
    for degree in (2, 3, 4):
        pipeline = make_pipeline(PolynomialFeatures(degree), LinearRegression())
        predicted = cross_val_predict(pipeline, X, y, cv=splits(problem.design))
        assert curve.held_out[degree - 1] == approx(metrics.root_mean_squared_error(y, predicted))
    assert (np.diff(curve.training) < 0).all() and curve.best < 4


@pytest.mark.parametrize("model", MODELS)
def test_ridge_is_validated_with_scaling_learnt_inside_each_fold(model):
    X, y = random_problem(3, model, m=83)
    problem = fit(X, y, model=model, scaling="range").problem
    (ours,) = Validation(problem.design, problem.recipe).at_ridges([2.0]).held_out
    folds = splits(problem.design)
    if model == "linear":
        predicted = cross_val_predict(make_pipeline(MinMaxScaler(), Ridge(2)), X, y, cv=folds)
        assert ours == approx(metrics.root_mean_squared_error(y, predicted))
    else:
        pipeline = make_pipeline(
            MinMaxScaler(), LogisticRegression(C=0.5, tol=1e-10, solver="newton-cholesky")
        )
        assert ours == approx(
            metrics.log_loss(y, cross_val_predict(pipeline, X, y, cv=folds, method="predict_proba"))
        )
        assert np.ptp([y[rows].sum() for _, rows in folds]) <= 1


def test_the_learning_curve_closes_on_the_noise():
    problem = fit(*random_problem(0, m=2000)).problem
    curve = Validation(problem.design, problem.recipe).against_rows()
    assert curve.training[0] < 0.9 and curve.held_out[0] > 1.1
    assert (curve.training[-1], curve.held_out[-1]) == approx((1, 1), abs=0.05)
