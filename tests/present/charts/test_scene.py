import json
import re

import numpy as np
import plotly.graph_objects as go
import pytest
from pytest import approx

from tests.support import random_problem, sample
from thetalab.core import fit
from thetalab.core.comparison.landscape import Landscape, default_axes
from thetalab.present.charts.scene import Scene
from thetalab.present.charts.style import literal
from thetalab.present.words.numbers import about, formula, number

HOUSES = {"X": sample("houses"), "y": "price"}
SIZE = HOUSES | {"features": ["size_sqft"]}
EXAMS = {"X": sample("exams"), "model": "logistic"}
STAMPS = 1.7e9 + 60 * np.arange(20)


def scene_of(result):
    scene = Scene(Landscape(result.problem, default_axes(result.problem), result.run.theta[0]))
    return scene, scene.stage([]), scene.run(result, [], True) | {"frames": scene.frames(result)}


@pytest.mark.parametrize(
    ("settings", "title"),
    [
        (SIZE, "Fitted line"),
        (SIZE | {"intercept": False}, "Fitted line"),
        (SIZE | {"alpha": 1e300}, "Fitted line"),
        (SIZE | {"alpha": 3, "steps": 5000}, "Fitted line"),
        (SIZE | {"steps": 0}, "Fitted line"),
        (SIZE | {"degree": 12, "scaling": "none"}, "Fitted curve"),
        (SIZE | {"functions": [("ln", "size_sqft")], "momentum": 0.9}, "Fitted curve"),
        (HOUSES | {"features": ["size_sqft", "bedrooms"], "alpha": 9}, "Fitted plane"),
        (HOUSES | {"features": ["size_sqft", "bedrooms"], "degree": 2}, "Fitted surface"),
        (HOUSES, "Predicted against actual"),
        (EXAMS, "Decision boundary"),
        (EXAMS | {"alpha": 1e200, "degree": 3}, "Decision boundary"),
        (EXAMS | {"features": ["exam_1"]}, "Fitted curve"),
        (
            {"X": sample("penguins"), "y": "species", "model": "logistic"},
            "Predicted against actual",
        ),
        ({"X": STAMPS, "y": np.sin(STAMPS), "scaling": "none"}, "Fitted line"),
        ({"X": [[1, 2], [2, 4], [3, 6]], "y": [1, 2, 4]}, "Fitted plane"),
        ({"X": [[1, 2], [2, 4], [3, 6]], "y": [1, 2, 4], "scaling": "whiten"}, "Fitted plane"),
        ({"X": [-1, 1, -1, 1], "y": [1, 1, -1, -1]}, "Fitted line"),
        ({"X": [1, 2, 3], "y": [2, 4, 6]}, "Fitted line"),
    ],
)
def test_every_scene_is_valid_plotly_with_no_nan(settings, title):
    _, stage, run = scene_of(fit(**settings))
    assert stage["titles"]["fit"] == title
    for figure in stage["figures"].values():
        go.Figure(figure)
    assert not re.search(r"\b(nan|inf)\b", json.dumps([stage, run], allow_nan=False))


def test_each_frame_draws_its_own_theta():
    result = fit(**SIZE, alpha=0.2, steps=10)
    _, stage, run = scene_of(result)
    x = np.array(stage["figures"]["fit"]["data"][-1]["x"])
    for steps, frame in enumerate(run["frames"][4:], 4):
        intercept, slope = fit(**SIZE, alpha=0.2, steps=steps).descent.coefficients.values()
        assert frame["fit"]["fit"]["y"] == approx(intercept + slope * x, rel=1e-3)
        assert frame["raw"][0] == [number(intercept), number(slope)]


def test_the_arithmetic_of_one_step_gives_the_next():
    frames = scene_of(fit(**EXAMS, alpha=0.5, steps=6))[2]["frames"]
    assert [f["arithmetic"][3] for f in frames[:-1]] == [f["arithmetic"][0] for f in frames[1:]]


def test_the_boundary_is_where_the_probability_is_one_half():
    result = fit(sample("ring"), model="logistic", degree=2, interactions=True)
    boundary = scene_of(result)[2]["frames"][-1]["fit"]["fit"]
    points = {"test_1": boundary["x"][:-1], "test_2": boundary["y"][:-1]}
    assert result.descent.predict(points) == approx(0.5, abs=0.005)


def test_a_large_table_is_drawn_from_a_labelled_sample():
    _, stage, _ = scene_of(fit(*random_problem(0, m=50_000, n=1)))
    assert len(stage["figures"]["fit"]["data"][1]["x"]) == 600
    assert "600 of 50,000 rows" in stage["notes"]["fit"]


def test_early_steps_get_most_of_the_frames():
    frames = scene_of(fit(**EXAMS, alpha=0.001, steps=9_000))[2]["frames"]
    steps = [int(frame["step"].replace(",", "")) for frame in frames]
    assert len(steps) == 100 and steps[:40] == list(range(40)) and steps[-1] == 9_000


def test_text_for_plotly_holds_no_markup():
    assert literal("<b>$x$ %{y}") == "&lt;b&gt;&#36;x&#36; &#37;{y}"


def test_numbers_show_the_digits_that_matter():
    shown = map(number, [1234567.8, -0.000012345678, 99999.7, 2.5e12, float("nan"), -0.0])
    assert list(shown) == ["1,234,568", "−1.2346e-5", "100,000", "2.5e12", "—", "0"]
    assert about(243e6) == "240 million"
    assert formula([("a", -1), ("b", 3), ("", -2)]) == "−a + 3·b − 2"
