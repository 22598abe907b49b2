"""A running dashboard and a browser to drive it, for tests, benchmarks and screenshots."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
SERVE = (sys.executable, "-m", "cli", "serve", "--no-browser", "--port")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port: int = probe.getsockname()[1]
        return port


def wait_for_port(port: int, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise RuntimeError("The server did not start.")


@contextmanager
def running(command: Sequence[str], port: int, cwd: Path = ROOT) -> Iterator[int]:
    """Run a server until the block ends. Yields its process number."""
    # Streamlit prints a page's traceback on standard output, where a failing test should show it.
    with subprocess.Popen(command, cwd=cwd, stdout=2) as process:
        try:
            wait_for_port(port, process)
            yield process.pid
        finally:
            process.terminate()


@contextmanager
def server(command: Sequence[str] = SERVE, cwd: Path = ROOT) -> Iterator[str]:
    """`command`, given a free port as its last argument. Yields the address."""
    port = free_port()
    with running([*command, str(port)], port, cwd):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def chromium() -> Iterator[Browser]:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=[*quiet, "--enable-unsafe-swiftshader"]
        )


def projector(browser: Browser) -> Page:
    return browser.new_context(viewport={"width": 1366, "height": 768}).new_page()


def settle(page: Page) -> None:
    """Wait until the script has been at rest for a moment."""
    page.wait_for_function(
        """() => {
          const state = document.querySelector("[data-testid=stApp]")?.dataset.testScriptState;
          if (state !== "notRunning" || !window.restingSince) window.restingSince = Date.now();
          const rested = Date.now() - window.restingSince > 500;
          if (rested) window.restingSince = null;
          return rested;
        }""",
        timeout=120_000,
    )


def text_box(page: Page, label: str) -> Locator:
    """A text box of the sidebar, unfolded if need be."""
    found, more = page.get_by_label(label, exact=True), page.get_by_text("Ridge, momentum and more")
    if (
        label.startswith(("Ridge", "Momentum", "Rows in"))
        and more.count()
        and not found.is_visible()
    ):
        more.click()
    return found


def open_model(page: Page, address: str) -> None:
    page.goto(address)
    page.locator("[data-part=contours] .main-svg").first.wait_for(timeout=60_000)
    settle(page)


def upload(page: Page, name: str, content: bytes) -> None:
    chooser = page.locator("[data-testid=stSidebar] input[type=file]").first
    # By way of a file, since Playwright takes no buffer over 50 MB.
    with TemporaryDirectory() as folder:
        (file := Path(folder) / name).write_bytes(content)
        with page.expect_response(lambda response: "upload_file" in response.url, timeout=120_000):
            chooser.set_input_files(file)
        settle(page)
