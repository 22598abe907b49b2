"""How busy the server is, so that optional work can give way to visitors who are waiting."""

import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

import numpy  # noqa: F401  (Its BLAS must be loaded before it can be limited.)
from threadpoolctl import threadpool_limits

WINDOW = 3.0
BUSY = 0.5

# A thread that wants the interpreter gets it within 1 ms, not 5, when another is computing.
sys.setswitchinterval(0.001)
# BLAS threads wait for each other by spinning, which is ruinous once visitors share the cores.
threadpool_limits(1)

_recent: deque[tuple[object, float, float]] = deque(maxlen=200)
_running: dict[object, tuple[object, float]] = {}


@contextmanager
def serving(visitor: object) -> Iterator[None]:
    token = object()
    _running[token] = visitor, time.monotonic()
    try:
        yield
    finally:
        _recent.append((*_running.pop(token), time.monotonic()))


def crowded(visitor: object) -> bool:
    """Whether other visitors' pages have lately taken much of the server's time."""
    now = time.monotonic()
    spans = [*_recent.copy(), *((who, start, now) for who, start in _running.copy().values())]
    theirs = (end - max(start, now - WINDOW) for who, start, end in spans if who is not visitor)
    return sum(seconds for seconds in theirs if seconds > 0) > BUSY
