import re

import pytest

from tests.pages.driver import (
    choose,
    evaluate,
    open_tab,
    parcel,
    player,
    press,
    rerun,
    text,
    upload,
    views,
    visit,
)

MODEL_TABS = ["Normal equation", "Why scaling matters"]
EVALUATE_TABS = [
    "Suggestions",
    "Compare",
    "Coefficients",
    "Residuals",
    "Classification",
    "Overfitting",
]


@pytest.mark.parametrize(
    ("page", "content"),
    [
        ("linear", "x,y\n1,2\n2,4\n3,6\n4,8\n5,10\n"),
        ("linear", "a,b,c,y\n1,2,7,1\n2,5,1,4\n"),
        (
            "polynomial",
            "a,b,g,y\n" + "".join(f"{k},{2 * k},{'uv'[k == 3]},{k * k % 7}\n" for k in range(12)),
        ),
        ("logistic", "x,y\n1,0\n2,0\n3,0\n4,1\n5,1\n6,1\n"),
        ("logistic", "x,y\n1,0\n2,1\n3,0\n"),
    ],
)
@pytest.mark.parametrize("ridge", ["0", "1"])
def test_every_tab_copes_with_degenerate_tables(page, content, ridge):
    app = visit(page)
    upload(app, content)
    choose(app, ridge=ridge)
    shown = [text(open_tab(app, tab)) for tab in MODEL_TABS] + [parcel(app, "standing")["text"]]
    shown += [text(evaluate(app, tab)) for tab in EVALUATE_TABS]
    assert not {"nan", "inf"} & set(re.split("[ <>.,]", " ".join(shown)))


def test_ridge_says_why_there_are_no_p_values():
    words = text(evaluate(visit("linear", ridge="2"), "Coefficients"))
    assert "no longer hold" in words and "95% interval" not in words


def test_the_most_influential_row_can_be_excluded():
    app = visit("linear")
    upload(app, "x,y\n" + "".join(f"{k},{k + k % 2}\n" for k in range(9)) + "20,-50\n")
    press(evaluate(app, "Residuals"), "Exclude row 11")
    assert "excluded by you: row 11" in player(visit("linear", app))["stage"]["rows"]


def test_the_best_degree_is_one_click_away():
    app = visit("polynomial", degree="14")
    assert "overfits" in text(evaluate(app, "Overfitting"))
    assert len(views(app, "chart")) == 3
    press(app, "Use the best: degree")
    assert 4 <= len(player(visit("polynomial", app))["stage"]["terms"]) <= 7


def test_the_threshold_moves_the_confusion_matrix():
    app = evaluate(visit("logistic"), "Classification")
    assert "88.0%" in text(app)
    assert "100.0%" in text(rerun(app.main.slider[0].set_value(0.0)))


def test_the_logistic_page_offers_no_class_among_counts():
    app = visit("logistic")
    upload(app, "dose,dead\n" + "".join(f"{k},{k * k + 2}\n" for k in range(8)))
    assert "“dead” holds counts or measurements" in text(app)
    assert not views(app, "player")
    assert "Positive class" not in [box.label for box in app.sidebar.selectbox]


def test_the_best_degree_from_the_linear_page_brings_no_terms_that_were_not_scored():
    app = visit("polynomial")
    rows = ((k * 3 % 41, k * 7 % 11 + 1, k * 5 % 3) for k in range(1, 41))
    upload(app, "a,b,y\n" + "".join(f"{a},{b},{(a - 20) ** 2 + b + e}\n" for a, b, e in rows))
    choose(app, interactions=True)
    visit("polynomial", app, **app.query_params, term="ln:b")
    assert {"a*b", "ln(b)"} <= set(player(app)["stage"]["terms"])
    press(evaluate(visit("linear", app), "Overfitting"), "Use the best: degree")
    terms = player(visit("polynomial", app))["stage"]["terms"]
    assert "a²" in terms and not {"a*b", "ln(b)"} & set(terms)


@pytest.mark.parametrize(("ridge", "same"), [("0", True), ("5", False)])
def test_scaling_keeps_the_cost_the_same_only_without_ridge(ridge, same):
    words = text(open_tab(visit("linear", ridge=ridge), "Why scaling matters"))
    assert ("The same cost" in words, "two different costs" in words) == (same, not same)
