"""The lessons: every control works, every link lands, and every claim holds."""

import json
import math
import re
from urllib.parse import parse_qs

import numpy as np
import plotly.graph_objects as go
import pytest
from pytest import approx

from tests import textbook
from tests.pages.driver import choose, rerun, text, verdict, visit
from tests.support import ROOT, random_problem, sample
from thetalab.core import Descent, compare, fit
from thetalab.core.evaluation.validation import Validation, against_degree
from thetalab.core.families.logistic import sigmoid
from thetalab.core.teaching.textbook_solve import audit
from thetalab.core.teaching.timing_race import WIDTHS, race
from thetalab.files.samples import CURVE
from thetalab.present.words.lessons import TEXTS
from thetalab.present.words.numbers import number
from thetalab.ui.screens.lessons import algebra, by_hand, curves, descent, logistic
from thetalab.ui.screens.lessons.catalogue import LESSONS
from thetalab.ui.screens.lessons.exhibit import table_of
from thetalab.ui.screens.lessons.parcel import parcel_of

LINKED_VERDICTS = {
    "singular": "not_unique",
    "separable": "no_finite_optimum",
    # These stop early, or leave the features unscaled, on purpose.
    **dict.fromkeys(["cost", "gradient", "alpha", "scaling", "normal", "convex"], "unfinished"),
}


def follow(link):
    page, _, query = link.partition("?")
    return visit(page, **parse_qs(query))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.slug)
def test_a_lesson_shows_and_its_link_opens_a_page_set_up_for_it(lesson):
    assert visit("learn", lesson=lesson.slug).subheader[0].value == TEXTS[lesson.slug].title
    if lesson.link.startswith("homework"):
        assert "a one-at-a-time update" in text(follow(lesson.link))
    elif lesson.link:
        app = follow(lesson.link)
        assert "damaged" not in text(app)
        assert verdict(app) == LINKED_VERDICTS.get(lesson.slug, "agree")
    if lesson.exhibit:
        sent = json.loads(parcel_of(lesson))
        assert len(sent["states"]) == math.prod(len(c.options) for c in lesson.controls)
        assert not re.search(r"\bnan\b", parcel_of(lesson))
        # The browser makes a place for each chart once, and a lesson opens on one.
        (count,) = {len(state) - 2 for state in sent["states"]}
        charts = lesson.exhibit(*(control.default for control in lesson.controls)).charts
        assert len(list(map(go.Figure, charts.values()))) == count > 0


def test_every_text_has_a_lesson_and_next_leads_on():
    assert list(TEXTS) == [lesson.slug for lesson in LESSONS]
    assert rerun(visit("learn").main.button[0].click()).subheader[0].value == TEXTS["cost"].title


def test_the_teachers_links_work_and_the_homework_has_a_slip():
    links = re.findall(
        r"\(http://localhost:8501/([^)]+)\)",
        guide := (ROOT / "docs" / "teaching.md").read_text("utf-8"),
    )
    assert len(links) == 7
    for link in links:
        app = follow(link)
        assert "damaged" not in text(app)
    rerun(app.main.text_input[2].set_value(re.search(r"Type `(.+?)`", guide)[1]))
    assert "a doubled gradient" in text(app)
    choose(app, model="logistic")
    assert "exam_1" in text(app)


def slope(function, at, h=1e-6):
    return np.array(
        [(function(at + h * e) - function(at - h * e)) / (2 * h) for e in np.eye(len(at))]
    )


@pytest.mark.parametrize("model", ["linear", "logistic"])
@pytest.mark.parametrize("ridge", [0, 3])
def test_the_gradients_against_finite_differences(model, ridge):
    X, y = random_problem(0, model)
    objective = fit(X, y, model=model, ridge=ridge).problem.objective
    Z = textbook.scaled_design(X, "standard")
    theta = np.array([0.3, -1, 0.5, 2])
    numeric = slope(lambda t: objective.cost(t[None])[0], theta)
    assert textbook.gradient(Z, y, theta, model, ridge) == approx(numeric, rel=1e-6)
    assert objective.gradient(theta[None])[0] == approx(numeric, rel=1e-6)


@pytest.mark.parametrize("z", [-2.0, 0.0, 1.5])
def test_the_scalar_derivatives_against_finite_differences(z):
    at, h = np.array([z]), sigmoid(np.array([z]))
    assert slope(sigmoid, at)[0] == approx(h * (1 - h))
    assert slope(lambda v: 3 ** np.sin(v), at)[0] == approx(3 ** np.sin(z) * np.log(3) * np.cos(z))
    for y in (0, 1):
        assert slope(lambda v, y=y: -y * np.log(sigmoid(v)) - (1 - y) * np.log(1 - sigmoid(v)), at)[
            0
        ] == approx(h - y)


