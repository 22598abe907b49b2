import pytest
from playwright.sync_api import expect

from scripts.harness import chromium, projector, server
from tests.support import require_program

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    require_program("chromium", "chromium-browser")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def address(browser):
    with server() as address:
        yield address


@pytest.fixture
def page(browser, address):
    """A page that fails its test on a script error or a request to any other host."""
    page, faults = projector(browser), []
    page.on("pageerror", faults.append)

    def guard(route):
        faults.append(route.request.url)
        route.abort()

    page.context.route(lambda url: not url.startswith(address), guard)
    yield page
    page.context.close()
    assert not faults
