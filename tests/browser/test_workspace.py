"""The steps between screens: reloads, restarts, Back, and clicks that come too fast."""

import re
import sys

import numpy as np
import psutil
from playwright.sync_api import expect

from scripts.harness import SERVE, free_port, open_model, projector, running, settle, upload
from tests.browser.support import part, type_in, wait_until

MINE = b"x,secret\n1,3\n2,5\n3,8\n4,9\n"


def test_a_reload_keeps_everything_and_the_address_gives_another_tab_nothing(page, address):
    open_model(page, f"{address}/linear")
    upload(page, "mine.csv", MINE)
    type_in(page, "Ridge λ", "2")
    part(page, "log").check()
    page.get_by_role("tab", name="Normal equation").click()
    expect(page).to_have_url(re.compile("ridge=2.*tab=normal-equation.*log=1"))
    equation = part(page, "exactEquation").inner_text()
    for _ in range(2):
        page.reload()
        expect(part(page, "exactEquation")).to_have_text(equation)
        settle(page)
    expect(part(page, "log")).to_be_checked()
    expect(page.get_by_text("with the ridge penalty added")).to_be_visible()
    assert page.evaluate("JSON.parse(sessionStorage['thetalab visit']).key") not in page.url
    open_model(other := page.context.new_page(), page.url)
    assert "secret" not in other.inner_text("body")


def test_back_takes_one_press_for_one_step(page, address):
    open_model(page, f"{address}/linear")
    type_in(page, "α (alpha)", "0.01")
    upload(page, "mine.csv", MINE)
    upload(page, "other.csv", b"a,b\n1,2\n2,7\n3,8\n")
    page.get_by_role("link", name="Polynomial").click()
    expect(part(page, "exactEquation")).to_contain_text("a²")
    settle(page)
    for name, shown in (
        ("theta", "θ₁ a"),
        ("equation", "secret"),
        ("alpha", "0.01"),
        ("alpha", "0.3"),
    ):
        page.go_back()
        settle(page)
        expect(part(page, name)).to_contain_text(shown)
        assert "/linear" in page.url and "damaged" not in page.inner_text("body")
    page.get_by_role("link", name="Learn").click()
    first = page.locator("h3").first.inner_text()
    page.get_by_role("button", name="Next").click()
    expect(page).to_have_url(re.compile("lesson=cost"))
    page.go_back()
    expect(page.locator("h3").first).to_have_text(first)


def test_after_a_restart_the_page_says_so_and_takes_the_next_upload(browser):
    port, page = free_port(), projector(browser)
    with running([*SERVE, str(port)], port):
        open_model(page, f"http://127.0.0.1:{port}/linear")
        upload(page, "mine.csv", MINE)
        type_in(page, "Steps", "7")
    with running([*SERVE, str(port)], port):
        expect(page.get_by_text("The server was restarted")).to_be_visible(timeout=30_000)
        settle(page)
        upload(page, "mine.csv", MINE)
        expect(part(page, "exactEquation")).to_contain_text("secret")
        expect(part(page, "position")).to_have_text("Step 7 of 7")
    page.context.close()


def test_reloads_take_no_more_memory_and_a_closed_tab_gives_it_back(browser):
    hurried = "v.SECONDS_BETWEEN_SWEEPS, v.CACHE_SECONDS, v.WORK_SECONDS = 0.3, 2, 5"
    script = (
        f"import thetalab.ui.server.visits as v, thetalab.cli.__main__ as c; {hurried}; c.main()"
    )
    rows = np.random.default_rng(0).random((1000, 10)).round(6).astype(str)
    content = "".join(",".join(row) + "\n" for row in rows).encode() * 700
    port, page = free_port(), projector(browser)
    with running([sys.executable, "-c", script, "--no-browser", "--port", str(port)], port) as pid:
        memory = lambda: psutil.Process(pid).memory_info().rss / 1e6  # noqa: E731
        open_model(page, f"http://127.0.0.1:{port}/linear")
        before = memory()
        upload(page, "big.csv", content)
        loaded = memory()
        for _ in range(3):
            page.reload()
            expect(page.locator(".rows")).to_contain_text("700,000 rows")
        assert memory() < loaded + 40 and loaded > before + 100
        page.context.close()
        wait_until(lambda: memory() < before + 60, 30)


