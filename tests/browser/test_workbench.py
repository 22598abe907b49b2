import numpy as np
import pytest
from playwright.sync_api import expect

from scripts.harness import open_model, projector, settle, text_box, upload
from tests.browser.support import part
from tests.core.search.test_search import table
from tests.support import SAMPLES, sample
from thetalab.present.words.numbers import number

PENGUINS = (SAMPLES / "penguins.csv").read_bytes()


def pick(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()
    page.keyboard.press("Escape")
    settle(page)


def pick_only_feature(page, name):
    page.get_by_role("button", name="Clear all").first.click()
    settle(page)
    pick(page, "Features", name)


@pytest.mark.parametrize(("name", "degree"), [("linear", 1), ("polynomial", 2)])
def test_upload_pick_and_compare(page, address, name, degree):
    open_model(page, f"{address}/{name}")
    upload(page, "birds.csv", PENGUINS)
    pick(page, "Target", "body_mass_g")
    pick_only_feature(page, "flipper_length_mm")
    table = sample("penguins").dropna(subset="body_mass_g")
    top = np.polyfit(table.flipper_length_mm, table.body_mass_g, degree)[0]
    expect(page.locator("[data-part=theta] tr").last).to_contain_text(number(top))
    expect(page.locator(".verdict")).to_contain_text("The two answers agree")
    expect(page.locator(".rows")).to_contain_text("2 rows dropped")


def test_upload_on_the_home_page_then_classify(page, address):
    page.goto(address)
    upload(page, "birds.csv", PENGUINS)
    page.get_by_role("button", name="Separate classes").click()
    expect(page.locator(".rows")).to_contain_text("sex = male")
    pick(page, "Positive class", "female")
    pick_only_feature(page, "body_mass_g")
    expect(page.locator("[data-part=exactEquation]")).to_contain_text("P(sex = female) = g(5.1625")
    expect(page.locator("[data-part=why]")).to_contain_text("no normal equation")


def test_the_verdicts_button_applies_the_fix(page, address):
    open_model(page, f"{address}/linear?scaling=none&alpha=0.01")
    expect(page.locator(".verdict")).to_contain_text("diverged")
    assert "NaN" not in page.inner_text("body")
    page.get_by_role("button", name="Standardise the terms").click()
    expect(page.locator(".verdict")).to_contain_text("agree")


def test_column_names_stay_text(page, address):
    # The names point at this server, so a fetch would be seen here and go nowhere else.
    names = [f"![a]({address}/bait.png)", f"<img src={address}/bait.png>", "$x_1$ <b>%{y}</b>"]
    rows = "".join(f"{k % 5},{k * k % 7},{k}\n" for k in range(12))
    fetched = []
    page.on("request", lambda request: "bait.png" in request.url and fetched.append(request.url))
    open_model(page, f"{address}/polynomial")
    upload(page, "**mine**.csv", (",".join(names) + "\n" + rows).encode())
    for name in names:
        expect(page.locator("[data-part=exactEquation]")).to_contain_text(name)
    expect(page.locator("[data-part=fit]")).to_contain_text(names[2])
    pick(page, "Target", names[0])
    assert not [url for url in fetched if url.endswith("/bait.png")]


def test_another_visitor_does_not_see_an_upload(page, browser, address):
    open_model(page, f"{address}/linear")
    upload(page, "private.csv", b"secret,y\n1,2\n2,5\n3,6\n")
    other = projector(browser)
    open_model(other, page.url)
    assert "secret" not in other.inner_text("body") and "private" not in other.inner_text("body")
    other.context.close()


def test_controls_show_their_choices_after_moving_between_pages(page, address):
    open_model(page, f"{address}/linear")
    upload(page, "birds.csv", PENGUINS)
    pick(page, "Target", "bill_depth_mm")
    pick(page, "Scaling", "none")
    text_box(page, "Ridge λ").fill("3")
    page.keyboard.press("Enter")
    for name in ("Polynomial", "Logistic", "Linear"):
        settle(page)
        page.get_by_role("link", name=name).click()
        settle(page)
        expect(page.get_by_label("Ridge λ")).to_have_value("3")
        expect(page.get_by_role("combobox", name="Scaling")).to_have_value("none")
    expect(page.get_by_role("combobox", name="Target")).to_have_value("bill_depth_mm")


def test_a_second_upload_stays_chosen_under_its_own_name(page, address):
    open_model(page, f"{address}/linear")
    for name in ("first", "second"):
        upload(page, f"{name}.csv", f"x,{name}\n1,2\n2,3\n3,5\n".encode())
    text_box(page, "Ridge λ").fill("1")
    page.keyboard.press("Enter")
    settle(page)
    expect(page.locator("[data-part=exactEquation]")).to_contain_text("second =")


def test_the_held_out_line_leads_to_a_suggestion_and_its_picture(page, address):
    open_model(page, f"{address}/linear?data=curve")
    expect(part(page, "standing")).to_contain_text("for guessing the mean")
    frame, noise = table(1)
    upload(page, "t.csv", frame.assign(y=frame.c**2 + noise).to_csv(index=False).encode())
    part(page, "evaluate").click()
    expect(page.locator(".suggestion").first).to_contain_text("The effect of c is a curve")
    expect(page.locator(".lab.chart .scatterlayer .point").first).to_be_visible()
    page.get_by_role("button", name="Apply").first.dblclick()
    expect(page.get_by_role("button", name="Undo the suggestion")).to_be_visible()
    expect(page.get_by_test_id("stSidebar")).to_contain_text("I(c**2)")
