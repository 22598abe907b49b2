"""Who is being served, so that long or optional work can give way to visitors who are waiting."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

# A class is this many visitors who lately arrived to find another being served.
CLASS, LATELY = 3, 20.0
# A page is long work once it has used the processor for this many seconds.
LONG = 0.5
# Pages that run at once fight over the interpreter, and all finish later than if they had queued.
PLACES, MOST_SECONDS_IN_THE_QUEUE = 2, 5.0


@dataclass(eq=False)
class Turn:
    """One run of one visitor's page."""

    visitor: object
    began: float = field(default_factory=time.thread_time)
    resumed: float = field(default_factory=time.monotonic)
    long: bool = False
    placed: bool = False

    def leave_place(self) -> None:
        if self.placed:
            self.placed = False
            _places.release()

    def give_way(self) -> None:
        """Long work pauses while short pages run, but keeps at least half of its speed."""
        self.long = time.thread_time() - self.began > LONG
        if self.long:
            self.leave_place()
        until = 2 * time.monotonic() - self.resumed
        while (
            self.long
            and time.monotonic() < until
            and any(not t.long for t in _others(self.visitor))
        ):
            time.sleep(0.005)
        self.resumed = time.monotonic()


_places = threading.Semaphore(PLACES)
_running: list[Turn] = []
_queued: deque[tuple[object, float]] = deque(maxlen=20)


def _others(visitor: object) -> list[Turn]:
    return [turn for turn in _running.copy() if turn.visitor is not visitor]


@contextmanager
def serving(visitor: object) -> Iterator[Turn]:
    if _others(visitor):
        _queued.append((visitor, time.monotonic()))
    _running.append(turn := Turn(visitor))
    try:
        turn.placed = _places.acquire(timeout=MOST_SECONDS_IN_THE_QUEUE)
        yield turn
    finally:
        turn.leave_place()
        _running.remove(turn)


def crowded(visitor: object = None) -> bool:
    """Whether another visitor is waiting for a page now, or a class is at work."""
    recent = {who for who, when in _queued.copy() if when > time.monotonic() - LATELY}
    return bool(_others(visitor)) or len(recent) >= CLASS