def test_the_numbers_under_the_first_lessons():
    houses = sample("houses")
    X = np.column_stack([np.ones(80), houses.iloc[:, :3]])
    assert number(X[4] @ np.linalg.lstsq(X, houses.price)[0]) in descent.notation(5).sentence
    errors = (200_000 + 50 * houses.size_sqft - houses.price)[:10]
    mine = by_hand.cost(250_000, 350_000, False)
    assert number((errors**2).mean() / 2, 3) in mine.sentence
    sides = np.array(next(iter(mine.charts.values()))["data"][0]["y"], float).reshape(10, -1)
    assert sides[:, 1] - sides[:, 0] == approx(errors.to_numpy(), abs=100)
    slope = np.polyfit(houses.size_sqft[:10], houses.price[:10], 1)[0]
    assert f"+ {slope:.3g}·size" in by_hand.cost(250_000, 350_000, True).sentence
    assert descent.gradient(3).table[1][3] == descent.gradient(4).table[1][1]
    assert len(set(re.findall(r"\(.*?\)", descent.simultaneous(8).sentence))) == 2


def test_alpha_and_scaling_do_what_the_text_says():
    openings = [descent.alpha(rate).sentence.split(":")[0] for rate in (0.003, 0.3, 2.03)]
    assert openings == ["Descent has not finished", "The two answers agree", "Descent diverged"]
    assert "million steps" in descent.scaling("none").sentence
    assert (
        "1 times the flattest. At α = 1, descent needs one step"
        in descent.scaling("whiten").sentence
    )


def test_degree_overfits_and_ridge_tames_it():
    problem = fit(table_of(CURVE), degree=12).problem
    by_degree = against_degree(table_of(CURVE), problem.recipe)
    assert (np.diff(by_degree.training) < 0).all() and by_degree.held_out[
        -1
    ] > 5 * by_degree.held_out.min()
    by_ridge = Validation(problem.design, problem.recipe).at_ridges(curves.RIDGES).held_out
    assert by_ridge[0] > by_ridge[-1] > by_ridge.min()


def test_the_normal_equation_in_any_unit_and_its_remedies():
    assert (
        len(
            {
                re.search(r"and (\S+) for", algebra.normal(unit).sentence)[1]
                for unit in algebra.UNITS
            }
        )
        == 1
    )
    for cause in ("Size in two units", "Three rows"):
        assert "no single best" in algebra.singular(cause, "None").sentence
        assert all(
            "agree" in algebra.singular(cause, remedy).sentence
            for remedy in ("Ridge", "Drop features")
        )
    found = audit(fit(sample("houses"), features=["size_sqft"], degree=4).problem)
    assert found.pseudo_inverse.r2 < found.ours.r2 - 0.01


def test_the_race_stops_when_its_time_is_up_and_projects_from_there():
    found = race(3, seconds=0)
    walked, solved = found.projected()
    assert len(found.descent) == 1 and (walked[0], solved[0]) == approx(
        (found.descent[0], found.normal_equation[0])
    )
    assert (
        walked[-1] / walked[0] == approx(WIDTHS[-1] / WIDTHS[0]) and 4 < solved[-1] / solved[-2] < 8
    )


def test_only_cross_entropy_is_convex():
    _, squared, entropy = logistic.both_costs()
    assert (
        squared.max() <= 0.5 and np.diff(squared, 2).min() < -1e-5 and np.diff(entropy, 2).min() > 0
    )
    stalled, _, arrived, best = map(
        float, re.findall(r"(?:to|is) (-?[\d.]+\d)", logistic.convex(-9).sentence.replace("−", "-"))
    )
    assert stalled < -8 and arrived == approx(best, abs=0.1)
    assert "costs 0.223 if the row is a 1, and 1.61" in logistic.entropy(0.8).sentence


def test_doubling_a_separating_theta_lowers_the_cost_until_there_is_ridge():
    result = fit(logistic.SEPARABLE, model="logistic", steps=100)
    assert (
        np.diff(result.problem.objective.cost(np.outer([1, 2, 4, 8], result.run.theta[-1]))) < 0
    ).all()
    assert (
        compare(result.problem, Descent(steps=1000)).run.theta[-1, 1] > result.run.theta[-1, 1] + 3
    )
    assert "agree" in logistic.separable(1000, True).sentence


def test_held_out_error_turns_up_and_only_softmax_adds_up_to_one():
    low, high = (
        list(map(float, re.findall(r"[\d.]+\d", curves.overfitting(d).sentence))) for d in (4, 12)
    )
    assert high[0] < low[0] and high[1] > 1.5 * low[1]
    assert "add up to 100%" not in logistic.softmax(8).sentence
    assert list(logistic.softmax(8).charts.values())[1]["data"][3]["y"] == approx([1] * 40)
