"""`thetalab serve`: the dashboard."""

import socket
from pathlib import Path

import click

from core.refusal import Refusal

APP = Path(__file__).resolve().parent.parent / "app.py"
LOOPBACK = ("127.0.0.1", "localhost", "::1")


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Address to listen on.")
@click.option("--port", type=click.IntRange(1, 65535), help="[default: the first free from 8501]")
@click.option("--no-browser", is_flag=True, help="Do not open a browser window.")
def serve(host: str, port: int | None, no_browser: bool) -> None:
    """Open the dashboard. Only this computer can reach it unless --host says otherwise."""
    from streamlit.web.cli import main as streamlit

    from ui.privacy import keep_private

    _require_available(host, port)
    keep_private()
    flags = [f"--server.address={host}"]
    if host not in LOOPBACK:
        # Visitors may know this computer by any name.
        flags.append("--server.allowedHosts=*")
    if port:
        flags.append(f"--server.port={port}")
    if no_browser:
        flags.append("--server.headless=true")
    streamlit(["run", str(APP), *flags], prog_name="streamlit")


def _require_available(host: str, port: int | None) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port or 0), family=family).close()
    except OSError as error:
        where = f"{host} port {port}" if port else host
        raise Refusal(f"Cannot listen on {where}: {error.strerror}.") from None
