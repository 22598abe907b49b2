import pytest

from tests.pages.driver import (
    add_term,
    choose,
    control,
    open_tab,
    parcel,
    player,
    rerun,
    text,
    upload,
    verdict,
    views,
    visit,
)
from thetalab.files.samples import SAMPLES

MINE = "dose,age,sick,cost\n" + "".join(
    f"{k % 7 + 1},{20 + k * 3 % 41},{int(k % 3 == 0)},{k * k % 23 + k}\n" for k in range(40)
)


@pytest.mark.parametrize("name", ["linear", "polynomial", "logistic"])
def test_a_page_opens_in_agreement_with_a_run_for_every_alpha(name):
    app = visit(name)
    assert verdict(app) == "agree"
    verdicts = [run["verdict"] for run in parcel(app, "sweep")]
    assert (verdicts[0], verdicts[-1]) == ("unfinished", "diverged")


@pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
def test_every_sample_agrees_and_is_credited(sample):
    for recipe in sample.recipes:
        name = "polynomial" if recipe.model == "linear" and recipe.polynomial else recipe.model
        app = visit(name, data=sample.slug)
        assert verdict(app) == "agree"
        assert sample.credit in text(app)


def test_the_home_page_reaches_a_fit_in_one_click():
    app = visit("")
    assert verdict(rerun(app.button[0].click())) == "agree"


def test_the_file_and_choices_survive_moving_between_pages():
    app = visit("linear")
    upload(app, MINE)
    choose(app, features=["age"], alpha="0.05", scaling="mean-range")
    visit("polynomial", app)
    assert player(app)["stage"]["terms"] == ["intercept", "age", "age²"]
    visit("logistic", app)
    assert (control(app, "target").value, control(app, "features").value) == ("sick", ["age"])
    visit("linear", app)
    assert player(app)["current"]["alpha"] == 0.05
    assert (control(app, "scaling").value, control(app, "target").value) == ("mean-range", "cost")


def test_every_control_reaches_the_fit():
    app = visit("logistic")
    choose(app, degree=2, interactions=True, intercept=False, positive="0")
    add_term(app, "ln x", term_column="exam_1")
    choose(app, ridge="0,5", steps="1,200", momentum="0.5", batch="50")
    stage, frames = player(app)["stage"], player(app)["current"]["run"]["frames"]
    assert stage["terms"] == [
        "exam_1",
        "exam_2",
        "ln(exam_1)",
        "exam_1²",
        "exam_1*exam_2",
        "exam_2²",
    ]
    assert "admitted = 0" in stage["rows"]
    assert frames[-1]["step"] == "1,200"
    assert "scaling changes the answer" in text(app)


def test_choosing_a_feature_as_the_target_takes_it_out_of_the_features():
    app = visit("linear")
    choose(app, features=["size_sqft", "bedrooms"])
    choose(app, target="bedrooms")
    assert player(app)["stage"]["terms"] == ["intercept", "size_sqft"]


def test_a_failed_upload_keeps_the_data_and_settings():
    app = visit("linear")
    upload(app, MINE)
    choose(app, features=["dose"])
    upload(app, b"", "blank.csv")
    assert "blank.csv" in text(app) and "empty" in text(app)
    assert player(app)["stage"]["terms"] == ["intercept", "dose"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("linear", "a,b\nu,v\nw,x\n", "No column holds numbers"),
        ("logistic", "x,y\n1,1\n2,1\n3,1\n", "only one class"),
        ("polynomial", "y\n1\n2\n", "no feature"),
    ],
)
def test_an_unfittable_file_gets_a_message_and_the_picker(name, content, words):
    app = visit(name)
    upload(app, content)
    assert words in text(app)
    assert app.sidebar.file_uploader


@pytest.mark.parametrize(
    ("name", "typed"),
    [("alpha", "fast"), ("alpha", "-1"), ("steps", "2.5"), ("steps", "1,5"), ("ridge", "1,000")],
)
def test_a_mistyped_number_is_named_and_changes_nothing(name, typed):
    app = visit("linear")
    choose(app, **{name: typed})
    assert typed in text(app) and "unchanged" in text(app)
    assert verdict(app) == "agree"


def test_the_address_restores_every_setting():
    app = visit("logistic", data="ring")
    choose(app, degree=3, positive="0", scaling="range", ridge="2", alpha="0.07", steps="90")
    choose(app, momentum="0.3", batch="20", seed="4", intercept=False, interactions=False)
    again = visit("logistic", **app.query_params)
    assert player(again)["current"]["run"]["frames"] == player(app)["current"]["run"]["frames"]


def test_a_link_to_an_upload_waits_for_the_file_and_holds_none_of_it():
    content = MINE.replace(",1,", ",secret,").replace(",0,", ",other,")
    app = visit("logistic")
    upload(app, content)
    choose(app, target="sick", features=["cost"], positive="secret", alpha="0.2")
    assert "secret" not in str(app.query_params)
    again = visit("logistic", **app.query_params)
    assert "Upload that file again" in text(again)
    upload(again, content)
    assert player(again)["current"]["run"]["frames"] == player(app)["current"]["run"]["frames"]


@pytest.mark.parametrize(
    "query",
    [{"alpha": "nan"}, {"steps": "1e99"}, {"scaling": "x"}, {"y": "gone"}, {"x": "price"},
     {"data": "../x"}, {"pin": "none~1"}, {"start": "inf_1"}, {"degree": "3"}, {"class": "9"},
     {"start": "1_2_3"}, {"axis": ["0", "7"]}],
)  # fmt: skip
def test_a_damaged_link_falls_back_and_says_so(query):
    app = visit("linear", **query)
    assert "The link is damaged" in text(app) or "the default stands in" in text(app)
    assert verdict(app) == "agree"


def test_why_scaling_matters_sets_the_valley_beside_the_bowl():
    app = visit("linear")
    open_tab(app, "Why scaling matters")
    assert [chart["title"] for chart in views(app, "chart")] == ["Unscaled", "Scaled: standard"]
    assert "Condition number 1.01" in text(app) and "million steps" in text(app)
    rerun(app.toggle[0].set_value(True))
    assert '"type":"surface"' in views(app, "chart")[0]["figure"]


def test_files_with_no_header_do_not_share_settings():
    app = visit("linear")
    upload(app, "1,2\n2,5\n3,5\n", "first.txt")
    choose(app, alpha="9")
    upload(app, "4,2\n2,5\n7,5\n", "second.txt")
    assert verdict(app) == "agree"
