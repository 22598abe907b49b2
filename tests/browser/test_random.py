"""A minute of a hasty visitor on a slow network."""

import io
import os
import random
import re
import time
from contextlib import suppress
from urllib.parse import parse_qs, urlparse

import pandas as pd
from playwright.sync_api import Error, expect

from scripts.harness import open_model, settle, text_box
from tests.browser.support import delay_replies, part
from tests.support import sample
from thetalab.core import fit
from thetalab.present.words.numbers import number

SEED = int(os.environ.get("THETALAB_SEED", 0))
FILES = {
    f"y{k}": f"x,y{k}\n" + "".join(f"{j},{(j * j + k) % 17 + k * j}\n" for j in range(20))
    for k in range(3)
}
TYPED = {
    "α (alpha)": ["0.01", "0.2", "0.9", "2.4", ""],
    "Steps": ["5", "40", "300", ""],
    "Ridge λ": ["1", "7", ""],
}


def act(page, chance):
    kind = chance.choices(
        ["type", "drag", "pin", "unpin", "play", "switch", "tab", "upload", "back", "reload"],
        [6, 4, 3, 2, 2, 2, 1, 1, 1, 0.4],
    )[0]
    if kind == "type":
        label = chance.choice(list(TYPED))
        text_box(page, label).fill(chance.choice(TYPED[label]))
        page.keyboard.press(chance.choice(["Enter", "Shift"]))
    elif kind == "drag":
        bar = part(page, "slider").bounding_box() or {"x": 0, "y": 0, "width": 0}
        page.mouse.click(bar["x"] + chance.random() * bar["width"], bar["y"] + 12)
    elif kind in ("pin", "play"):
        part(page, kind).click(click_count=chance.choice([1, 2]))
    elif kind == "unpin" and (pins := page.get_by_role("button", name="Unpin")).count():
        pins.first.dblclick()
    elif kind == "switch":
        page.get_by_role("link", name=chance.choice(["Linear", "Polynomial"])).click()
    elif kind == "tab":
        page.get_by_role("tab", name=chance.choice(["Notes", "Why scaling matters"])).click()
    elif kind == "upload":
        name = chance.choice(list(FILES))
        file = {"name": f"{name}.csv", "mimeType": "text/csv", "buffer": FILES[name].encode()}
        page.locator("[data-testid=stSidebar] input[type=file]").set_input_files(file)
    elif kind == "back" and page.evaluate("navigation.canGoBack"):
        page.evaluate("history.back()")
    elif kind == "reload":
        page.reload()


def at_rest(page):
    for _ in range(3):
        page.wait_for_function("window.heldBack === 0")
        settle(page)
    names = ("alpha", "equation", "exactEquation", "position", "pins")
    return {name: part(page, name).inner_text() for name in names}


def test_after_a_minute_at_random_the_screen_matches_the_workspace(page, address):
    chance = random.Random(SEED)
    delay_replies(page, SEED)
    open_model(page, f"{address}/linear")
    page.set_default_timeout(2_500)
    end, done = time.monotonic() + 60, 0
    while time.monotonic() < end:
        with suppress(Error):  # What was to be clicked has gone, as it may for anyone.
            act(page, chance)
            done += 1
        page.wait_for_timeout(chance.choice([0, 0, 100, 400]))
        assert not page.get_by_text(re.compile("Error|encountered an error")).all_inner_texts()
    page.set_default_timeout(30_000)
    page.evaluate("document.activeElement.blur()")
    at_rest(page)
    part(page, "scrubber").press("End")
    screen, query = at_rest(page), parse_qs(urlparse(page.url).query)
    assert done > 30 and not page.get_by_text("damaged").count()

    # The controls, the address and the numbers tell one story.
    names = dict(zip(TYPED, ("alpha", "steps", "ridge"), strict=True))
    for label, name in names.items():
        expect(page.get_by_label(label, exact=True)).to_have_value(query.get(name, [""])[0])
    settings = {name: float(query[name][0]) for name in names.values() if name in query}
    target, terms = screen["equation"].split()[0], part(page, "theta").locator("tr").count() - 1
    table = pd.read_csv(io.StringIO(FILES[target])) if target in FILES else None
    table = sample("houses" if target == "price" else "curve") if table is None else table
    truth = fit(table, target, features=[table.columns[0]], degree=terms, **settings)
    shown = part(page, "theta").locator("td:nth-child(2)").all_inner_texts()
    assert shown == [number(value) for value in truth.descent.coefficients.values()]
    assert page.get_by_role("button", name="Unpin").count() == len(query.get("pin", ()))

    # A reload draws the page afresh from the workspace.
    page.reload()
    expect(part(page, "exactEquation")).to_have_text(screen["exactEquation"])
    assert at_rest(page) == screen
