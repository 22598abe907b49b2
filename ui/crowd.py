"""Who is being served, so that long or optional work can give way to visitors who are waiting."""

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
# A page that has run this many seconds is long work.
LONG = 1.0

_running: list[tuple[object, float]] = []
_queued: deque[tuple[object, float]] = deque(maxlen=20)


def _behind_another(visitor: object) -> bool:
    return any(other is not visitor for other, _ in _running.copy())


@contextmanager
def serving(visitor: object) -> Iterator[None]:
    run = visitor, time.monotonic()
    if _behind_another(visitor):
        _queued.append(run)
    _running.append(run)
    try:
        yield
    finally:
        _running.remove(run)


def crowded(visitor: object) -> bool:
    """Whether another visitor is waiting for a page now, or a class is at work."""
    recent = {who for who, when in _queued.copy() if when > time.monotonic() - LATELY}
    return _behind_another(visitor) or len(recent) >= CLASS


def must_give_way(visitor: object) -> bool:
    """Whether this visitor's work is long, and another's short page is running."""
    now, running = time.monotonic(), _running.copy()
    long = any(who is visitor and now - since > LONG for who, since in running)
    return long and any(who is not visitor and now - since < LONG for who, since in running)
