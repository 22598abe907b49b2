"""`thetalab serve`: the dashboard."""

import socket
from pathlib import Path

import click

from thetalab.core.base import Refusal

from .options import FILE, content_of

APP = Path(__file__).resolve().parent.parent / "app.py"
LOOPBACK = ("127.0.0.1", "localhost", "::1")


@click.command()
@click.argument("files", nargs=-1, type=FILE, metavar="[FILE]...")
@click.option("--host", default="127.0.0.1", show_default=True, help="Address to listen on.")
@click.option("--port", type=click.IntRange(1, 65535), help="[default: the first free from 8501]")
@click.option("--no-browser", is_flag=True, help="Do not open a browser window.")
@click.option("--path", default="", metavar="/PATH", help="Serve under a sub-path.")
@click.option(
    "--name", "names", metavar="NAME", multiple=True, help="A host name that visitors will use."
)
@click.option(
    "--memory",
    type=click.FloatRange(0.5),
    metavar="GB",
    help="For all visitors together. [default: half of the computer's, up to 8]",
)
def serve(
    files: tuple[Path, ...],
    memory: float | None,
    host: str,
    port: int | None,
    no_browser: bool,
    path: str,
    names: tuple[str, ...],
) -> None:
    """Open the dashboard. Only this computer can reach it unless --host says otherwise.

    Each FILE joins the samples, for every visitor, and the dashboard opens on the first.
    """
    from streamlit.web.cli import main as streamlit

    from thetalab.ui.server.process import configure, limit_memory

    _require_available(host, port)
    _offer(files)
    if memory:
        limit_memory(memory)
    configure()
    flags = [f"--server.address={host}"]
    if names or host not in LOOPBACK:
        # On a network, visitors may know this computer by any name unless some are given.
        flags += [f"--server.allowedHosts={name}" for name in (*LOOPBACK, *(names or ["*"]))]
    if path := path.strip("/"):
        flags.append(f"--server.baseUrlPath={path}")
    if port:
        flags.append(f"--server.port={port}")
    if no_browser:
        flags.append("--server.headless=true")
    streamlit(["run", str(APP), *flags], prog_name="streamlit")


def _offer(paths: tuple[Path, ...]) -> None:
    from thetalab.ui.workspace.choices import read_for_everyone
    from thetalab.ui.workspace.state import File, offer_to_everyone

    files = [File(path.name, content_of(path)) for path in paths]
    for file in files:
        try:
            read_for_everyone(file)
        except Refusal as refusal:
            raise Refusal(f"Could not read {file.name}. {refusal}") from None
    offer_to_everyone(files)


def _require_available(host: str, port: int | None) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port or 0), family=family).close()
    except OSError as error:
        where = f"{host} port {port}" if port else host
        raise Refusal(f"Cannot listen on {where}: {error.strerror}.") from None
