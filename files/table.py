"""A CSV file's bytes as a dataset."""

import io

import chardet
import pandas as pd

from core.dataset import Dataset
from core.inputs import dataset_of
from core.refusal import Refusal


def read_table(data: bytes) -> Dataset:
    if not data.strip():
        raise Refusal("The file is empty.")
    encoding = chardet.detect(data)["encoding"]
    if encoding is None:
        raise Refusal("The file is binary, not a table of text. Save it as CSV.")
    text = data.decode(encoding, errors="replace")
    try:
        first = pd.read_csv(io.StringIO(text), header=None, nrows=1)
        headed = not any(dtype.kind in "if" for dtype in first.dropna(axis=1).dtypes)
        frame = pd.read_csv(io.StringIO(text), header=0 if headed else None, index_col=False)
    except (pd.errors.ParserError, pd.errors.EmptyDataError) as error:
        raise Refusal(f"The file is not a well-formed CSV table: {error}") from None
    if not headed:
        frame.columns = [f"column {j}" for j in range(1, frame.shape[1] + 1)]
    if frame.empty:
        raise Refusal("The file has a header but no rows.")
    return dataset_of(frame)
