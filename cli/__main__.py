"""Where `thetalab` and `python -m cli` start."""

import sys
from pathlib import Path


def main() -> None:
    # Installed, the tree sits inside one package; its folders import each other as in a checkout.
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    from cli.main import thetalab

    thetalab(prog_name="thetalab")


if __name__ == "__main__":
    main()
