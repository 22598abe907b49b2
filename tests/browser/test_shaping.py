"""Shaping a model by clicks."""

import re

from playwright.sync_api import expect

from scripts.harness import open_model, settle, upload
from tests.browser.support import part, type_in
from tests.support import SAMPLES


def test_a_term_takes_two_clicks_and_its_panel_fits_the_screen(page, address):
    open_model(page, f"{address}/linear?data=penguins")
    page.get_by_role("button", name="Terms", exact=False).first.click()
    page.get_by_role("button", name="Add", exact=True).click()
    expect(part(page, "exactEquation")).to_contain_text("²")
    expect(page.get_by_label("Formula", exact=True)).to_have_value(re.compile(r"I\(\w+\*\*2\)"))
    expect(page.get_by_text("Robust standard errors")).to_be_in_viewport()
    type_in(page, "Formula", "log(body_mass_g) ~ flipper_length_mm*sex")
    expect(part(page, "exactEquation")).to_contain_text("ln(body_mass_g) =")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Rows").first.click()
    type_in(page, "Test set", "species == Gentoo")
    expect(part(page, "standing")).to_contain_text("On the 119 test rows")


def test_a_cell_of_the_correlations_leads_to_its_fit(page, address):
    open_model(page, f"{address}/linear")
    upload(page, "birds.csv", (SAMPLES / "penguins.csv").read_bytes())
    page.get_by_role("link", name="Data").click()
    page.get_by_role("tab", name="Correlations").click()
    cell = page.locator(".heatmap-label text").nth(1)
    cell.wait_for()
    settle(page)
    cell.click(force=True)
    expect(part(page, "exactEquation")).to_have_text(re.compile("bill_length_mm = .*bill_depth_mm"))
