"""Where `thetalab` and `python -m cli` start."""

import signal
import sys
from pathlib import Path


def main() -> None:
    # An interrupt ends the process at once, even inside a library, and with no traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Installed, the tree sits inside one package; its folders import each other as in a checkout.
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    from cli.main import thetalab

    thetalab(prog_name="thetalab")


if __name__ == "__main__":
    main()
