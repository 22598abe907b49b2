"""How busy the server is, so that optional work can give way to visitors who are waiting."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy  # noqa: F401  (Its BLAS must be loaded before it can be limited.)
from threadpoolctl import threadpool_limits

# A thread that wants the interpreter gets it within 1 ms, not 5, when another is computing.
sys.setswitchinterval(0.001)
# BLAS threads wait for each other by spinning, which is ruinous once visitors share the cores.
threadpool_limits(1)

_running: list[object] = []


@contextmanager
def serving(visitor: object) -> Iterator[None]:
    _running.append(visitor)
    try:
        yield
    finally:
        _running.remove(visitor)


def crowded(visitor: object) -> bool:
    """Whether another visitor is waiting for a page at this moment."""
    return any(other is not visitor for other in _running.copy())
