"""What the server holds for each browser tab, and when it lets go."""

import ctypes
import gc
import secrets
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from . import internals
from .scheduling import crowded

T = TypeVar("T")

SECONDS_BETWEEN_SWEEPS = 5.0
# After a tab has gone: what was computed for it, and then its work. A laptop may doze that long.
CACHE_SECONDS = 20.0
WORK_SECONDS = 900.0
IDLE_SECONDS = SECONDS_A_CLASS_DELAYS = 120.0
TABLES = ("samples", "tables", "rows", "grid")


@dataclass(eq=False)
class Visit(Generic[T]):
    work: T
    session: str
    key: str = field(default_factory=secrets.token_urlsafe)
    cache: dict[str, dict[Hashable, Any]] = field(default_factory=dict)
    seen: float = field(default_factory=time.monotonic)
    active: float = field(default_factory=time.monotonic)
    handed_over: bool = False

    def forget_fits(self) -> bool:
        """Whether there were any. Tables that have been read stay."""
        before = self.cache.copy()
        self.cache = {name: shelf for name, shelf in before.items() if name in TABLES}
        return len(self.cache) < len(before)


_visits: dict[str, Visit[Any]] = {}


def begin(work: T) -> Visit[T]:
    visit = Visit(work, internals.session_id())
    _visits[visit.key] = visit
    return visit


def resume(visit: Visit[T], key: str) -> bool:
    """Take over what the tab had before a reload. A duplicated tab so gets a copy of its own."""
    if (earlier := _visits.get(key)) is None:
        return False
    visit.work = earlier.work
    visit.cache = {name: dict(shelf) for name, shelf in earlier.cache.copy().items()}
    earlier.handed_over = not internals.is_connected(earlier.session)
    return True


def sweep(now: float, connected: Callable[[str], bool] = internals.is_connected) -> bool:
    """Whether anything was let go."""
    freed = False
    for key, visit in _visits.copy().items():
        if connected(visit.session):
            visit.seen = now
            continue
        away = now - visit.seen
        if away > CACHE_SECONDS and visit.session:
            internals.close(visit.session)
            visit.cache, visit.session, freed = {}, "", True
        if away > (CACHE_SECONDS if visit.handed_over else WORK_SECONDS):
            del _visits[key]
            freed = True
    return freed


def shed_fits(asking: object) -> bool:
    """Those of visitors who have done nothing lately. Whether there were any."""
    lately = time.monotonic() - IDLE_SECONDS
    idle = [v for v in _visits.copy().values() if v is not asking and v.active < lately]
    return sum(visit.forget_fits() for visit in idle) > 0


def sweep_for_ever() -> None:
    freed, returned = False, time.monotonic()
    while True:
        time.sleep(SECONDS_BETWEEN_SWEEPS)
        # A turn later, when the sessions have closed. It stalls everyone, so a class puts it off.
        if freed and (not crowded() or time.monotonic() > returned + SECONDS_A_CLASS_DELAYS):
            return_memory()
            freed, returned = False, time.monotonic()
        freed |= sweep(time.monotonic())


def return_memory() -> None:
    import pyarrow

    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    with suppress(OSError):  # Only glibc needs telling.
        ctypes.CDLL("libc.so.6").malloc_trim(0)
