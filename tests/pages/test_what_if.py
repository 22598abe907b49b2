from tests.pages.driver import choose, rerun, text, upload, views, visit
from tests.support import ROOT


def open_tab(app, name):
    app.session_state["what if tab"] = name
    return rerun(app)


def test_it_answers_for_the_model_fitted_last():
    app = visit("what_if", visit("logistic"))
    choose(app, **{"A number exam_1": 95.0, "A number exam_2": 95.0})
    assert "Chance that admitted is 1: over 99.9%" in text(app) and "likelier class is 1" in text(
        app
    )
    assert len(views(app, "chart")) == 2
    assert "exam_1 = 35.35" in text(open_tab(app, "Goal seek"))


def test_it_shows_descents_prediction_only_where_it_differs():
    assert "Gradient descent" not in text(visit("what_if", visit("linear")))
    assert "Gradient descent" in text(visit("what_if", visit("linear", steps="2")))


def test_dates_and_categories_are_inputs_too():
    app = visit("linear")
    upload(
        app,
        "day,shop,y\n"
        + "".join(
            f"2020-01-{k + 10},{'ab'[k % 2]},{k + 5 * (k % 2) + k % 3 / 9}\n" for k in range(12)
        ),
    )
    open_tab(visit("what_if", app), "A against B")
    app.session_state["what if tab"] = "A against B"
    choose(app, **{"B category shop": "b"})
    assert "so B is higher" in text(app) and views(app, "chart")
    for tab in ("Each input", "Goal seek", "Take it away"):
        open_tab(app, tab)
    assert "days(column(0), 0)" in app.code[0].value


def test_a_saved_model_opens_and_a_damaged_one_changes_nothing():
    app = visit("what_if")
    content = (ROOT / "tests" / "fixtures" / "model-v1.json").read_bytes()
    for upload_bytes in (content, content[:200]):
        rerun(app.sidebar.file_uploader[1].upload("model.json", upload_bytes))
        assert "model of body_mass_g" in text(app)
    assert "not valid JSON" in text(app)
