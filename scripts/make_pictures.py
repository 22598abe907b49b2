"""The README's screenshots and recording: python -m scripts.make_pictures"""

import io

from PIL import Image
from playwright.sync_api import Page

from .harness import ROOT, chromium, open_model, projector, server, settle

FOLDER = ROOT / "docs" / "images"


def record_drag(page: Page) -> list[Image.Image]:
    """From too slow to diverging and back, one frame for each place on the slider."""
    slider = page.get_by_role("slider", name="Learning rate")
    box, view = slider.bounding_box(), page.locator(".player").bounding_box()
    assert box and view
    last = int(slider.get_attribute("max") or 0)
    frames = []
    for place in range(12, last - 1):
        page.mouse.move(box["x"] + 11 + (box["width"] - 22) * place / last, box["y"] + 12)
        if not frames:
            page.mouse.down()
        page.wait_for_timeout(80)
        picture = page.screenshot(clip={**view, "height": 495})
        frames.append(Image.open(io.BytesIO(picture)).convert("RGB").quantize(96))
    return frames + frames[-2:0:-1]


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with server() as address, chromium() as browser:
        page = projector(browser)
        open_model(page, f"{address}/logistic?data=commute&steps=25")
        page.screenshot(path=FOLDER / "workbench.png")
        open_model(page, f"{address}/linear?data=penguins")
        page.get_by_role("link", name="Evaluate").click()
        page.get_by_role("button", name="Apply").first.wait_for()
        settle(page)
        page.screenshot(path=FOLDER / "evaluate.png")
        open_model(page, f"{address}/linear?data=houses&scaling=range&steps=60")
        first, *rest = record_drag(page)
        first.save(FOLDER / "drag.gif", save_all=True, append_images=rest, duration=160, loop=0)
