import json
import re

import numpy as np

from tests.core.search.test_search import table
from tests.pages.driver import (
    choose,
    evaluate,
    in_panel,
    parcel,
    player,
    press,
    text,
    upload,
    verdict,
    visit,
    workspace,
)


def uploaded(page="linear"):
    frame, noise = table(1)
    y = 6 * (frame.a > 30) * (frame.g == "yes") + 2 * frame.c**2 + noise
    app = visit(page)
    upload(
        app,
        frame.assign(y=y if page == "linear" else np.where(y > 3, "yes", "no")).to_csv(index=False),
    )
    return app


def terms(app, page="linear"):
    return player(visit(page, app))["stage"]["terms"]


def error(words):
    return re.search(r"\(RMSE\) is ([\d.]+),", words)[1]


def test_the_line_follows_the_charts_and_a_new_alpha_does_not_redo_it():
    app = uploaded()
    sent = [json.loads(element.proto.json) for element in app.get("bidi_component")]
    assert sent[-1]["name"] == "standing" and "guessing the mean" in parcel(app, "standing")["text"]
    kept = dict(app.session_state["visit"].cache["held out"])
    choose(app, alpha="0.05")
    assert all(
        kept[p] is found for p, found in app.session_state["visit"].cache["held out"].items()
    )
    assert parcel(app, "standing")["text"] in text(evaluate(app))


def test_a_suggestion_gives_the_error_that_it_promised_and_can_be_undone():
    app = evaluate(uploaded())
    before, after = re.search(r"RMSE ([\d.]+) → ([\d.]+)", text(app)).groups()
    assert error(text(app)) == before and "The effect of c is a curve" in text(app)
    assert error(text(press(app, "Apply"))) == after and "c²" in terms(app)
    assert error(parcel(press(app, "Undo"), "standing")["text"]) == before


def test_improve_lists_its_steps_and_its_allowance_survives_a_link():
    app = press(evaluate(uploaded()), "Improve")
    shown = error(text(app))
    assert "where g is yes and a is above 30" in text(app) and float(shown) < 1.2
    assert "p-values are too small" in text(evaluate(app, "Coefficients"))
    assert verdict(visit("linear", app)) == "agree"
    link = dict(app.query_params)
    other = visit("linear", uploaded(), **link)
    assert "searched" in link and error(parcel(other, "standing")["text"]) == shown
    choose(other, target="b")
    assert "searched" not in other.query_params
    assert len(terms(press(app, "Undo Improve"))) == 6


def test_a_test_set_chosen_after_the_search_is_not_called_unseen():
    app = visit("logistic", press(evaluate(uploaded("logistic")), "Improve"))
    assert verdict(app) == "agree"
    in_panel(app, "rows", test="25%")
    assert "The search had seen these rows" in text(evaluate(app))


def test_a_kept_model_is_compared_and_one_click_returns_to_it():
    app = press(evaluate(uploaded(), "Compare"), "Keep this")
    choose(visit("polynomial", app), degree=2, ridge="0")
    words = text(evaluate(app, "Compare"))
    assert "This model predicts better than Model A" in words and "F = " in words
    press(press(app, "Keep this"), "Return to it")
    assert workspace(app).page.name == "linear" and len(terms(app)) == 6
    press(evaluate(app, "Compare"), "Return to it")
    assert workspace(app).page.name == "polynomial" and "c²" in terms(app, "polynomial")
    press(evaluate(app, "Compare"), "Remove")
    assert "Model B" not in text(app) and "Model B" in text(press(app, "Undo"))


def test_names_stay_text_in_suggestions():
    frame, noise = table(1)
    app = visit("linear")
    upload(
        app, frame.assign(y=frame.c**2 + noise).rename(columns={"c": "<b>$c`"}).to_csv(index=False)
    )
    bodies = " ".join(element.proto.body for element in evaluate(app).get("html"))
    assert "&lt;b&gt;$c` is a curve" in bodies and "<b>$c" not in bodies
    assert "<b>$c`²" in terms(press(app, "Apply"))
