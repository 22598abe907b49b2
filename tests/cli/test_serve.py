"""The server's defaults."""

import asyncio
import http.client
import socket
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlparse

import pytest
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from streamlit import net_util

from scripts.harness import SERVE, server
from tests.support import command
from thetalab.ui.server.process import configure

PLAIN = (
    sys.executable,
    "-m",
    "streamlit",
    "run",
    "app.py",
    "--server.headless=true",
    "--server.port",
)


def handshake(port, host):
    headers = {"Host": host, "Connection": "Upgrade", "Upgrade": "websocket"}
    headers |= {"Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA=="}
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
    connection.request("GET", "/_stcore/stream", headers=headers)
    status = connection.getresponse().status
    connection.close()
    return status


@pytest.mark.skipif(sys.platform != "linux", reason="needs the whole loopback range")
@pytest.mark.parametrize("start", [SERVE, PLAIN], ids=["thetalab", "streamlit"])
def test_it_listens_on_one_loopback_address_and_knows_its_own_name(start):
    with server(start) as address, socket.socket() as probe:
        port = urlparse(address).port
        assert probe.connect_ex(("127.0.0.2", port)) != 0
        assert handshake(port, f"localhost:{port}") == 101
        assert handshake(port, f"elsewhere.invalid:{port}") == 403


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = command("serve", "--port", taken.getsockname()[1])
    assert result.exit_code == 2 and "Cannot listen" in result.stderr


def test_the_server_never_asks_for_its_external_address(monkeypatch):
    monkeypatch.setattr(net_util, "_make_blocking_http_get", lambda *_, **__: pytest.fail("asked"))
    configure()
    assert net_util.get_external_ip() is None


def test_a_large_upload_is_parsed_without_a_temporary_file(monkeypatch):
    async def body():
        yield b'--b\r\nContent-Disposition: form-data; name="f"; filename="t.csv"\r\n\r\n'
        yield b"1,2\n" * 1_000_000 + b"\r\n--b--\r\n"

    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: pytest.fail("written to disk"))
    configure()
    parser = MultiPartParser(Headers({"Content-Type": "multipart/form-data; boundary=b"}), body())
    with ThreadPoolExecutor() as pool:
        assert pool.submit(asyncio.run, parser.parse()).result()["f"].size == 4_000_000


@pytest.mark.skipif(sys.platform != "linux", reason="needs the whole loopback range")
def test_another_host_is_served_under_any_name(monkeypatch):
    started = []
    monkeypatch.setattr("streamlit.web.cli.main", lambda arguments, **_: started.extend(arguments))
    command("--host", "127.0.0.2")
    assert {"--server.address=127.0.0.2", "--server.allowedHosts=*"} <= set(started)


def test_a_patch_whose_name_has_moved_fails_loudly(monkeypatch):
    monkeypatch.delattr(MultiPartParser, "spool_max_size")
    with pytest.raises(RuntimeError, match="spool_max_size has moved"):
        configure.__wrapped__()


def test_a_file_that_cannot_be_read_is_named_before_the_server_starts(tmp_path):
    (empty := tmp_path / "empty.csv").touch()
    result = command("serve", empty, "--no-browser")
    assert result.exit_code == 2 and "Could not read empty.csv" in result.stderr
