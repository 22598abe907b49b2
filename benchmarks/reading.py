"""Reading a file of 20 columns, against bare `pandas.read_csv` on the clean one."""

import io

import numpy as np
import pandas as pd

from thetalab.files.table import read_table

from .tables import Array, as_csv, problem
from .timing import seconds, timed, times


def with_currency(values: Array, count: int) -> bytes:
    """The first `count` columns as "$1,234.50". The rows repeat, since formatting is slow."""
    frame = pd.DataFrame(values[:10_000], columns=[f"c{j}" for j in range(values.shape[1])])
    for name in frame.columns[:count]:
        frame[name] = frame[name].map("${:,.2f}".format)
    header, body = frame.to_csv(index=False).encode().split(b"\n", 1)
    return header + b"\n" + body * (len(values) // 10_000)


def rows(m: int) -> list[list[str]]:
    values = np.tile((1000 * problem(10_000, 20)[0]).round(2), (m // 10_000, 1))
    clean = as_csv(values)
    files = {
        "clean": clean,
        "semicolons, decimal commas": clean.replace(b",", b";").replace(b".", b","),
        "currency in 5 columns": with_currency(values, 5),
        "currency in all 20": with_currency(values, 20),
    }
    bare, _ = timed(lambda: pd.read_csv(io.BytesIO(clean)))
    found = []
    for name, content in files.items():
        ours, table = timed(lambda content=content: read_table(content))
        np.testing.assert_array_equal(table.dataset.numbers("c0").values, values[:, 0])
        found.append([f"{m:,}", name, seconds(bare), seconds(ours), times(ours / bare)])
    return found


def table() -> list[list[str]]:
    return [
        ["Rows", "File", "pandas, clean", "Theta Lab", "Time taken"],
        *rows(100_000),
        *rows(1_000_000),
    ]
