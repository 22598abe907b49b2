"""Fuzz the reader until only `Refusal` comes out. Needs `pip install atheris`.

python -m scripts.fuzz_reader -max_total_time=300 -max_len=600 CORPUS_FOLDER
"""

import sys
import warnings
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["files", "core"]):
    from thetalab.core.base import Refusal
    from thetalab.files.table import read_table


def read(content: bytes) -> None:
    with suppress(Refusal):
        read_table(content)


if __name__ == "__main__":
    warnings.simplefilter("error", RuntimeWarning)
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
