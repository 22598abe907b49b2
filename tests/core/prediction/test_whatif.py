import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

from tests.support import course_table, random_problem
from thetalab.core import dataset_of, fit
from thetalab.core.families.registry import MODELS
from thetalab.core.prediction.predictor import predictor_of
from thetalab.core.prediction.whatif import contrast, predict_case, seek
from thetalab.present.words.whatif import contrast_sentence, extrapolation


def test_the_course_house():
    predictor, house = predictor_of(fit(*course_table("ex1data2"))), {"x1": 1650.0, "x2": 3.0}
    found = predict_case(predictor, house)
    halves = [np.ptp(bounds) / 2 for bounds in (found.mean_interval, found.case_interval)]
    assert [found.value[0], *halves] == approx(
        [293081.4643348961, 21274.344845550153, 134843.29763800025]
    )
    sentence = contrast_sentence(predictor, contrast(predictor, house, house | {"x2": 4.0}))
    assert "−9,000 ± 31,000" in sentence and "can't tell" in sentence
    odd = {"x1": 900.0, "x2": 5.0}
    assert "0.38, against at most 0.25" in extrapolation(
        predictor, odd, predict_case(predictor, odd)
    )


@pytest.mark.parametrize("model", MODELS)
def test_intervals_match_statsmodels_and_no_training_row_extrapolates(model):
    X, y = random_problem(1, model)
    family = (
        sm.OLS(y, sm.add_constant(X))
        if model == "linear"
        else sm.GLM(y, sm.add_constant(X), sm.families.Binomial())
    )
    peer = family.fit().get_prediction()
    found = predictor_of(fit(X, y, model=model)).predict(dataset_of(X))
    assert approx(peer.conf_int(), rel=1e-5) == found.mean_interval.T
    assert (
        approx(peer.conf_int(obs=True) if model == "linear" else peer.conf_int(), rel=1e-5)
        == found.case_interval.T
    )
    assert not found.extrapolates.any()


def test_a_contrast_matches_a_t_test_and_its_steps_add_up():
    X, y = random_problem(1, n=2)
    peer = sm.OLS(y, sm.add_constant(np.column_stack([X, X[:, 0] * X[:, 1]]))).fit()
    found = contrast(
        predictor_of(fit(X, y, interactions=True)), {"x1": 0.0, "x2": 1.0}, {"x1": 2.0, "x2": 3.0}
    )
    assert found.interval == approx(peer.t_test([0, 2, 2, 6]).conf_int()[0])
    assert sum(found.steps.values()) == approx(found.after - found.before)


def test_a_case_that_breaks_a_dependency_has_no_interval():
    X, y = random_problem(0, n=1)
    predictor = predictor_of(fit(np.column_stack([X, 2 * X]), y))
    found = predictor.predict(
        dataset_of([[X.mean(), 2 * X.mean()], [X.mean(), 2 * X.mean() + 0.1]])
    )
    assert found.extrapolates.tolist() == np.isnan(found.case_interval[0]).tolist() == [False, True]


@pytest.mark.parametrize(
    ("wanted", "values"), [(-1, []), (0, [0]), (2, [-(2**0.5), 2**0.5]), (20, [20**0.5])]
)
def test_goal_seek_finds_none_one_or_several(wanted, values):
    x = np.arange(-3.0, 6)
    predictor = predictor_of(fit(x, x**2, degree=2))
    assert seek(predictor, {"x1": 0.0}, predictor.inputs[0], wanted).values == approx(
        values, abs=1e-3
    )


def test_a_case_outside_an_inputs_range_extrapolates_whatever_its_leverage():
    random = np.random.default_rng(0)
    table = {"age": random.integers(18, 65, 300), "g": ["rare"] + ["usual"] * 299}
    predictor = predictor_of(fit(table, random.normal(size=300)))
    for age, outside in ((18.0, False), (64.0, False), (65.0, True), (500.0, True), (17.0, True)):
        found = predict_case(predictor, case := {"age": age, "g": "usual"})
        assert found.extrapolates[0] == outside
    assert "age is 17, and the data run from 18 to 64" in extrapolation(predictor, case, found)
