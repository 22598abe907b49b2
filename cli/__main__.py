"""Where `thetalab` and `python -m cli` start."""

import signal


def main() -> None:
    # An interrupt ends the process at once, even inside a library, and with no traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from thetalab.cli.main import thetalab

    thetalab(prog_name="thetalab")


if __name__ == "__main__":
    main()
