"""Real rows as cases, and whether intervals hold what they claim."""

import numpy as np
import pytest
from pytest import approx

from tests.core.search.test_search import table
from thetalab.core import dataset_of, fit
from thetalab.core.prediction.cases import against_average, case_in, typical_row
from thetalab.core.prediction.predictor import predictor_of
from thetalab.core.prediction.profiles import profile
from thetalab.core.prediction.whatif import predict_case, tied_inputs
from thetalab.present.words.whatif import interval_doubt


@pytest.mark.parametrize("ridge", [0, 1, 300])
def test_intervals_for_a_case_hold_19_fresh_rows_in_20(ridge):
    def covered(seed):
        frame, noise = table(seed, 1200)
        y = frame.a / 5 + frame.c + noise
        predictor = predictor_of(fit(frame[:200], y[:200], ridge=ridge))
        low, high = predictor.predict(dataset_of(frame[200:])).case_interval
        return np.mean((low <= y[200:]) & (y[200:] <= high))

    assert np.mean([covered(seed) for seed in range(12)]) == approx(0.95, abs=0.015)


def test_intervals_that_miss_or_go_below_zero_say_so_and_a_log_target_mends_both():
    frame, noise = table(0, 2000)
    y = np.exp(frame.a / 10 + noise / 2)
    for logged in (False, True):
        predictor = predictor_of(fit(frame[["a"]], y, log_target=logged))
        low, high = (interval_doubt(predictor, predict_case(predictor, {"a": a})) for a in (15, 48))
        if logged:
            assert low is high is None
        else:
            assert "below 0" in low and "fell in their intervals" in high


def test_a_typical_row_keeps_a_dependency_and_a_change_names_its_columns():
    frame, noise = table(1)
    result = fit(frame.assign(total=frame.a + frame.b), frame.a + noise)
    predictor, data = predictor_of(result), result.problem.design.data
    case = case_in(data, typical_row(predictor, data))
    assert np.isfinite(predict_case(predictor, case).case_interval).all()
    assert sorted(tied_inputs(predictor, case | {"a": case["a"] + 5})) == ["a", "b", "total"]


def test_the_parts_of_a_difference_from_the_average_are_shapley_values():
    frame, noise = table(2)
    result = fit(frame.assign(y=frame.a * frame.c + frame.b + noise), "y ~ a*c + b")
    theta, case = result.exact.coefficients, {"a": 40.0, "c": 1.0, "b": 8.0}
    found = against_average(predictor_of(result), case, result.problem.design.data)
    assert found.steps["b"] == approx(theta["b"] * (8 - frame.b.mean()))
    gain = theta["a"] + theta["a*c"] * (frame.c + 1) / 2
    assert found.steps["a"] == approx((gain * (40 - frame.a)).mean())
    assert found.before + sum(found.steps.values()) == approx(
        predict_case(predictor_of(result), case).value[0]
    )


def test_a_profile_has_a_curve_for_each_group_only_under_a_product():
    frame, noise = table(3)
    predictor = predictor_of(fit(frame.assign(y=frame.a + noise), "y ~ a*g + b"))
    items, case = {i.name: i for i in predictor.inputs}, {"a": 20.0, "g": "no", "b": 2.0}
    assert list(profile(predictor, case, items["a"]).others) == ["yes"]
    assert not profile(predictor, case, items["b"]).others
