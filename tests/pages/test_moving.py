"""Moving about forgets nothing, and the server lets go of what has been left."""

import gc
import weakref

from tests.pages.driver import (
    choose,
    control,
    open_tab,
    player,
    press,
    rerun,
    text,
    upload,
    views,
    visit,
    workspace,
)
from tests.support import ROOT
from thetalab.ui.server import visits
from thetalab.ui.workspace import actions
from thetalab.ui.workspace.state import LINEAR

LINE = "x,y\n" + "".join(f"{k},{k + k % 2}\n" for k in range(9)) + "20,-50\n"


def test_the_threshold_and_the_folds_outlast_a_change_of_tab_and_page():
    app = visit("evaluate", visit("logistic"), tab="classification")
    choose(app, threshold=0.2)
    choose(open_tab(app, "Overfitting"), folds=4)
    assert app.query_params["tab"] in ("overfitting", ["overfitting"])
    assert control(visit("evaluate", visit("data", app)), "folds").value == 4
    assert control(open_tab(app, "Classification"), "threshold").value == 0.2


def test_the_goal_and_the_scored_file_outlast_a_change_of_tab():
    app = visit("what_if", tab="score-a-file")
    rerun(app.main.file_uploader[0].upload("new.csv", b"size_sqft\n2000\n"))
    goal = next(n for n in open_tab(app, "Goal seek").text_input if n.label == "Wanted outcome")
    rerun(goal.set_value("250000"))
    assert "1 of 1 row" in text(open_tab(visit("what_if", visit("linear", app)), "Score a file"))
    assert "reaches 250,000" in text(open_tab(app, "Goal seek"))


def test_pins_outlast_the_home_page():
    app = visit("linear", data="houses", pin=["standard~0.1~5~0~~0~", "standard~0.1~9~0~~0~"])
    pins = player(press(visit("", app), "Fit a line"))["stage"]["pins"]
    assert [pin["label"] for pin in pins] == ["α 0.1, 5 steps", "α 0.1, 9 steps"]


def test_a_saved_model_stays_open_until_a_new_upload_is_asked_instead():
    app, model = visit("what_if"), (ROOT / "tests" / "fixtures" / "model-v1.json").read_bytes()
    rerun(app.sidebar.file_uploader[1].upload("model.json", model))
    assert "saved as model.json" in text(visit("what_if", visit("linear", app)))
    upload(app, LINE)
    assert "of mine.csv" in text(app) and workspace(app).saved


def test_an_exclusion_is_taken_back_where_it_was_made_or_by_undo():
    app = visit("evaluate", tab="residuals")
    upload(app, LINE)
    for back in ("Put back row 11", "Undo the exclusion"):
        assert "all 9 rows" in text(press(app, "Exclude row 11"))
        assert "all 10 rows" in text(press(app, back))


def test_a_new_table_destroys_no_other_and_the_editor_shows_the_readers_doubts():
    app = visit("data", tab="edit-type-or-paste")
    app.text_area[0].set_value("x\ty\n1,200\t1\n2,500\t3\n3,100\t4\n")
    assert "ambiguous" in text(press(app, "Use these cells"))
    press(press(app, "Start a new table"), "Start a new table")
    assert control(app, "data").options[:3] == ["Pasted cells", "Typed table", "Typed table (2)"]


def test_a_refused_file_can_be_dismissed():
    app = visit("linear")
    upload(app, b"", "blank.csv")
    assert "blank.csv" in text(rerun(app)) and "blank.csv" not in text(press(app, "Dismiss"))


def test_forgetting_frees_the_upload():
    app = visit("linear")
    upload(app, LINE)
    file = weakref.ref(workspace(app).tables[workspace(app).current].file)
    rerun(press(app, "Forget everything"))
    gc.collect()
    assert file() is None and "size_sqft" in player(app)["stage"]["terms"]
    assert not views(app, "tab")[0]["hasData"]


def test_a_tab_that_has_gone_loses_its_cache_and_later_its_work(monkeypatch):
    monkeypatch.setattr(visits, "_visits", {})
    gone, here, reloaded = (visits.begin(work) for work in ("gone", "here", "new"))
    gone.session, here.session, gone.cache = "a", "b", {"fits": {1: 2}}
    visits.sweep(gone.seen + visits.CACHE_SECONDS + 1, lambda session: session == "b")
    assert not gone.cache and gone.key in visits._visits
    visits.sweep(gone.seen + visits.WORK_SECONDS + 1, lambda session: session == "b")
    assert not visits.resume(reloaded, gone.key)
    assert visits.resume(reloaded, here.key) and reloaded.work == "here"


def test_a_box_is_set_again_when_an_earlier_value_is_still_on_its_way():
    app = visit("linear", alpha="0.6")
    seen = app.session_state["run"]
    visit("linear", app, alpha="0.3")
    visit_state = app.session_state["visit"]
    visit_state.work = actions.choose(visit_state.work, LINEAR, "houses", alpha=0.6)
    # The browser has not yet seen 0.3, and so sends what the workspace holds once more.
    app.get_by_key("run seen").set_value(seen)
    rerun(control(app, "alpha").set_value("0.6"))
    assert (control(app, "alpha").proto.set_value, control(app, "alpha").value) == (True, "0.6")
