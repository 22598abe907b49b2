"""One budget of memory for the server. Work that would pass it is refused before it starts."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from thetalab.core.base import NoRoom, rationed
from thetalab.present.words.numbers import number

from .visits import return_memory, shed_fits

GB = 1e9
VARIABLE = "THETALAB_MEMORY"
MOST_BY_DEFAULT = 8 * GB
# Less than this is an ordinary page's work, which goes on whatever others have taken.
PETTY = 20e6

_lock, _promised = threading.Lock(), dict[object, float]()


def budget() -> float:
    """Half of the computer's memory, or of its container's, unless the host has named one."""
    if named := os.environ.get(VARIABLE):
        return float(named) * GB
    total = psutil.virtual_memory().total
    with suppress(OSError, ValueError):
        total = min(total, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return min(total / 2, MOST_BY_DEFAULT)


def room(visitor: object) -> float:
    """What is neither in use nor promised to another visitor's work."""
    others = sum(size for who, size in _promised.items() if who is not visitor)
    return budget() - psutil.Process().memory_info().rss - others


def grant(visitor: object, size: float) -> None:
    with _lock:
        # Fits can be made again, so idle visitors' go first.
        if size > room(visitor) and size < budget() and shed_fits(visitor):
            return_memory()
        if size > (free := room(visitor)):
            raise NoRoom(
                f"This needs about {number(size / GB, 2)} GB of memory, and the server has "
                f"{number(max(free, 0) / GB, 2)} GB free of its {number(budget() / GB, 2)} GB. Use "
                "fewer rows or terms, close a table, or try again later. "
                "The host can raise the limit with --memory."
            )
        _promised[visitor] = max(size, _promised.get(visitor, 0))


@contextmanager
def within_budget(visitor: object) -> Iterator[None]:
    try:
        with rationed(lambda size: grant(visitor, size) if size > PETTY else None):
            yield
    finally:
        with _lock:
            _promised.pop(visitor, None)
