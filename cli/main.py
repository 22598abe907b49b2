"""The group of commands, and how a refusal ends one."""

import io
import sys
from contextlib import suppress
from typing import Any

import click

from thetalab.core import __version__
from thetalab.core.base import Refusal
from thetalab.present.exports.terminal import printable

from .check import check
from .fit import fit
from .model import export, predict
from .serve import serve


class Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        serves = not args or (
            args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")
        )
        return super().parse_args(ctx, ["serve", *args] if serves else args)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Redirected on Windows, the streams default to a code page that has no θ.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        try:
            # On Windows click would expand a column a*b, or a code ?, to file names.
            return super().main(*args, windows_expand_args=False, **kwargs)
        except OSError as error:
            # Closed, the stream is not flushed again at exit, which would fail as well.
            with suppress(OSError):
                sys.stdout.close()
            sys.stderr.write(f"Error: Cannot write the output: {error.strerror}.\n")
            sys.exit(2)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(f"Error: {printable(str(refusal))}", err=True)
            ctx.exit(2)


@click.group(
    cls=Commands,
    commands=[serve, fit, predict, export, check],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="Theta Lab %(version)s")
def thetalab() -> None:
    """Gradient descent beside the normal equation. With no command, opens the dashboard."""
