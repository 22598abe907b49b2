"""Several classes on the pages."""

import plotly.graph_objects as go
import pytest

from tests.pages.driver import (
    choose,
    evaluate,
    open_tab,
    parcel,
    player,
    press,
    text,
    verdict,
    views,
    visit,
)

TABS = ["Classification", "What matters", "Compare", "Coefficients", "Overfitting", "Take it away"]


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ({"data": "commute"}, "The likeliest class"),
        ({"data": "commute", "degree": "2", "pin": "whiten~0.1~5~0~~0~"}, "The likeliest class"),
        ({"data": "commute", "x": "distance_km"}, "Each class's chance"),
        (
            {"data": "penguins", "y": "species", "x": ["island", "sex"], "ridge": "1"},
            "Predicted against actual",
        ),
    ],
)
def test_every_page_and_tab_works(query, title):
    app = visit("logistic", **query)
    stage = player(app)["stage"]
    assert (
        verdict(app) == "agree" and stage["titles"]["fit"] == title and len(stage["classes"]) == 3
    )
    moving = {trace.meta for trace in go.Figure(stage["figures"]["fit"]).data} - {None}
    assert all(frame["fit"].keys() == moving for frame in parcel(app, "frames"))
    assert parcel(app, "sweep") and views(open_tab(app, "Why scaling matters"), "chart")
    for tab in TABS:
        assert "notice error" not in text(evaluate(app, tab))
    (answer,) = views(visit("what_if", app), "answer")
    assert sum(chance for *_, chance in answer["chances"]) == pytest.approx(1, abs=0.002)
    for tab in ("Why this answer", "A against B", "Goal seek"):
        assert "notice error" not in text(open_tab(app, tab))


def test_the_positive_and_the_reference_class_are_chosen_and_travel_in_links():
    app = evaluate(visit("logistic", data="commute"), "Coefficients")
    choose(app, **{"reference class": "car"})
    link = visit("logistic", app).query_params
    assert "bike vs car" in text(evaluate(visit("logistic", **link), "Coefficients"))
    choose(app, positive="bus")
    assert player(app)["stage"]["classes"] == []
    choose(app, positive="none: fit every class")
    assert player(app)["stage"]["classes"] == ["bike", "bus", "car"]


def test_what_if_asks_about_any_class():
    app = open_tab(visit("what_if", visit("logistic", data="commute")), "Goal seek")
    choose(app, **{"class": "bike", "sought": "distance_km"})
    assert "reaches 50.0%" in text(app)


def test_separated_classes_still_have_descents_regions():
    app = visit("logistic", data="penguins", y="species", x=["bill_depth_mm", "body_mass_g"])
    run = player(app)["current"]["run"]
    assert run["reason"].startswith("Gentoo is separated") and "ridge" in run["fixes"][0]
    assert all(len(run["frames"][-1]["fit"][f"tint {k}"]["x"]) > 3 for k in (0, 2))
    assert "Recall" in text(evaluate(app, "Classification"))
    assert views(press(visit("what_if", app), "Add ridge"), "answer")