def test_the_player_survives_renders_that_overtake_its_scripts(page, address):
    held = []
    page.route("**/plotly.min.js", lambda route: held.append(route))
    page.goto(f"{address}/linear")
    type_in(page, "α (alpha)", "0.1")
    held[0].continue_()
    expect(part(page, "alpha")).to_have_text("0.1")
    type_in(page, "Steps", "9")
    page.wait_for_timeout(1500)
    part(page, "back").click()
    expect(part(page, "position")).to_have_text("Step 8 of 9")
    expect(part(page, "cost").locator(".scatterlayer .js-line")).to_have_count(2)


def test_pins_take_the_alpha_just_typed_and_all_show_from_step_0(page, address):
    open_model(page, f"{address}/linear")
    for count, alpha in enumerate(("0.01", "2.5", "0.7"), 1):
        page.get_by_label("α (alpha)").fill(alpha)
        part(page, "pin").click()
        expect(page.get_by_role("button", name="Unpin")).to_have_count(count)
        expect(page.get_by_role("button", name=f"Unpin α {alpha}")).to_be_visible()
    settle(page)
    expect(part(page, "alpha")).to_have_text("0.7")
    inside = """(div) => div.data.map(({ x, y }) => x.filter((step, k) =>
        Math.log10(step) >= div.layout.xaxis.range[0] &&
        y[k] <= div.layout.yaxis.range[1]).length)"""
    assert min(part(page, "cost").evaluate(inside)[1:4]) >= 2
    expect(part(page, "cost").locator(".xtick").first).to_have_text("0")
    page.get_by_role("button", name="Unpin α 0.01").dblclick(delay=200)
    settle(page)
    expect(page.get_by_role("button", name="Unpin")).to_have_count(2)
    part(page, "scrubber").fill("0")
    expect(part(page, "verdict")).to_contain_text("At the start: J is")


def test_an_edit_keeps_excluded_rows_and_tab_then_enter_presses_no_button(page, address):
    page.goto(f"{address}/data?tab=rows")
    upload(page, "mine.csv", MINE + b"5,99\n")
    type_in(page, "Excluded rows", "6")
    page.get_by_role("tab", name="Edit, type or paste").click()
    settle(page)
    box = page.get_by_test_id("stDataFrame").bounding_box()
    page.mouse.dblclick(box["x"] + 0.8 * box["width"], box["y"] + 35 * 4 + 17, delay=50)
    page.locator(".gdg-input").fill("10,5")
    settle(page)
    for key in ("Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
        settle(page)
    expect(page.get_by_text("secret = 0.25 + 2.55·x")).to_be_visible()
    expect(page.get_by_text("excluded by you: row 6")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Undo the edit").click()
    expect(page.get_by_text("secret = 1 + 2.1·x")).to_be_visible()


def test_the_next_page_after_a_link_shows_its_settings_and_a_click_keeps_them(page, address):
    open_model(page, f"{address}/linear?data=engel&ridge=3&alpha=0.1&steps=9")
    page.get_by_role("link", name="Polynomial").click()
    expect(part(page, "exactEquation")).to_contain_text("²")
    settle(page)
    expect(page.get_by_label("Steps", exact=True)).to_have_value("9")
    page.get_by_role("tab", name="Normal equation").click()
    expect(page).to_have_url(re.compile("tab=normal-equation"))
    assert all(kept in page.url for kept in ("data=engel", "ridge=3", "alpha=0.1", "steps=9"))


def test_a_double_click_closes_one_table(page, address):
    open_model(page, f"{address}/linear")
    upload(page, "mine.csv", MINE)
    upload(page, "other.csv", b"a,b\n1,2\n2,7\n3,8\n")
    page.get_by_role("button", name="Close table").dblclick(delay=120)
    settle(page)
    expect(part(page, "exactEquation")).to_contain_text("secret")
