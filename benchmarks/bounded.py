"""Small or awkward files, each fitted by the command under a cap on memory and time."""

import io
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import openpyxl
import psutil

from scripts.harness import ROOT

from .tables import as_csv
from .timing import seconds

MOST_BYTES, MOST_SECONDS = 6_000_000_000, 60
RANDOM = np.random.default_rng(0)


def spectra(m: int, n: int) -> bytes:
    peaks = np.exp(-(((np.linspace(0, 1, n) - RANDOM.random((6, 1))) / 0.15) ** 2))
    shares = RANDOM.random((m, 6))
    X = shares @ peaks + RANDOM.normal(0, 1e-3, (m, n))
    return as_csv(np.column_stack([X, shares[:, 0]]).round(4))


def blank_lines(count: int) -> bytes:
    rows = as_csv(RANDOM.random((31, 3))).splitlines(keepends=True)
    return b"".join([*rows[:20], b"\n" * (count // 2), *rows[20:], b"\n" * (count // 2)])


def long_header(rows: int) -> bytes:
    return ",".join(f"c{k}" for k in range(2_500)).encode() + b"\n" + b"1,2\n" * rows


def far_cell(row: int, column: int) -> bytes:
    book = openpyxl.Workbook()
    for k in range(10):
        book.active.append([k, k * k])
    book.active.cell(row, column, 1)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


FILES: dict[str, Callable[[], bytes]] = {
    "500 × 200, a spectrum to a row": lambda: spectra(500, 200),
    "5,000 × 2,000, the same": lambda: spectra(5_000, 2_000),
    "31 rows and 20 MB of blank lines": lambda: blank_lines(20_000_000),
    "31 rows and 200 MB of blank lines": lambda: blank_lines(200_000_000),
    "2,500 names over 38,000 rows of two cells": lambda: long_header(38_000),
    "2,500 names over 380,000 rows of two cells": lambda: long_header(380_000),
    "A workbook with a cell at row 100,000, column 1,000": lambda: far_cell(100_000, 1_000),
    "The same at row 1,000,000": lambda: far_cell(1_000_000, 1_000),
    "200 MB of rows of two digits": lambda: b"x,y\n" + b"1,2\n3,5\n" * 25_000_000,
    "50 rows and 2,000 terms": lambda: as_csv(RANDOM.normal(size=(50, 2_000)).round(3)),
    "500 rows and 2,000 terms": lambda: as_csv(RANDOM.normal(size=(500, 2_000)).round(3)),
}


def row(name: str, file: Path) -> list[str]:
    file.write_bytes(FILES[name]())
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, "-m", "cli", "fit", str(file), "--json"],
        cwd=ROOT,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES)),
    )
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        if time.perf_counter() - started > MOST_SECONDS:
            process.kill()
        time.sleep(0.01)
    outcome = {0: "fitted", 2: "refused"}.get(process.returncode, "**over the cap**")
    return [name, outcome, seconds(time.perf_counter() - started), f"{peak / 1e6:,.0f} MB"]


def table() -> list[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        rows = [row(name, Path(folder) / "t") for name in FILES]
    return [["File", "Outcome", "Time", "Peak memory"], *rows]
