"""How busy the server is, so that optional work can give way to visitors who are waiting."""

import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

import numpy  # noqa: F401  (Its BLAS must be loaded before it can be limited.)
from threadpoolctl import threadpool_limits

# A thread that wants the interpreter gets it within 1 ms, not 5, when another is computing.
sys.setswitchinterval(0.001)
# BLAS threads wait for each other by spinning, which is ruinous once visitors share the cores.
threadpool_limits(1)

# A class is this many visitors who lately arrived to find another being served.
CLASS, LATELY = 3, 20.0

_running: list[object] = []
_queued: deque[tuple[object, float]] = deque(maxlen=20)


def _behind_another(visitor: object) -> bool:
    return any(other is not visitor for other in _running.copy())


@contextmanager
def serving(visitor: object) -> Iterator[None]:
    if _behind_another(visitor):
        _queued.append((visitor, time.monotonic()))
    _running.append(visitor)
    try:
        yield
    finally:
        _running.remove(visitor)


def crowded(visitor: object) -> bool:
    """Whether another visitor is waiting for a page now, or a class is at work."""
    recent = {who for who, when in _queued.copy() if when > time.monotonic() - LATELY}
    return _behind_another(visitor) or len(recent) >= CLASS
