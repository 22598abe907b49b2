"""Two processes behind deploy/nginx.conf."""

import shutil
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from scripts.harness import ROOT, SERVE, free_port, open_model, projector, running, settle, upload
from tests.support import require_program

NGINX = ("nginx", "/usr/sbin/nginx")
FRAME = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{ access_log off; {temporary} {site} }}"""


@pytest.fixture(params=["/theta/", "/"])
def proxy(request, tmp_path):
    """The public address, and each process with its port."""
    require_program(*NGINX)
    path, front, backs = request.param, free_port(), {8501: free_port(), 8502: free_port()}
    site = (ROOT / "deploy" / "nginx.conf").read_text().replace("/theta/", path)
    site = site.replace("listen 80", f"listen 127.0.0.1:{front}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    with ExitStack() as stack:
        processes = {}
        for usual, port in backs.items():
            site = site.replace(f":{usual};", f":{port};")
            command = [*SERVE, str(port), "--path", path, "--name", "lab.localhost"]
            processes[port] = psutil.Process(stack.enter_context(running(command, port)))
        temporary = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (tmp_path / "nginx.conf").write_text(FRAME.format(temporary=temporary, site=site))
        nginx = next(filter(None, map(shutil.which, NGINX)))
        options = ["-p", str(tmp_path), "-c", "nginx.conf", "-e", "error.log"]
        stack.enter_context(running([nginx, *options], front))
        yield f"http://lab.localhost:{front}{path}", processes
    assert "temporary file" not in (tmp_path / "error.log").read_text()


def sessions(port, process):
    return sum(
        c.laddr.port == port and c.status == "ESTABLISHED" for c in process.net_connections()
    )


def test_visitors_spread_over_both_processes_and_each_keeps_to_its_own(browser, proxy):
    address, processes = proxy
    pages, failures = [], []
    while len(pages) < 2 or not all(sessions(*item) for item in processes.items()):
        assert len(pages) < 20
        pages.append(page := projector(browser))
        page.on("pageerror", failures.append)
        open_model(page, f"{address}linear?data=engel&steps=9")
    for k, page in enumerate(pages[-2:]):
        # Long enough that nginx would put it in a file if it buffered.
        upload(page, "mine.csv", f"x,mine{k}\n".encode() + b"1,3\n2,5\n3,8\n" * 30_000)
        expect(page.locator("[data-part=exactEquation]")).to_contain_text(
            f"mine{k} = 0.33333 + 2.5"
        )
        page.get_by_role("link", name="What if").click()
        settle(page)
        assert page.url.startswith(f"{address}what_if")
        page.get_by_role("tab", name="Take it away").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Save the model").click()
        assert f"mine{k}" in Path(download.value.path()).read_text()
    assert not failures
