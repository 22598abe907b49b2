from playwright.sync_api import expect

from scripts.harness import open_model, settle, upload


def open_editor(page, address):
    page.goto(f"{address}/data")
    page.get_by_role("tab", name="Edit, type or paste").click()


def test_one_click_treats_a_code_as_missing(page, address):
    rows = "".join(f"{-200 if k % 9 == 0 else k},{2 * k + k % 3}\n" for k in range(1, 40))
    open_model(page, f"{address}/linear")
    upload(page, "sensor.csv", f"reading,y\n{rows}".encode())
    page.get_by_role("button", name="Treat -200 as missing").click()
    expect(page.locator(".rows")).to_contain_text("35 of 39 rows")
    expect(page.locator(".doubts")).to_be_empty()


def test_editing_cells_moves_the_fit(page, address):
    open_editor(page, address)
    page.get_by_role("button", name="Start a new table").click()
    expect(page.get_by_text("y = 0.33333 + 1.5·x")).to_be_visible()
    for row, value, equation in ((3, "4", "y = 1 + x"), (1, "5", "y = 5 − 0.5·x")):
        settle(page)
        box = page.get_by_test_id("stDataFrame").bounding_box()
        page.mouse.dblclick(box["x"] + 0.8 * box["width"], box["y"] + 35 * row + 17, delay=50)
        page.locator(".gdg-input").fill(value)
        settle(page)
        page.keyboard.press("Enter")
        expect(page.get_by_text(equation)).to_be_visible()


def test_pasted_cells_are_read_like_a_file(page, address):
    open_editor(page, address)
    page.get_by_role("button", name="Paste cells").click()
    page.get_by_label("Cells copied").fill("hours\tscore\n1\t2,5\n2\t4,5\n4\t8,5\n")
    page.get_by_role("button", name="Use these cells").click()
    expect(page.get_by_text("score = 0.5 + 2·hours")).to_be_visible()
