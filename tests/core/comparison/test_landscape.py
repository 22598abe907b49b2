import numpy as np
from pytest import approx

from tests import textbook
from tests.support import random_problem, values
from thetalab.core import fit
from thetalab.core.comparison.landscape import Landscape


def slice_and_truth(model, m):
    X, y = random_problem(0, model, m=m)
    result = fit(X, y, model=model, ridge=1)
    landscape = Landscape(result.problem, (1, 3), np.zeros(4))
    points = landscape.web(landscape.window)[::4, ::12].reshape(-1, 2)
    thetas = np.tile(values(result.exact.scaled_coefficients), (len(points), 1))
    thetas[:, [1, 3]] = points
    Z = textbook.scaled_design(X, "standard")
    return landscape, landscape.cost(points), [textbook.cost(Z, y, t, model, 1) for t in thetas]


def test_a_slice_is_the_cost_with_the_others_at_the_optimum():
    for model in ("linear", "logistic"):
        landscape, ours, truth = slice_and_truth(model, 80)
        assert landscape.sliced and not landscape.estimated
        assert ours == approx(truth)


def test_an_estimated_slice_keeps_the_true_lowest_point():
    landscape, ours, truth = slice_and_truth("logistic", 20_000)
    assert landscape.estimated
    assert ours.min() == approx(min(truth)) == ours[0]
    assert ours == approx(truth, rel=0.03)
