"""Columns of text in Arrow, to and from lists and NumPy.

Arrow's own conversions import pandas, which takes longer than reading most files does. These go
through the buffers.
"""

import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike

from thetalab.core.base import Indices, Mask, Vector

Cells = Any
"""An Arrow array of large strings, with no nulls."""
Raw = Vector | Cells
NINES = bytes.maketrans(b"012345678", b"999999999")


def cells_of(texts: Iterable[str]) -> Cells:
    encoded = [text.encode() for text in texts]
    return strings(np.cumsum([0, *map(len, encoded)]), b"".join(encoded))


def strings(offsets: ArrayLike, content: bytes, valid: Mask | None = None) -> Cells:
    starts = np.asarray(offsets, dtype=np.int64)
    buffers = [_bits(valid), pa.py_buffer(starts), pa.py_buffer(content)]
    return pa.Array.from_buffers(pa.large_string(), len(starts) - 1, buffers)


def offsets_of(cells: Cells) -> Indices:
    """Where each cell starts, and the last ends."""
    return np.frombuffer(cells.buffers()[1], np.int64)[cells.offset :][: len(cells) + 1]


def content_of(cells: Cells) -> tuple[Indices, bytes]:
    """Where each cell starts, and all their bytes end to end."""
    offsets = offsets_of(cells)
    return offsets - offsets[0], cells.buffers()[2][offsets[0] : offsets[-1]].to_pybytes()


def take(cells: Cells, rows: ArrayLike) -> Cells:
    at = np.ascontiguousarray(rows, dtype=np.int64)
    return cells.take(pa.Array.from_buffers(pa.int64(), len(at), [None, pa.py_buffer(at)]))


def distinct(cells: Cells) -> tuple[Indices, list[str]]:
    """For each cell, its place among the distinct texts."""
    encoded = cells.dictionary_encode()
    return np.from_dlpack(encoded.indices).astype(np.intp), encoded.dictionary.to_pylist()


def floats_of(chunks: Iterable[Any]) -> Vector:
    """Arrays of doubles as one vector, with NaN for null."""

    def values(chunk: Any) -> Vector:
        (valid, data), span = chunk.buffers(), slice(chunk.offset, chunk.offset + len(chunk))
        found = np.frombuffer(data, count=span.stop)[span]
        if not chunk.null_count:
            return found
        present = np.unpackbits(np.frombuffer(valid, np.uint8), bitorder="little")[span]
        return np.where(present, found, np.nan)

    return np.concatenate([np.empty(0), *map(values, chunks)])


def written(values: Vector) -> Cells:
    """The shortest texts that read back the same. NaN is empty."""
    buffers = [_bits(~np.isnan(values)), pa.py_buffer(np.ascontiguousarray(values))]
    texts = pa.Array.from_buffers(pa.float64(), len(values), buffers).cast(pa.large_string())
    return texts.fill_null(cells_of([""])[0])


@contextmanager
def lent(content: bytes, offset: int) -> Iterator[Callable[[], Any]]:
    """Lend Arrow's reader the bytes from `offset` on, and wait until it has given them back.

    Its threads let go after it has returned, for which they need the interpreter. If that is
    exiting by then, the process aborts.
    """
    held, returned = [np.frombuffer(content, np.uint8)[offset:]], SimpleQueue[object]()
    watch = weakref.ref(held[0], returned.put)
    try:
        yield lambda: pa.BufferReader(pa.py_buffer(held[0]))
    finally:
        held.clear()
        with suppress(Empty):
            returned.get(timeout=10)
        del watch


def _bits(valid: Mask | None) -> Any:
    return None if valid is None else pa.py_buffer(np.packbits(valid, bitorder="little"))


def shapes_of(cells: Cells) -> tuple[Indices, list[str]]:
    offsets, content = content_of(cells)
    return distinct(strings(offsets, content.translate(NINES)))


def text_at(raw: Raw, rows: ArrayLike) -> list[str]:
    """Some cells as they were written, or nearly."""
    if isinstance(raw, np.ndarray):
        values = raw[np.asarray(rows, dtype=np.intp)].tolist()
        return ["" if np.isnan(value) else f"{value:.15g}" for value in values]
    return [cell.strip() for cell in take(raw, rows).to_pylist()]
